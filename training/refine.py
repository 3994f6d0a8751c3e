"""Starts a network from a model that was exported, so that it can learn more."""

from pathlib import Path

import onnx
import torch
from torch import nn

_FROZEN_LAYERS = 2  # they see only edges and spots, and take a third of each step


def _drop_normalisation(network: nn.Module) -> None:
    """Exporting folds each normalisation into the convolution before it."""
    for chain in list(network.modules()):
        for index, layer in enumerate(chain if isinstance(chain, nn.Sequential) else ()):
            if isinstance(layer, nn.BatchNorm2d):
                chain[index - 1].bias = nn.Parameter(torch.zeros(layer.num_features))
                chain[index] = nn.Identity()


def load_exported(network: nn.Module, model: Path, example: torch.Tensor) -> None:
    """The model lists its layers in the order in which they run."""
    _drop_normalisation(network)
    layers: list[nn.Module] = []
    hooks = [
        layer.register_forward_pre_hook(lambda running, _: layers.append(running))
        for layer in network.modules()
        if isinstance(layer, nn.Conv2d | nn.Linear)
    ]
    network.eval()(example)
    for hook in hooks:
        hook.remove()
    graph = onnx.load(model).graph
    stored = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    nodes = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    for layer, node in zip(layers, nodes, strict=True):
        weight, bias = (torch.tensor(stored[name]) for name in node.input[1:])
        layer.load_state_dict({"weight": weight, "bias": bias})
    for layer in layers[:_FROZEN_LAYERS]:
        layer.requires_grad_(False)
    network.train()


def blend(network: nn.Module, earlier: nn.Module, share: float) -> None:
    """Moves each weight part of the way back (Wortsman and others, 2022).

    A short run on few scenes forgets some of what held on real photos, and this restores it.
    """
    for weight, old in zip(network.parameters(), earlier.parameters(), strict=True):
        weight.data.lerp_(old.data, share)
