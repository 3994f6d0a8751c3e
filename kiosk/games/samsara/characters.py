"""The players' pages: pools, names, deeds and what they explain."""

from dataclasses import replace
from functools import partial

from kiosk.games.samsara import bids
from kiosk.games.samsara.pools import edit_counts
from kiosk.games.samsara.scenes import add_player_choices, choose_trouble
from kiosk.games.samsara.session import SamsaraSession
from kiosk.ui.view import Choice, View, faces
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.dice import Pool, Role
from rules.refusal import require
from rules.samsara.actions import characters as actions
from rules.samsara.characters import Deed
from rules.samsara.view import Stage


def players(session: SamsaraSession) -> View:
    choices = [
        Choice(
            each.name,
            session.opens(player, each.seat),
            faces(each.pool or Pool()),
            note=f"Seat {each.seat}. {each.concept}".strip(),
        )
        for each in session.public.players
    ]
    return listing("players", "Players", [*choices, *add_player_choices(session)])


def edit_pool(session: SamsaraSession, seat: int) -> None:
    if seat == DIRECTOR:
        choose_trouble(session)
        return
    who = session.public.at(seat)

    def accept(pool: Pool) -> None:
        session.announce(actions.SetPool(seat, pool))

    edit_counts(session, who.name, who.pool or Pool(3, 2), list(Role), accept)


def player(session: SamsaraSession, seat: int) -> View:
    who = session.public.at(seat)
    away = who.stage is Stage.AWAY

    rename = session.writes(
        "Name", who.name, lambda text: actions.Describe(seat, text, who.concept)
    )
    describe = session.writes("Concept", who.concept, partial(actions.Describe, seat, who.name))

    def earns(role: Role, note: str) -> Choice:
        act = session.writes(
            f"The {role} deed (may stay blank)", "", partial(actions.EarnDie, seat, role)
        )
        if who.seen:
            return Choice(f"Earn a {role} die", detail="after this round")
        return Choice(f"Earn a {role} die", act, note=note)

    heal = session.does(actions.RemoveDamage(seat))
    if not session.is_players_phone:
        prompt = "Does the Director approve? The die leaves play."
        heal = session.guarded(session.asks(who.name, prompt, "Approved", heal))
    leave = session.asks(
        who.name,
        "Their character goes too. Undo brings it back.",
        "Leave the campaign",
        session.does(actions.Leave(seat)),
    )
    choices = [
        Choice("Deeds", session.opens(deeds, seat)) if who.deeds else None,
        earns(Role.GOOD, "For helping, growing wiser or bettering the world."),
        earns(Role.BAD, "For making the world crueller, less fair or more chaotic."),
        Choice("Remove one damage", heal) if who.pool and who.pool.trouble else None,
        Choice("Change the pool", partial(edit_pool, session, seat), detail=str(who.pool or "")),
        Choice("Name", rename, detail=who.name),
        Choice("Concept", describe, detail=who.concept),
        Choice("Aim for advice", session.opens_secretly(seat, bids.aim, seat), detail="private")
        if session.phone in (None, seat)
        else None,
        Choice("Come back" if away else "Sit out", session.does(actions.StepAway(seat, not away))),
        Choice("Leave the campaign", leave),
    ]
    return replace(listing("player", who.name, choices), dice=faces(who.pool or Pool()))


def deeds(session: SamsaraSession, seat: int) -> View:
    who = session.public.at(seat)
    choices = (
        Choice(
            f"{each.role.title()}: {each.text or '(blank)'}",
            session.opens(deed, seat, index),
            note=", ".join(each.powers + each.traits),
        )
        for index, each in enumerate(who.deeds)
    )
    return listing("deeds", f"{who.name}: deeds", choices)


def deed(session: SamsaraSession, seat: int, index: int) -> View:
    who = session.public.at(seat)
    require(index < len(who.deeds), "That deed has gone.")
    now: Deed = who.deeds[index]
    write = actions.WriteDeed(seat, index, now.text, now.powers, now.traits)
    choices = [
        Choice(
            "Write the deed",
            session.writes("The deed", now.text, lambda text: replace(write, text=text)),
        )
    ]
    if now.role is Role.BAD:
        choices.append(Choice("Atone: it becomes good", session.does(actions.Atone(seat, index))))
    for noun, field in (("power", "powers"), ("trait", "traits")):
        listed: tuple[str, ...] = getattr(now, field)
        for at, text in enumerate((*listed, "")):

            def rewrite(text: str, at: int = at, field: str = field) -> actions.WriteDeed:
                old = getattr(now, field)
                return replace(write, **{field: (*old[:at], text, *old[at + 1 :])})  # type: ignore[arg-type]

            act = session.writes(
                f"A {noun} that it explains", text or noun.title(), rewrite, offered=not text
            )
            note = "Clear its text to remove it." if text else ""
            choices.append(
                Choice(text or f"Add a {noun}", act, detail=noun * bool(text), note=note)
            )
    return listing("deed", f"{who.name}: a {now.role} deed", choices, now.text)
