"""Which real dice a roll needs, throw by throw, and which place each die takes in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rules.notation.expression import MOST_EXPLOSIONS, Expression, Term
from rules.notation.real_dice import (
    Throw,
    ThrownDie,
    WantedDie,
    mismatch,
    pieces_by_term,
    places_of,
    value_of,
)
from rules.refusal import require


@dataclass(frozen=True)
class Pick:
    """Dice that their roller chose to throw again, by their numbers among all the roll's dice."""

    after: int  # this many throws
    dice: tuple[int, ...]


class Place(NamedTuple):
    """Where one real die belongs."""

    term: int
    die: int
    step: int = 0  # each reroll and explosion of that die is a further one
    piece: int = 0  # of a d100 or a d66


class Landed(NamedTuple):
    """A real die in its place."""

    number: int  # among all the dice that were thrown for the roll
    die: ThrownDie


Filled = Mapping[Place, Landed]


class Step(NamedTuple):
    """One throw of one die of the notation."""

    dice: tuple[Landed, ...]
    value: int | None  # none until all its pieces are thrown
    is_rerolled: bool = False
    explodes: bool = False


class _Need(NamedTuple):
    """What a step still lacks."""

    since: int  # the number of the die that brought it about. Older needs are met first.
    group: object  # dice of one group need not be told from each other
    wanted: dict[Place, WantedDie]


def steps_of(term: Term, first: Place, pieces: int, filled: Filled) -> list[Step]:
    """One die with its rerolls and explosions, as far as they have been thrown."""
    steps: list[Step] = []
    while not steps or steps[-1].is_rerolled or steps[-1].explodes:
        places = (first._replace(step=len(steps), piece=piece) for piece in range(pieces))
        dice = tuple(filled[place] for place in places if place in filled)
        if len(dice) < pieces:
            return [*steps, Step(dice, None)]
        value, explosions = value_of(term, [d.die for d in dice]), sum(s.explodes for s in steps)
        may_reroll = not explosions and not (steps and term.rerolls_once)
        again = bool(may_reroll and term.reroll and value in term.reroll)
        explodes = bool(term.explode and value in term.explode) and explosions < MOST_EXPLOSIONS
        steps.append(Step(dice, value, again, explodes and not again))
    return steps


def _needs(
    expression: Expression, by_term: Sequence[Sequence[WantedDie]], filled: Filled
) -> Iterator[_Need]:
    for index, (term, pieces) in enumerate(zip(expression.terms, by_term, strict=True)):
        for die in range(term.count):
            *done, last = steps_of(term, Place(index, die), len(pieces), filled)
            if last.value is not None:
                continue
            wanted = {Place(index, die, len(done), at): each for at, each in enumerate(pieces)}
            missing = [place for place in wanted if place not in filled]
            if len(pieces) > 1 and pieces[0].could_be(pieces[-1]):  # the tens are thrown first
                missing = missing[:1]
            since = max(each.number for each in done[-1].dice) if done else -1
            group = index if len(pieces) == 1 else (index, die)
            yield _Need(since, group, {place: wanted[place] for place in missing})


def _wanted_now(needs: Iterator[_Need]) -> dict[Place, WantedDie]:
    """A need waits for a later throw if its dice could be taken for those of another."""
    now: list[_Need] = []
    for need in sorted(needs, key=lambda need: need.since):
        others = {die for each in now if each.group != need.group for die in each.wanted.values()}
        if not any(die.could_be(other) for die in need.wanted.values() for other in others):
            now.append(need)
    return {place: die for need in now for place, die in need.wanted.items()}


def _without(filled: Filled, pick: Pick) -> dict[Place, Landed]:
    """A die that is thrown again takes its extra dice with it."""
    picked = [place for place, landed in filled.items() if landed.number in pick.dice]
    require(picked and len(picked) == len(pick.dice), "Those dice are no part of the roll.")

    def goes(place: Place) -> bool:
        return any(place == p or (place[:2] == p[:2] and place.step > p.step) for p in picked)

    return {place: landed for place, landed in filled.items() if not goes(place)}


def _played(
    wanted_after: Callable[[Filled], dict[Place, WantedDie]],
    throws: Sequence[Throw],
    picks: Sequence[Pick],
) -> tuple[Filled, tuple[WantedDie, ...]]:
    filled: dict[Place, Landed] = {}
    thrown = 0
    for count, throw in enumerate(throws, 1):
        require(wanted := wanted_after(filled), "That roll needs no more dice.")
        places, dice = list(wanted), list(wanted.values())
        require(not (wrong := mismatch(dice, throw)), wrong)
        for at, die in zip(places_of(throw, dice), throw, strict=True):
            filled[places[at or 0]] = Landed(thrown, die)
            thrown += 1
        for pick in (each for each in picks if each.after == count):
            filled = _without(filled, pick)
    return filled, tuple(wanted_after(filled).values())


def play(
    expression: Expression, throws: Sequence[Throw], picks: Sequence[Pick] = ()
) -> tuple[Filled, tuple[WantedDie, ...]]:
    """The dice in their places, and those of the next throw, which may hold only some of them.

    Raises RuleError if a throw has a die that was not wanted at that point.
    """
    needs = partial(_needs, expression, pieces_by_term(expression))
    return _played(lambda filled: _wanted_now(needs(filled)), throws, picks)


def _less(
    throws: Sequence[Throw], picks: Sequence[Pick], spare: set[int]
) -> tuple[tuple[Throw, ...], tuple[Pick, ...]]:
    """Without the dice of these numbers, and with the others numbered anew."""
    numbers = iter(range(sum(map(len, throws))))
    left = [tuple(die for die in throw if next(numbers) not in spare) for throw in throws]

    def renumbered(pick: Pick) -> Pick:
        dice = (n - sum(each < n for each in spare) for n in pick.dice if n not in spare)
        return Pick(sum(map(bool, left[: pick.after])), tuple(dice))

    return tuple(filter(None, left)), tuple(each for each in map(renumbered, picks) if each.dice)


def corrected(
    expression: Expression, throws: Sequence[Throw], picks: Sequence[Pick], at: int, dice: Throw
) -> tuple[tuple[Throw, ...], tuple[Pick, ...]]:
    """With one throw put right, and less the later dice that only its misread called for."""
    right = (*throws[:at], dice, *throws[at + 1 :])
    require(dice, "A throw has at least one die.")
    needs = partial(_needs, expression, pieces_by_term(expression))
    spare: set[int] = set()
    for count in range(at + 1, len(throws)):
        earlier = [pick for pick in picks if pick.after <= count]
        old, _ = play(expression, throws[: count + 1], earlier)
        first = sum(map(len, throws[:count]))
        now = _wanted_now(needs(play(expression, *_less(right[:count], earlier, spare))[0]))
        # Those that have lost their place are the last to be given one, whatever they show.
        held = sorted((p for p in old if old[p].number >= first), key=lambda p: p not in now)
        places = places_of([old[place].die for place in held], list(now.values()))
        left_over = [place for place, new in zip(held, places, strict=True) if new is None]
        if not all(place.step for place in left_over):
            break  # no reroll or explosion called for that one
        spare |= {old[place].number + len(dice) - len(throws[at]) for place in left_over}
    return _less(right, picks, spare)


def play_any(
    throws: Sequence[Throw], picks: Sequence[Pick]
) -> tuple[Filled, tuple[WantedDie, ...]]:
    """The same for a roll that was not chosen, whose first throw says what its dice are."""
    dice = {Place(0, at): WantedDie((die.kind,)) for at, die in enumerate(throws[0])}
    return _played(lambda filled: {p: d for p, d in dice.items() if p not in filled}, throws, picks)
