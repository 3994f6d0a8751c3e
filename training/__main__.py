"""python -m training: renders the scenes, then trains and exports the models."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

import click
import cv2
import torch

from training import classifier, finder, numerals, pose, stack_check
from training.fit import fit
from training.mixed_scenes import render_mixed_scenes
from training.scenes import Scenes, render_scenes

_PIPS = partial(render_scenes, stacks=False), 36_000
_STACKS = partial(render_scenes, stacks=True), 18_000
_MIXED = render_mixed_scenes, 36_000
# Each model's recipe, its batches, and the kind and number of its scenes.
_MODELS: dict[str, tuple[ModuleType, int, tuple[Callable[[Path, int, int], Scenes], int]]] = {
    "pips-finder": (finder, 20_000, _PIPS),
    "pips-classifier": (classifier, 36_000, _PIPS),
    "pips-stack-check": (stack_check, 24_000, _STACKS),
    "numerals-finder": (finder, 14_000, _MIXED),
    "numerals-pose": (pose, 24_000, _MIXED),
    "numerals-face": (numerals, 32_000, _MIXED),
    "numerals-second-face": (numerals, 32_000, _MIXED),
}
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--scenes", type=int, help="In place of the full number. Each takes 250 kB.")
@click.option("--steps", type=int, help="Batches for each model, in place of the full run.")
@click.option("--only", type=click.Choice(list(_MODELS)), multiple=True, help="May be repeated.")
@click.option("--refine", is_flag=True, help="Start from the shipped models, and not afresh.")
@click.option(
    "--kept", default=0.2, show_default=True, help="Share of the old weights, if refining."
)
@click.option("--work", type=_FOLDER, default="build/training", help="For scenes and checkpoints.")
@click.option("--out", type=_FOLDER, default="vision/models", help="Where the models go.")
def main(
    seed: int,
    scenes: int | None,
    steps: int | None,
    only: tuple[str, ...],
    refine: bool,
    kept: float,
    work: Path,
    out: Path,
) -> None:
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # sums then add up in one order, so that a run repeats
    for name in only or _MODELS:
        recipe, full_run, (render, count) = _MODELS[name]
        own_seed = seed + 1 if name == "numerals-second-face" else seed  # and so other scenes
        rendered = render(work, own_seed, scenes or count)
        start = Path("vision/models", f"{name}.onnx") if refine else None
        fit(recipe, rendered, steps or full_run, own_seed, out / f"{name}.onnx", work, start, kept)


if __name__ == "__main__":
    main()
