"""Makes the models from a recipe, and puts them in place only if they are whole and no worse."""

import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from training.fit import fit
from training.judging import learn_weights
from training.recipe import Recipe
from training.scenes import Inputs, Scenes, SceneSet, rendered
from training.truth import examine
from vision.reader import confidence
from vision.reader.networks import Networks

_NOISE = 0.01  # two good runs differ by about this share of the dice


class WorseError(Exception):
    """The new models read fewer dice right than those that they would replace."""


def _scores_in(folder: Path) -> Mapping[str, float]:
    file = folder / confidence.FILE
    return json.loads(file.read_text("utf-8"))["scores"] if file.exists() else {}


def learn_confidence(
    recipe: Recipe, scenes: Callable[[Sequence[SceneSet]], Scenes], folder: Path
) -> None:
    """The last step, which needs all three networks in `folder`. It scores the whole reader."""
    weights = learn_weights([scenes([each]) for each in recipe.whole_photos], Networks(folder))
    making = {"whole_photos": list(map(asdict, recipe.whole_photos)), "exam": asdict(recipe.exam)}
    notes: dict[str, object] = {"weights": weights, "recipe": making}
    (folder / confidence.FILE).write_text(json.dumps(notes), "utf-8")
    notes["scores"] = examine(scenes([recipe.exam]), Networks(folder))
    (folder / confidence.FILE).write_text(json.dumps(notes, indent=1) + "\n", "utf-8")


def _replace(made: Path, out: Path) -> None:
    """The whole folder is swapped, since each model suits only those that it was made with."""
    new, old = out.with_suffix(".new"), out.with_suffix(".old")
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.copytree(made, new, ignore=lambda _, names: [n for n in names if not _is_model(n)])
    if out.exists():
        out.rename(old)
    new.rename(out)
    shutil.rmtree(old, ignore_errors=True)


def _is_model(name: str) -> bool:
    return name.endswith(".onnx") or name == confidence.FILE


def make_models(
    recipe: Recipe, inputs: Inputs, work: Path, out: Path, workers: int = 1
) -> Mapping[str, float]:
    """Gives their scores. Scenes and checkpoints stay in `work`, so that a stopped run resumes."""
    if strays := [each.name for each in out.glob("*") if not _is_model(each.name)]:
        raise FileExistsError(f"{out} is replaced whole, so it must not hold {strays[0]}.")
    scenes, made = partial(rendered, inputs=inputs, work=work, workers=workers), work / "models"
    made.mkdir(parents=True, exist_ok=True)
    for name in recipe.steps:
        fit(name, recipe, scenes(recipe.scenes), scenes(recipe.held_out), made)
    learn_confidence(recipe, scenes, made)
    scores, bar = _scores_in(made), _scores_in(out).get("dice right", 0)
    if scores["dice right"] < bar - _NOISE:
        raise WorseError(
            f"The new models get {scores['dice right']:.1%} of the held-out dice right, and those "
            f"in {out} get {bar:.1%}. Nothing was replaced. The new ones are in {made}."
        )
    _replace(made, out)
    return scores
