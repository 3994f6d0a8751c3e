"""What a scene leaves behind: karma, atonement, healing, its outcome and a place's karma."""

from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import places
from kiosk.games.samsara.cup_changes import misdeeds
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Act, Choice, View
from kiosk.ui.widgets import listing
from rules.dice import Pool, Role
from rules.ids import Id
from rules.samsara.actions.characters import Atone, EarnDie, RemoveDamage
from rules.samsara.actions.scenes import NoteOutcome

EARNED_FOR = {
    Role.GOOD: "For helping, growing wiser or bettering the world.",
    Role.BAD: "For making the world crueller, less fair or more chaotic.",
}


def _who_earns(viewer: SamsaraViewer, role: Role) -> View:
    def earns(seat: int, name: str, pool: Pool) -> Choice:
        earn = partial(EarnDie, seat, role)
        write = acts.writes(viewer, f"{name}'s {role} deed (may stay blank)", "", earn)
        act = acts.does(viewer, earn(), closing=1) if viewer.at_kiosk else write
        note = "Hold OK to write the deed too."
        return Choice(
            name, act, faces(pool), verb="Earns it", seat=seat, held=write, held_note=note
        )

    choices = (earns(who.seat, who.name, who.pool) for who in viewer.public.players if who.pool)
    return listing("who-earns", f"Who earns a {role} die?", choices, EARNED_FOR[role])


def _who_atones(viewer: SamsaraViewer) -> View:
    choices = [
        Choice(
            who.name,
            acts.does(viewer, Atone(who.seat, Id(deed.id)), closing=1),
            detail=deed.text or "a blank misdeed",
            verb="Atones",
            seat=who.seat,
            id=deed.id,
        )
        for who in viewer.public.players
        for deed in misdeeds(who)
    ]
    prompt = "The die turns good." if choices else "Nobody has a misdeed."
    return listing("who-atones", "Who atones?", choices, prompt)


def _who_heals(viewer: SamsaraViewer) -> View:
    def heal(seat: int, count: int) -> Act:
        return acts.guarded(viewer, acts.does(viewer, RemoveDamage(seat, count), closing=1))

    hurt = [(who, who.pool.trouble) for who in viewer.public.players if who.pool]
    choices = [
        Choice(
            f"{who.name} heals {count}",
            heal(who.seat, count),
            detail=f"of {damage} damage",
            verb="Approved",
            seat=who.seat,
        )
        for who, damage in hurt
        for count in range(damage, 0, -1)
    ]
    prompt = "Does the Director approve? The dice leave play." if choices else "Nobody is hurt."
    return listing("who-heals", "Who heals?", choices, prompt)


def aftermath(viewer: SamsaraViewer) -> list[Choice]:
    outcome = viewer.public.outcome
    return [
        Choice("Good karma", acts.opens(viewer, _who_earns, Role.GOOD), detail="earn a die"),
        Choice("Bad karma", acts.opens(viewer, _who_earns, Role.BAD), detail="earn a die"),
        Choice("Atone", acts.opens(viewer, _who_atones)),
        Choice("Heal", acts.opens(viewer, _who_heals)),
        places.new_place_choice(viewer),
        Choice("A place's karma", acts.opens(viewer, places.places)),
        Choice(
            "The outcome", acts.writes(viewer, "The outcome", outcome, NoteOutcome), detail=outcome
        ),
    ]
