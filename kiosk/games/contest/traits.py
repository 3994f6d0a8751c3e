"""The words on a sheet: abilities, motives and descriptors."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Act, Choice, View
from kiosk.ui.widgets import listing, numbered
from kiosk.ui.writing import Text
from rules.action import Action
from rules.campaign import signed
from rules.contest.actions.characters import AddBonus, RateBonus, WriteDescriptor
from rules.contest.attributes import ATTRIBUTES, SCORE_RANGE
from rules.contest.characters import Bonus, Character
from rules.contest.table import Table
from rules.refusal import tidy_name


def choices(viewer: Viewer[Table], who: Character) -> list[Choice]:
    bonuses = ", ".join(f"{each.name} {signed(each.value)}" for each in who.bonuses)
    found = [
        Choice("Abilities and motives", acts.opens(viewer, _bonuses, who.number), detail=bonuses)
    ]
    if any(map(who.descriptors_earned, ATTRIBUTES)):
        written = ", ".join(each.text for each in who.descriptors)
        found.append(
            Choice("Descriptors", acts.opens(viewer, _descriptors, who.number), detail=written)
        )
    return found


def _rates(
    viewer: Viewer[Table], who: Character, bonus: Bonus, action: Callable[[int], Action[Table]]
) -> Act:
    return acts.counts(
        viewer,
        bonus.value,
        SCORE_RANGE,
        lambda _: View(
            "bonus", who.name, bonus.name, "It adds this when it is used. 0 removes it."
        ),
        action,
    )


def _bonuses(viewer: Viewer[Table], number: int) -> View:
    who, navigator = viewer.table.character(number), viewer.navigator

    def add(noun: str) -> None:
        def rate(name: str) -> None:
            bonus = Bonus(tidy_name(name), 1, noun == "Motive")
            AddBonus(number, bonus).apply(viewer.table)  # a name in use is refused as it is typed
            navigator.close()
            _rates(
                viewer, who, bonus, lambda value: AddBonus(number, replace(bonus, value=value))
            )()

        offered = numbered(noun, (each.name for each in who.bonuses))
        navigator.open(Text(navigator, f"The {noun.lower()}", offered, rate, True, closes=False))

    held = (
        Choice(
            each.name,
            acts.approved(viewer, _rates(viewer, who, each, partial(RateBonus, number, each.name))),
            detail=f"{each.kind} {signed(each.value)}",
        )
        for each in who.bonuses
    )
    adding = (
        Choice("Add an ability", acts.approved(viewer, partial(add, "Ability"))),
        Choice("Add a motive", acts.approved(viewer, partial(add, "Motive"))),
    )
    return listing("bonuses", f"{who.name}: abilities and motives", [*held, *adding])


def _descriptors(viewer: Viewer[Table], number: int) -> View:
    who, found = viewer.table.character(number), []
    for name, word in ATTRIBUTES.items():
        texts = [each.text for each in who.descriptors if each.attribute == name]
        if len(texts) < who.descriptors_earned(name):
            texts.append("")
        for text in texts:
            score = f"{word} {signed(who.score(name))}"
            write = acts.writes(viewer, score, text, partial(WriteDescriptor, number, name, text))
            found.append(Choice(text or "Add a descriptor", write, detail=score))
    prompt = "Every 2 points, plus or minus, earn a phrase. Clear one to remove it."
    return listing("descriptors", f"{who.name}: descriptors", found, prompt)
