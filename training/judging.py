"""Learns the confidence: reads scenes with the new networks, and weighs each clue by the truth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from tqdm import tqdm

from training.labels import MASK_CELL, Role
from training.lottery import LEGIBLE_ENOUGH, plainest_face
from training.scenes import Scenes
from training.truth import SEEN, outcome_of, paired, top_of
from vision.arrays import Array
from vision.kinds import ANY_KIND, COLOURS, RADIUS
from vision.reader.clues import picture_clues
from vision.reader.colours import STRICT
from vision.reader.confidence import Claim, Clues
from vision.reader.networks import Networks
from vision.reader.pipeline import Candidate, candidates
from vision.reader.pyramid import Pyramid
from vision.reader.study import Expected, study

_MIRRORED_EVERY = 12
_DROPPED_EVERY = 3  # scenes, a die is left out, since the networks seldom miss a plain one in these
_SHRINKAGE = 0.02  # keeps a clue that is seldom wrong in these scenes from an endless weight
# What a failure of each claim counts for, if not 1. Scenes have far more clutter, stacks, odd
# colours and missed dice than tables have, so that there is enough to learn from. Photos are taken
# from lower than most scenes are, and glare can hide a die without leaving any other trace.
_COUNTS = {
    Claim.IS_A_DIE: 0.3,
    Claim.ALONE: 0.42,
    Claim.TOP: 1.25,
    Claim.COLOUR: 0.18,
    Claim.ALL_FOUND: 0.45,
    Claim.CLEAR: 2,
}
_Case = tuple[Claim, dict[str, float], bool]


def _truths(found: Candidate, die: Array, pyramid: Pyramid) -> Iterator[tuple[Claim, bool]]:
    """Each claim is judged only where those before it hold, so that their chances multiply."""
    sight, top, (x, y, size) = found.sight, top_of(die), die["place"]
    to_read = die["faces"][die["faces"]["role"] == Role.D4_FACE]
    shown = max(to_read["visible"], default=top["visible"])
    on_top = np.hypot(*(top["centre"] - sight.top)) < 0.25 * size
    right = (sight.kind, sight.value) in outcome_of(die)
    colours = [COLOURS[each] for each in die["colours"]]
    fair = any(found.colour == each or not {found.colour, each} & set(STRICT) for each in colours)
    for claim, holds in (
        (Claim.WHOLE, shown > 0.95 or pyramid.margin(x, y) > RADIUS * size),
        (Claim.ALONE, not die["stacked"]),
        (Claim.FLAT, not die["cocked"]),
        (Claim.TOP, on_top or right),
        (Claim.VALUE, right),
        (Claim.COLOUR, fair),
    ):
        # Under a cast, no clue to its colour counts.
        if claim in found.clues and (claim is not Claim.COLOUR or found.colour_chance):
            yield claim, bool(holds)
        if not holds:
            return


def _cases(scenes: Scenes, index: int, networks: Networks) -> Iterator[_Case]:
    picture, dice = scenes.picture(index), scenes.dice[index].copy()
    if index % _MIRRORED_EVERY == 0:
        picture = picture[:, ::-1].copy()
        for points in (dice["place"], dice["faces"]["centre"]):
            points[..., 0] = len(picture) - 1 - points[..., 0]
    pyramid, expected = Pyramid(picture), Expected(ANY_KIND)
    seen = study(pyramid, networks, expected, closely=False)
    found = candidates(seen, pyramid, expected)
    pairs = paired(np.array([each.sight.body.place[:3] for each in found]), dice["place"])
    cut_off = np.array([pyramid.margin(x, y) < size / 2 for x, y, size in dice["place"]])
    legible = (plainest_face(dice) > LEGIBLE_ENOUGH) | cut_off
    # The die under another is that one's doubt. It should not teach that a side may be a die.
    has_a_stack = dice["stacked"].any()
    for row, each in enumerate(found):
        # Real dice can be read, so a blank or a smear should not learn to pass for one.
        is_spoilt = row in pairs and not legible[pairs[row]]
        truths = [] if is_spoilt or has_a_stack else [(Claim.IS_A_DIE, row in pairs)]
        truths += _truths(each, dice[pairs[row]], pyramid) if row in pairs else ()
        yield from ((claim, dict(each.clues[claim]), holds) for claim, holds in truths)
    if pairs and index % _DROPPED_EVERY == 0:
        pairs.popitem()
    clues = picture_clues([found[row].sight for row in pairs], seen.levels, pyramid)[0]
    findable = (dice["visible"] > np.where(cut_off, SEEN / 2, 1.5 * SEEN)) & legible
    missed = set(np.flatnonzero(findable).tolist()) - set(pairs.values())
    veiled = scenes.masks(index)[..., 2].sum() / 255 * MASK_CELL**2 > (len(picture) / 16) ** 2
    yield Claim.CLEAR, dict(clues[Claim.CLEAR]), not veiled
    if not (veiled or has_a_stack):
        yield Claim.ALL_FOUND, dict(clues[Claim.ALL_FOUND]), not missed


def _weights(cases: Sequence[_Case]) -> dict[str, float]:
    """Logistic regression."""
    clues = np.array([[1, *each.values()] for _, each, _ in cases])
    signs = np.array([1 if holds else -1 for _, _, holds in cases])

    counts = np.where(signs < 0, _COUNTS.get(cases[0][0], 1), 1)

    def cost(weights: Array) -> tuple[float, Array]:
        margins = signs * (clues @ weights)
        slope = -(counts * signs * expit(-margins)) @ clues + 2 * _SHRINKAGE * weights
        return -counts @ log_expit(margins) + _SHRINKAGE * weights @ weights, slope

    best = minimize(cost, np.zeros(clues.shape[1]), jac=True).x
    return dict(zip(("bias", *cases[0][1]), best.round(4).tolist(), strict=True))


def learn_weights(sets: Sequence[Scenes], networks: Networks) -> Clues:
    by_claim: dict[Claim, list[_Case]] = defaultdict(list)
    every = [(scenes, index) for scenes in sets for index in range(len(scenes))]
    for scenes, index in tqdm(every, "confidence", mininterval=60):
        for case in _cases(scenes, index, networks):
            by_claim[case[0]].append(case)
    return {claim: _weights(by_claim[claim]) for claim in Claim if by_claim[claim]}
