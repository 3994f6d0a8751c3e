"""python -m vision.training: renders the scenes, then trains and exports the models."""

from pathlib import Path

import click
import cv2
import torch

from vision.training import classifier, finder, stack_check
from vision.training.fit import fit
from vision.training.scenes import render_scenes

_RECIPES = {
    "finder": (finder, 20_000),
    "classifier": (classifier, 36_000),
    "stack-check": (stack_check, 24_000),
}
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--scenes", default=36_000, show_default=True, help="Each takes 250 kB of disk.")
@click.option("--steps", type=int, help="Batches for each model, in place of the full run.")
@click.option("--only", type=click.Choice(list(_RECIPES)), help="Train one model.")
@click.option("--work", type=_FOLDER, default="build/training", help="For scenes and checkpoints.")
@click.option("--out", type=_FOLDER, default="vision/models", help="Where the models go.")
def main(
    seed: int, scenes: int, steps: int | None, only: str | None, work: Path, out: Path
) -> None:
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # sums then add up in one order, so that a run repeats
    for name, (recipe, full_run) in _RECIPES.items():
        if only in (None, name):
            stacks = recipe is stack_check
            rendered = render_scenes(work, seed, scenes // 2 if stacks else scenes, stacks)
            fit(recipe, rendered, steps or full_run, seed, out / f"pips-{name}.onnx", work)


if __name__ == "__main__":
    main()
