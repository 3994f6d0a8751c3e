"""The cast, and each character's sheet."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.contest import sides, traits
from kiosk.pages.menu import leaving
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import Numbers, listing, numbered
from rules.campaign import MOST_PLAYERS, signed
from rules.contest.actions import characters as actions
from rules.contest.attributes import ATTRIBUTES, SCORE_RANGE, SCORES, Detail, Sphere, scores_in
from rules.contest.characters import MOST_GOONS, MOST_SEVERE, Character, Grade, Squad
from rules.contest.table import Mode, Table
from rules.dice import counted
from rules.edits import changes

_DETAILS = {
    Detail.FULL: ("Full", "twelve attributes"),
    Detail.SIMPLIFIED: ("Simplified", "six values"),
    Detail.SPHERES: ("Spheres", "three values"),
    Detail.RATING: ("Contest rating", "one number"),
}
_GRADES = {Grade.ORDINARY: "+1 each", Grade.TOUGH: "+2 each", Grade.WEAK: "+1 for three"}


def severe_in_words(who: Character) -> str:
    return ", ".join(f"{who.severe_in(each)} {each}" for each in Sphere if who.severe_in(each))


def summary(who: Character) -> str:
    if who.squad:
        return counted(who.squad.members, f"{who.squad.grade} goon")
    if any(who.severe):
        return f"severe: {severe_in_words(who)}"
    if who.detail is Detail.RATING:
        return f"rated {signed(who.scores[0])}"
    return "player" if who.is_player else "opponent"


def score_lines(who: Character) -> dict[tuple[str, ...], str]:
    """A line for each sphere, or one for all where they are few."""
    few = len(who.scores) <= len(Sphere)
    groups = [SCORES[who.detail]] if few else [scores_in(who.detail, each) for each in Sphere]
    return {
        names: ", ".join(f"{name} {signed(who.score(name))}" for name in names) for names in groups
    }


def adding(viewer: Viewer[Table]) -> list[Choice]:
    has_room = len(viewer.seats) <= MOST_PLAYERS
    player = [Choice("Add a player", acts.opens(viewer, _new, True))] if has_room else []
    return [*player, Choice("Add an opponent or obstacle", acts.opens(viewer, _new, False))]


def _new(viewer: Viewer[Table], is_player: bool) -> View:
    def add(detail: Detail, squad: Squad | None = None) -> None:
        before = viewer.table.characters
        noun = "Player" if is_player else "Goon squad" if squad else "Opponent"
        name = numbered(noun, (each.name for each in before))
        added = viewer.do(actions.AddCharacter(name, detail, is_player, squad)).state.characters
        viewer.navigator.close()
        acts.opens(viewer, sheet, next(each.number for each in added if each not in before))()

    only_full = is_player and viewer.table.mode is Mode.ROMANTIC
    choices = [
        Choice(label, partial(add, detail), detail=holds)
        for detail, (label, holds) in _DETAILS.items()
        if detail is Detail.FULL or not only_full
    ]
    if not is_player:
        choices.append(
            Choice("Goon squad", partial(add, Detail.RATING, Squad(4)), detail="one roll")
        )
    return listing("new-character", "A new character", choices, "In how much detail?")


def cast(viewer: Viewer[Table]) -> View:
    sheets = (
        Choice(who.name, acts.opens(viewer, sheet, who.number), detail=summary(who), seat=who.seat)
        for who in viewer.table.characters
    )
    return listing("cast", "Characters", [*sheets, *adding(viewer)])


def _edit_scores(viewer: Viewer[Table], number: int, names: tuple[str, ...]) -> None:
    def describe(name: str, scores: Mapping[str, int]) -> View:
        spelled = ", ".join(f"{each} {signed(score)}" for each, score in scores.items())
        title = viewer.table.character(number).name
        return View("score", title, ATTRIBUTES.get(name, name), spelled)

    def accept(entered: Mapping[str, int]) -> None:
        if changed := changes(scores, entered):
            viewer.announce(actions.ChangeScores(number, changed))

    scores = {name: viewer.table.character(number).score(name) for name in names}
    navigator = viewer.navigator
    navigator.open(
        Numbers(navigator, dict(scores), lambda *_: SCORE_RANGE, describe, accept, signed)
    )


def _edit_severe(viewer: Viewer[Table], who: Character) -> None:
    def accept(counts: Mapping[Sphere, int]) -> None:
        if changed := changes(held, counts):
            viewer.announce(actions.ChangeSevere(who.number, changed))

    held = {each: who.severe_in(each) for each in Sphere}
    page = Numbers(
        viewer.navigator,
        dict(held),
        lambda *_: range(MOST_SEVERE + 1),
        lambda sphere, _: View("severe", who.name, f"Severe {sphere} checks"),
        accept,
    )
    viewer.navigator.open(page)


def _squad_choices(viewer: Viewer[Table], who: Character, squad: Squad) -> list[Choice]:
    def describe(members: int) -> View:
        rated = signed(replace(squad, members=members).rating())
        return View("goons", who.name, "How many goons?", f"They are rated {rated}.")

    members = acts.counts(
        viewer,
        squad.members,
        range(MOST_GOONS + 1),
        describe,
        partial(actions.ChangeSquad, who.number),
    )
    other = list(Grade)[(list(Grade).index(squad.grade) + 1) % len(Grade)]
    regrade = acts.does(viewer, actions.ChangeSquad(who.number, grade=other))
    return [
        Choice("Goons", members, detail=f"{squad.members}, rated {signed(squad.rating())}"),
        Choice("Grade", regrade, detail=f"{squad.grade}: {_GRADES[squad.grade]}", verb="Switch"),
    ]


def sheet(viewer: Viewer[Table], number: int) -> View:
    who = viewer.table.character(number)
    choices = [
        Choice(
            line, acts.approved(viewer, partial(_edit_scores, viewer, number, names)), verb="Change"
        )
        for names, line in score_lines(who).items()
    ]
    if who.squad:
        choices = _squad_choices(viewer, who, who.squad)
    else:
        heal = acts.approved(viewer, partial(_edit_severe, viewer, who))
        choices.append(Choice("Severe checks", heal, detail=severe_in_words(who) or "none"))
    rename = acts.writes(viewer, "Name", who.name, partial(actions.Rename, number), offered=True)
    choices += [
        *traits.choices(viewer, who),
        Choice("Name", rename, detail=who.name),
    ]
    if sides.may_join(viewer.table, number):
        choices.append(Choice("Join the contest", acts.opens(viewer, sides.joining, number)))
    choices.append(leaving(viewer, who.name, actions.RemoveCharacter(number)))
    return View("contest-sheet", who.name, choices=tuple(choices), seat=who.seat)
