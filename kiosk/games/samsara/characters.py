"""The players' pages: pools, names, deeds and what they explain."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import aims
from kiosk.games.samsara.naming import name_character
from kiosk.games.samsara.pools import edit_counts
from kiosk.games.samsara.scene_end import EARNED_FOR
from kiosk.games.samsara.seating import add_player_choices
from kiosk.games.samsara.trouble import choose_trouble
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import is_numbered, listing
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role
from rules.edits import changes
from rules.ids import Id, find
from rules.samsara.actions import characters as actions
from rules.samsara.view import Stage


def players(viewer: SamsaraViewer) -> View:
    choices = [
        Choice(
            each.name,
            acts.opens(viewer, player, each.seat),
            faces(each.pool or Pool()),
            note=f"Seat {each.seat}. {each.concept}".strip(),
            seat=each.seat,
        )
        for each in viewer.public.players
    ]
    return listing("players", "Players", [*choices, *add_player_choices(viewer)])


def edit_pool(viewer: SamsaraViewer, seat: int) -> None:
    if seat == DIRECTOR:
        choose_trouble(viewer)
        return
    who = viewer.public.at(seat)

    def accept(pool: Pool) -> None:
        before = who.pool.counts if who.pool else {}
        viewer.announce(actions.ChangePool(seat, changes(before, pool.counts)))

    edit_counts(viewer, who.name, who.pool or Pool(3, 2), list(Role), accept)


def player(viewer: SamsaraViewer, seat: int) -> View:
    who = viewer.public.at(seat)
    away = who.stage is Stage.AWAY

    rename = acts.writes(
        viewer,
        "Name",
        who.name,
        partial(actions.Rename, seat),
        offered=is_numbered(who.name),
    )
    describe = acts.writes(viewer, "Concept", who.concept, partial(actions.SetConcept, seat))

    def earns(role: Role) -> Choice:
        act = acts.writes(
            viewer, f"The {role} deed (may stay blank)", "", partial(actions.EarnDie, seat, role)
        )
        if who.seen:
            return Choice(f"Earn a {role} die", detail="after this round")
        return Choice(f"Earn a {role} die", act, note=EARNED_FOR[role])

    heal = acts.does(viewer, actions.RemoveDamage(seat))
    if not viewer.is_players_phone:
        prompt = "Does the Director approve? The die leaves play."
        heal = acts.guarded(viewer, acts.asks(viewer, who.name, prompt, "Approved", heal))
    leave = acts.asks(
        viewer,
        who.name,
        "Their character goes too. Undo brings it back.",
        "Leave the campaign",
        acts.does(viewer, actions.Leave(seat)),
    )
    choices = [
        Choice("Deeds", acts.opens(viewer, deeds, seat)) if who.deeds else None,
        earns(Role.GOOD),
        earns(Role.BAD),
        Choice("Remove one damage", heal) if who.pool and who.pool.trouble else None,
        Choice("Change the pool", partial(edit_pool, viewer, seat), detail=str(who.pool or "")),
        Choice("Name", rename, detail=who.name),
        Choice("Concept", describe, detail=who.concept),
        Choice(
            "Aim for advice",
            acts.opens_secretly(viewer, seat, aims.own_aim, seat),
            detail="private",
        )
        if viewer.phone in (None, seat)
        else None,
        Choice(
            "Come back" if away else "Sit out", acts.does(viewer, actions.StepAway(seat, not away))
        ),
        Choice("Leave the campaign", leave),
        Choice("Pick a name from a list", acts.opens(viewer, name_character, seat)),
    ]
    return replace(listing("player", who.name, choices), dice=faces(who.pool or Pool()), seat=seat)


def deeds(viewer: SamsaraViewer, seat: int) -> View:
    who = viewer.public.at(seat)
    choices = (
        Choice(
            f"{each.role.title()}: {each.text or '(blank)'}",
            acts.opens(viewer, deed, seat, Id(each.id)),
            id=each.id,
            note=", ".join(each.powers + each.traits),
        )
        for each in who.deeds
    )
    return listing("deeds", f"{who.name}: deeds", choices)


def deed(viewer: SamsaraViewer, seat: int, which: Id) -> View:
    who = viewer.public.at(seat)
    now = find(who.deeds, which, "deed")
    write = partial(actions.SetDeedText, seat, which, now.text)
    choices = [Choice("Write the deed", acts.writes(viewer, "The deed", now.text, write))]
    if now.role is Role.BAD:
        choices.append(
            Choice("Atone: it becomes good", acts.does(viewer, actions.Atone(seat, which)))
        )
    for noun, listed, action in (
        ("power", now.powers, actions.WritePower),
        ("trait", now.traits, actions.WriteTrait),
    ):
        for text in (*listed, ""):
            act = acts.writes(
                viewer,
                f"A {noun} that it explains",
                text or noun.title(),
                partial(action, seat, which, text),
                offered=not text,
            )
            note = "Clear its text to remove it." if text else ""
            choices.append(
                Choice(text or f"Add a {noun}", act, detail=noun if text else "", note=note)
            )
    view = listing("deed", f"{who.name}: a {now.role} deed", choices, now.text)
    return replace(view, about=now.id)
