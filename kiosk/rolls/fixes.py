"""What a misread die may really be, for a phone on which that die is tapped."""

from collections.abc import Callable, Sequence
from functools import partial

from kiosk.ui.faces import Face, Sort, values_of
from kiosk.ui.view import Choice, Pick


def fixes_for(
    dice: Sequence[Face], sorts: Sequence[Sort], accept: Callable[[list[Face]], object]
) -> tuple[Pick, ...]:
    """Each die with another value, or with its value in another sort, or not there at all."""
    picks = []
    for die in dict.fromkeys(each for each in dice if each.value):
        at = dice.index(die)
        others = [Face(die.sort, value) for value in values_of(die.sort)]
        others += [Face(sort, die.value) for sort in sorts if die.value in values_of(sort)]
        for other in (each for each in others if each != die):
            fix = partial(accept, [*dice[:at], other, *dice[at + 1 :]])
            picks.append(Pick((die,), Choice("", fix, (other,), verb="It is really")))
        if len(dice) > 1:
            remove = partial(accept, [*dice[:at], *dice[at + 1 :]])
            picks.append(Pick((die,), Choice("Remove", remove)))
    return tuple(picks)
