"""A character's sheet: their standing with each god, and what it does for them and the party."""

from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.karmaic.ksv import explanation, ksv_and_odds, ksv_scale
from kiosk.games.karmaic.trials import calling
from kiosk.pages.menu import leaving
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import signed
from rules.karmaic import actions
from rules.karmaic.gods import LEVELS, God, title_at
from rules.karmaic.table import Table


def total_effects(table: Table, seat: int) -> str:
    changes = {god: god.change(table.effect(seat, god).level) for god in God}
    spelled = (f"{god.affects} {signed(change)}" for god, change in changes.items() if change)
    return ", ".join(spelled) or "No effects"


def _effect_in_words(table: Table, seat: int, god: God) -> str:
    effect = table.effect(seat, god)
    parts = f"own {signed(effect.own)}, party {signed(effect.party)}, buff {signed(effect.buff)}"
    return f"Effect level {signed(effect.level)}: {parts}."


def _gods(viewer: Viewer[Table], seat: int) -> View:
    table, who = viewer.table, viewer.table.character(seat)
    choices = (
        Choice(
            f"{god.title()} {who.devotion(god).level}, {title_at(who.devotion(god).level).name}",
            acts.opens(viewer, _devotion, seat, god),
            detail=f"{god.affects} {signed(god.change(table.effect(seat, god).level))}",
            note=_effect_in_words(table, seat, god),
        )
        for god in God
    )
    return listing("gods", f"{who.name}: gods and effects", choices)


def _devotion(viewer: Viewer[Table], seat: int, god: God) -> View:
    who = viewer.table.character(seat)
    now, title = who.devotion(god), f"{who.name} and {god.title()}"

    def describe(level: int) -> View:
        earned = title_at(level)
        gives = (
            f"Own effect {signed(earned.own)}. To the rest of the party, {signed(earned.party)}."
        )
        odds = ksv_and_odds(viewer.table, viewer.table.ksv_by_level(seat, god)[level])
        return View("mantra-level", title, earned.name, f"{gives} {odds}.", seat=seat)

    level = acts.counts(viewer, now.level, LEVELS, describe, partial(actions.SetLevel, seat, god))
    choices = [
        Choice(
            "Mantra level",
            acts.approved(viewer, level),
            detail=f"{now.level}, {title_at(now.level).name}",
        )
    ]
    if now.buff:
        clear = acts.approved(viewer, acts.does(viewer, actions.ClearBuffs(seat, god)))
        choices.append(Choice("Clear the buff", clear, detail=signed(now.buff)))
    if now.note or title_at(now.level).own > 0:
        note = acts.writes(
            viewer, "The further bonus", now.note, partial(actions.NoteBonus, seat, god)
        )
        choices.append(
            Choice("Further bonus", acts.approved(viewer, note), detail=now.note or "none")
        )
    sign = "negative" if god in viewer.table.negative else "positive"
    prompt = f"A {sign} god, guardian of {god.guards}. {_effect_in_words(viewer.table, seat, god)}"
    return listing("devotion", title, choices, prompt)


def sheet(viewer: Viewer[Table], seat: int) -> View:
    table, who = viewer.table, viewer.table.character(seat)
    rename = acts.writes(viewer, "Name", who.name, partial(actions.Rename, seat), offered=True)
    choices = (
        *calling(viewer, seat, viewer.phone),
        Choice("Gods and effects", acts.opens(viewer, _gods, seat)),
        explanation(viewer, seat),
        Choice("Name", rename, detail=who.name),
        leaving(viewer, who.name, actions.Leave(seat)),
    )
    prompt = f"{total_effects(table, seat)}."
    return View(
        "karmaic-sheet",
        who.name,
        "",
        prompt,
        figures=(ksv_scale(table, seat),),
        choices=choices,
        seat=seat,
    )


def party_effects(viewer: Viewer[Table]) -> View:
    table = viewer.table

    def line(god: God) -> Choice:
        titles = {who.name: title_at(who.devotion(god).level) for who in table.characters}
        givers = (f"{name} ({title.name})" for name, title in titles.items() if title.party)
        change = f"{god.affects} {signed(god.change(table.party_effect(god)))}"
        return Choice(god.title(), detail=change, note=", ".join(givers))

    gods = sorted(God, key=lambda god: not table.party_effect(god))
    prompt = "Summed over Heretics and the Dedicated. Nobody gets their own share."
    return listing("party-effects", "The party's effects", map(line, gods), prompt)
