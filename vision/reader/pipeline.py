"""The one way in which a picture is read: study it, judge each claim, and name what is in doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod

from vision.arrays import Array
from vision.calibration import Lab
from vision.kinds import Kind
from vision.reader import clues, hands, lighting, marks, settings, up
from vision.reader.colours import paint_of
from vision.reader.confidence import Claim, Clues, Judge
from vision.reader.networks import Networks
from vision.reader.portraits import portrait
from vision.reader.pyramid import Pyramid
from vision.reader.study import Expected, Sight, Study, study
from vision.reading import MOST_DICE, Problem, Reading, SeenDie, Suspect

_PROBLEMS = {
    Claim.IS_A_DIE: Problem.UNEXPLAINED,
    Claim.WHOLE: Problem.CUT_OFF,
    Claim.ALONE: Problem.STACKED,
    Claim.FLAT: Problem.COCKED,
    Claim.TOP: Problem.SLANTED,
    Claim.VALUE: Problem.VALUE,
    Claim.COLOUR: Problem.COLOUR,
}


@dataclass(frozen=True, eq=False)
class Candidate:
    """A sight, with its colour and its clues."""

    sight: Sight
    colour: str
    colour_chance: float
    lab: Lab
    clues: Clues


def candidates(seen: Study, pyramid: Pyramid, expected: Expected) -> list[Candidate]:
    found = []
    for sight, company in zip(seen.sights, clues.company_clues(seen.sights), strict=True):
        lab = paint_of(sight.view.crop)
        colour, chance = expected.palette.name(sight.body.colours, lab, seen.cast)
        found.append(
            Candidate(sight, colour, chance, lab, clues.die_clues(sight, company, chance, pyramid))
        )
    return found


def _judged(found: Candidate, judge: Judge) -> dict[Claim, float]:
    """However plain a mark is, it cannot vouch for a face that may well mean something else."""
    chances = judge.chances(found.clues)
    if found.sight.chance < settings.RIVALLED:
        chances[Claim.VALUE] = min(chances[Claim.VALUE], found.sight.chance)
    return chances


def _is_listed(chances: Mapping[Claim, float]) -> bool:
    legible = chances[Claim.TOP] * chances[Claim.VALUE]
    least = settings.LISTED[0] * legible + settings.LISTED[1] * (1 - legible)
    return chances[Claim.IS_A_DIE] * chances[Claim.WHOLE] >= least


def _doubt(sight: Sight, chances: Mapping[Claim, float], expected: Expected) -> Problem | None:
    least, most = expected.sizes or (sight.body.size,) * 2
    sized = least / settings.STRANGE_SIZE < sight.body.size < most * settings.STRANGE_SIZE
    if prod(chances.values()) >= settings.SURE:
        fits = sight.kind in expected.kinds and (sized or sight.kind is not Kind.PIPS)
        return None if fits else Problem.WRONG_KIND
    # What is likelier than not to be amiss with how it lies explains any doubt about its face.
    claim = next((each for each in _PROBLEMS if chances.get(each, 1) < 0.5), None)
    problem = _PROBLEMS[claim or min(chances, key=chances.__getitem__)]
    if problem is Problem.SLANTED and chances[Claim.FLAT] < settings.SURE:
        return Problem.COCKED
    if problem in (Problem.VALUE, Problem.SLANTED) and sight.verdict.marks[marks.MIRRORED] > 0.5:
        return Problem.MIRRORED
    return Problem.WRONG_KIND if sight.kind not in expected.kinds and not claim else problem


def _seen(
    found: Candidate,
    chances: Mapping[Claim, float],
    pyramid: Pyramid,
    expected: Expected,
    closely: bool,
) -> SeenDie:
    sight, doubt = found.sight, _doubt(found.sight, chances, expected)
    die = SeenDie(
        sight.value, found.colour, *sight.spot, sight.body.size, doubt, found.lab, sight.kind
    )
    teachable = closely or doubt or sight.kind is not Kind.PIPS
    return replace(
        die,
        likeliest=sight.likeliest,
        portrait=portrait(pyramid, sight) if teachable else None,
        colour_sure=found.colour_chance >= settings.SURE,
        confidence=prod(chances.values()),
        placing=prod(chance for claim, chance in chances.items() if claim is not Claim.VALUE),
    )


def _left_to_right(dice: Sequence[SeenDie]) -> tuple[SeenDie, ...]:
    """Dice in one column go from the top down, so that a pixel's noise cannot reorder them."""
    columns: list[list[SeenDie]] = []
    for die in sorted(dice, key=lambda each: each.x):
        if not columns or die.x - columns[-1][0].x > 0.05 * die.size:
            columns.append([])
        columns[-1].append(die)
    return tuple(die for column in columns for die in sorted(column, key=lambda each: each.y))


def _suspects(empty: Mapping[Suspect, float]) -> tuple[Suspect, ...]:
    """The places that are in doubt or, if only their sum is, the least sure of them."""
    bar = max(settings.SURE, min(empty.values(), default=0))
    return tuple(place for place, chance in empty.items() if chance <= bar)


def read_picture(
    picture: Array, networks: Networks, expected: Expected, *, closely: bool = False
) -> Reading:
    """`closely` takes every look at every die, and keeps what teaching and calibration need."""
    pyramid, judge = Pyramid(picture), networks.judge
    seen = study(pyramid, networks, expected, closely)
    judged = {each: _judged(each, judge) for each in candidates(seen, pyramid, expected)}
    kept = [each for each, chances in judged.items() if _is_listed(chances)]
    dice = _left_to_right([_seen(each, judged[each], pyramid, expected, closely) for each in kept])

    rest, leftover = clues.picture_clues([each.sight for each in kept], seen.levels, pyramid)
    chances = judge.chances(rest)
    # For each place that may hold a die that was not read, the chance that it does not.
    empty = {
        e.sight.body.place[:3]: 1 - c[Claim.IS_A_DIE] for e, c in judged.items() if e not in kept
    }
    all_found = chances[Claim.ALL_FOUND] * prod(empty.values())
    confidence = chances[Claim.CLEAR] * all_found
    empty |= {leftover: chances[Claim.ALL_FOUND]} if leftover else {}
    suspects = _suspects(empty) if all_found < settings.SURE else ()

    problems = {
        Problem.CUT_OFF if pyramid.margin(x, y) < size / 2 else Problem.UNEXPLAINED
        for x, y, size in suspects
    }
    if confidence < settings.SURE and (chances[Claim.CLEAR] < settings.SURE or not problems):
        problems.add(lighting.veil_in(pyramid))
    if any(die.doubt is Problem.COLOUR for die in dice) and seen.cast is lighting.Cast.LAMP:
        problems.add(Problem.COLOURED_LIGHT)
    # These three are no matter of doubt: while one lasts, what is in view is not yet a roll.
    blocking = {
        Problem.DARK: lighting.is_dark(pyramid),
        Problem.HAND: hands.find_hand(pyramid, seen.levels) is not None,
        Problem.TOO_MANY: len(dice) > MOST_DICE,
    }
    problems.update(problem for problem, present in blocking.items() if present)
    evidence = up.by_direction(seen.up_evidence) if closely and dice else {}
    return Reading(dice, frozenset(problems), suspects, confidence, evidence)
