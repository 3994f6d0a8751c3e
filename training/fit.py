"""Trains one network, with checkpoints, and exports it for OpenCV."""

from pathlib import Path
from types import ModuleType

import numpy as np
import torch
from tqdm import trange

from training.muon import FAST_BFLOAT16, Muon
from training.refine import blend, load_exported
from training.scenes import Scenes

_CHECKPOINT_EVERY = 500
_FRESH_RATES, _REFINING_RATES = (3e-3, 3e-3), (2e-3, 3e-4)  # for Muon and for AdamW


def _export(recipe: ModuleType, network: torch.nn.Module, model: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(recipe.EXAMPLE_SHAPE),),
        model,
        input_names=["input"],
        dynamic_axes={"input": recipe.FREE_AXES},
        # OpenCV cannot load what the newer exporter writes.
        dynamo=False,
        opset_version=13,
    )
    network.train()


def _rows(weight: torch.Tensor) -> torch.Tensor:
    """A channels-last kernel as a matrix that shares its memory."""
    return weight.movedim(1, -1).view(len(weight), -1)


def fit(
    recipe: ModuleType,
    scenes: Scenes,
    steps: int,
    seed: int,
    model: Path,
    work: Path,
    start: Path | None = None,
    kept: float = 0.0,
) -> None:
    """`recipe` gives the Network, batch and loss. Resumes from its checkpoint in `work`.

    With `start`, it refines that exported model, and ends that share `kept` of the way back to it.
    """
    torch.manual_seed(seed)
    network, peaks = recipe.Network(), _REFINING_RATES if start else _FRESH_RATES
    if start:
        load_exported(network, start, torch.zeros(recipe.EXAMPLE_SHAPE))
    network = network.to(memory_format=torch.channels_last)
    learnt = [p for p in network.parameters() if p.requires_grad]
    inner = [p for p in learnt if p.dim() > 1 and p[0].numel() > 160]
    outer = [p for p in learnt if all(p is not each for each in inner)]
    matrices = [_rows(weight.detach()) for weight in inner]
    optimisers = (
        Muon(matrices, relative=bool(start)),
        torch.optim.AdamW(outer, weight_decay=0.01, fused=True),
    )
    checkpoint, done = work / f"{model.stem}-{seed}-{steps}-{bool(start)}.pt", 0
    if checkpoint.exists():
        done, weights, momentum = torch.load(checkpoint)
        network.load_state_dict(weights)
        for optimiser, state in zip(optimisers, momentum, strict=True):
            optimiser.load_state_dict(state)
    progress, recent = trange(done, steps, desc=model.stem, mininterval=20), 0.0
    for step in progress:
        share = min((step + 1) / min(300, steps / 20), 1, 1.2 * (1 - step / steps))
        inputs, targets = map(
            torch.from_numpy, recipe.batch(scenes, np.random.default_rng((seed, step)))
        )
        with torch.autocast("cpu", torch.bfloat16, enabled=FAST_BFLOAT16):
            outputs = network(inputs.contiguous(memory_format=torch.channels_last))
        loss = recipe.loss(outputs.float(), targets)
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        for matrix, weight in zip(matrices, inner, strict=True):
            matrix.grad = _rows(weight.grad)
        for optimiser, peak in zip(optimisers, peaks, strict=True):
            optimiser.param_groups[0]["lr"] = peak * share
            optimiser.step()
        recent += (loss.item() - recent) / min(step - done + 1, 200)
        progress.set_postfix(loss=f"{recent:.4f}", refresh=False)
        if (step + 1) % _CHECKPOINT_EVERY == 0:
            momentum = [optimiser.state_dict() for optimiser in optimisers]
            torch.save((step + 1, network.state_dict(), momentum), checkpoint)
            if not start:  # the start may be that very file
                _export(recipe, network, model)
    if start and kept:
        earlier = recipe.Network()
        load_exported(earlier, start, torch.zeros(recipe.EXAMPLE_SHAPE))
        blend(network, earlier, kept)
    _export(recipe, network, model)
