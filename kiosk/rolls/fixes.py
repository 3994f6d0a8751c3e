"""What a misread die may really be, for a phone on which that die is tapped."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kiosk.rolls.wanted import Wanted
from kiosk.ui.faces import Face, Sort, values_of
from kiosk.ui.view import Choice, Pick
from rules.dice import Role


def others_for(die: Face, wanted: Wanted) -> list[Face]:
    """The die as each other sort, with the nearest value, and in each other colour."""

    def as_a(sort: Sort) -> Face:
        nearest = min(values_of(sort), key=lambda value: abs(value - die.number))
        return Face(sort, nearest, colour="" if isinstance(sort, Role) else die.colour)

    return [*(as_a(sort) for sort in wanted.sorts if sort != die.sort), *wanted.recoloured(die)]


def fixes_for(
    dice: Sequence[Face], wanted: Wanted, accept: Callable[[list[Face]], object]
) -> tuple[Pick, ...]:
    """Each die with another value, in another sort or colour, or not there at all."""
    picks = []
    for die in dict.fromkeys(each for each in dice if each.value is not None):
        at = dice.index(die)
        others = [replace(die, value=value) for value in values_of(die.sort)]
        others += [other for other in others_for(die, wanted) if other.value == die.value]
        for other in (each for each in others if each != die):
            fix = partial(accept, [*dice[:at], other, *dice[at + 1 :]])
            picks.append(Pick((die,), Choice("", fix, (other,), verb="It is really")))
        if len(dice) > 1:
            remove = partial(accept, [*dice[:at], *dice[at + 1 :]])
            picks.append(Pick((die,), Choice("Remove", remove)))
    return tuple(picks)
