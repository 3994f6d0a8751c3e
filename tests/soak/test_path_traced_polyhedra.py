from collections import Counter, defaultdict
from math import dist

import pytest

from tests.soak.path_traced_polyhedra import SETS, rolls, showings
from vision.kinds import ANY_KIND, Kind
from vision.lessons import Lesson
from vision.numerals.recall import Recall
from vision.tray import TrayReader

ROLLS_A_SET = 15


def paired(reading, dice):
    for sides, value, *place in dice:
        near = [die for die in reading.dice if dist((die.x, die.y), place) < 0.7 * die.size]
        yield (
            Kind(f"d{sides}"),
            value,
            min(near, key=lambda die: dist((die.x, die.y), place), default=None),
        )


def lessons(dice_set):
    for picture, dice in showings(dice_set):
        for kind, value, seen in paired(TrayReader(kinds=ANY_KIND).read(picture), dice):
            if seen:
                yield Lesson(kind, value, seen.portrait)


@pytest.mark.parametrize(("taught", "floor"), [(False, 0.98), (True, 0.99)])
def test_mixed_dice_in_fonts_that_were_never_trained_on(taught, floor):
    counts = defaultdict(Counter)
    for dice_set in SETS:
        recall = Recall(list(lessons(dice_set)) if taught else ()).study()
        for picture, dice in rolls(dice_set, ROLLS_A_SET):
            reading = TrayReader(kinds=ANY_KIND, recall=recall).read(picture)
            counts["all"]["dice"] += max(len(reading.dice) - len(dice), 0)
            for kind, value, seen in paired(reading, dice):
                right, sure = bool(seen and seen.face == (kind, value)), bool(seen and seen.sure)
                for group in ("all", kind.value, dice_set.package):
                    counts[group].update(
                        dice=1,
                        right=int(right),
                        sure=int(sure),
                        sure_but_wrong=int(sure and not right),
                    )
    print(
        "\nTaught" if taught else "\nUntaught",
        *(f"\n{g}: {dict(counts[g])}" for g in sorted(counts)),
    )
    assert counts["all"]["sure_but_wrong"] == 0
    assert counts["all"]["right"] >= floor * counts["all"]["dice"]
