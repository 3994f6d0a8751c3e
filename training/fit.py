"""Trains one network, with checkpoints and scores as it goes, and exports it for OpenCV."""

import json
from collections.abc import Callable
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from types import ModuleType

import numpy as np
import onnx
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import trange

from training import face, finder, pose
from training.fingerprints import fingerprint
from training.layers import START, started
from training.muon import FAST_BFLOAT16, Muon
from training.recipe import Recipe
from training.scenes import Scenes
from vision.arrays import Array

NETWORKS: dict[str, ModuleType] = {"finder": finder, "pose": pose, "face": face}
_SHARED = "crops", "fit", "layers", "lottery", "muon", "outlines", "recolouring"
_CHECKPOINT_EVERY, _SCORED_BATCHES = 1000, 16
_WARM_UP, _COOL_DOWN = 0.01, 0.85  # shares of the steps
_AVERAGE_EVERY, _AVERAGE_KEEPS = 4, 0.98  # the weights that are exported are a running average
_Batches = Callable[[np.random.Generator], tuple[Array, Array]]


def made_from(name: str, recipe: Recipe) -> dict[str, object]:
    """What a model records of its making."""
    sources = (*(f"training/{each}.py" for each in (name, *_SHARED)), "vision/reader/formats.py")
    starts = (name, "finder") if name == "pose" else (name,)  # the finder supplies its lures
    return {
        "seed": recipe.seed,
        "steps": recipe.steps[name],
        "rate": recipe.rate,
        "scenes": [asdict(each) | {"fingerprint": each.fingerprint} for each in recipe.scenes],
        "code": fingerprint(sources=sources),
        "start": [sha256((START / f"{each}.pt").read_bytes()).hexdigest()[:12] for each in starts],
    }


def _export(job: ModuleType, network: torch.nn.Module, notes: dict[str, object], to: Path) -> None:
    draft = to.with_suffix(".draft")
    torch.onnx.export(
        network,
        (torch.zeros(job.EXAMPLE_SHAPE),),
        draft,
        input_names=["input"],
        dynamic_axes={"input": job.FREE_AXES},
        # OpenCV cannot load what the newer exporter writes.
        dynamo=False,
        opset_version=13,
    )
    model = onnx.load(draft, "protobuf")
    onnx.helper.set_model_props(model, {key: json.dumps(value) for key, value in notes.items()})
    onnx.save(model, draft, "protobuf")
    draft.replace(to)


def _tensors(batch: tuple[Array, Array]) -> tuple[torch.Tensor, torch.Tensor]:
    inputs, targets = map(torch.from_numpy, batch)
    return inputs.contiguous(memory_format=torch.channels_last), targets


def _scores(job: ModuleType, network: torch.nn.Module, batches: _Batches) -> dict[str, float]:
    with torch.no_grad():
        tensors = (_tensors(batches(np.random.default_rng(n))) for n in range(_SCORED_BATCHES))
        hits = [job.scores(network(inputs), targets) for inputs, targets in tensors]
    pooled = {key: torch.cat([each[key] for each in hits]) for key in hits[0]}
    return {key: round(each.sum().item() / max(len(each), 1), 4) for key, each in pooled.items()}


def _rows(weight: torch.Tensor) -> torch.Tensor:
    """A channels-last kernel as a matrix that shares its memory."""
    return weight.movedim(1, -1).view(len(weight), -1)


def fit(name: str, recipe: Recipe, scenes: Scenes, held_out: Scenes, folder: Path) -> None:
    """Exports to `folder`, and resumes from a checkpoint there that was made in the same way."""
    job, steps, making = NETWORKS[name], recipe.steps[name], made_from(name, recipe)
    batches, scored = job.Batches(scenes), job.Batches(held_out)
    torch.manual_seed(recipe.seed)
    network = started(job.Network(), name)
    average = AveragedModel(network, None, None, get_ema_multi_avg_fn(_AVERAGE_KEEPS), True).eval()
    inner = [p for p in network.parameters() if p.dim() > 1 and p[0].numel() > max(len(p), 100)]
    outer = [p for p in network.parameters() if all(p is not each for each in inner)]
    matrices = [_rows(weight.detach()) for weight in inner]
    optimisers = Muon(matrices), torch.optim.AdamW(outer, weight_decay=0.01, fused=True)
    parts, done = (network, average, *optimisers), 0
    checkpoint = folder / f"{name}-{fingerprint(making)}.pt"
    if checkpoint.exists():
        done, states, errors = torch.load(checkpoint)
        for lottery, each in zip(batches.lotteries, errors, strict=True):
            lottery.errors = each.numpy()
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    def export(step: int) -> None:
        scores = _scores(job, average.module, scored)
        print(f"{name}, step {step} of {steps}, on held-out scenes: {scores}", flush=True)
        _export(job, average.module, {"recipe": making, "scores": scores}, folder / f"{name}.onnx")

    for step in trange(done + 1, steps + 1, desc=name, mininterval=60):
        progress = step / (steps + 1)
        inputs, targets = _tensors(batches(np.random.default_rng((recipe.seed, step))))
        with torch.autocast("cpu", torch.bfloat16, enabled=FAST_BFLOAT16):
            outputs = network(inputs)
        network.zero_grad()
        job.loss(outputs.float(), targets).backward()
        wrongness = job.errors(outputs.detach().float(), targets).numpy()
        for lottery in batches.lotteries:
            wrongness = lottery.note(wrongness)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5, error_if_nonfinite=True)
        for matrix, weight in zip(matrices, inner, strict=True):
            matrix.grad = _rows(weight.grad)
        rate = recipe.rate * min(progress / _WARM_UP, 1, (1 - progress) / _COOL_DOWN)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        if step % _AVERAGE_EVERY == 0:
            average.update_parameters(network)
        if step % _CHECKPOINT_EVERY == 0 or step == steps:
            errors = [torch.from_numpy(lottery.errors) for lottery in batches.lotteries]
            states = [part.state_dict() for part in parts]
            torch.save((step, states, errors), checkpoint.with_suffix(""))
            checkpoint.with_suffix("").replace(checkpoint)
            if step < steps:
                export(step)
    export(steps)
