"""Choosing how to act or resist: the Effect rating, attributes, abilities and the situation."""

from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing, then_close
from rules.campaign import signed
from rules.chance import percent
from rules.contest.actions import approaches as actions
from rules.contest.actions.approaches import before_the_roll, verb
from rules.contest.attributes import ATTRIBUTES, SCORE_RANGE, Detail, Sphere, classical
from rules.contest.odds import wins_by_effect
from rules.contest.results import EFFECTS
from rules.contest.table import Mode, Side, Table, spell_terms, sum_of
from rules.refusal import require


def _best(wins: dict[int, float]) -> int | None:
    """The lowest, of any that are equal."""
    return max(wins, key=wins.__getitem__, default=None)


def effect_choice(viewer: Viewer[Table]) -> Choice:
    actor, wins = viewer.table.current().actor, wins_by_effect(viewer.table)
    detail = ""
    if best := _best(wins):
        better = (
            f" (Effect {best}: {percent(wins[best])})" if wins[best] > wins[actor.effect] else ""
        )
        detail = f"wins {percent(wins[actor.effect])}{better}"
    return Choice(
        f"Effect {actor.effect}", acts.opens(viewer, _effects, actor.number), detail=detail
    )


def _effects(viewer: Viewer[Table], number: int) -> View:
    table = viewer.table
    contest, wins = before_the_roll(table), wins_by_effect(table)
    require(contest.actor.number == number, "The turn has passed.")
    choices = tuple(
        Choice(
            f"Effect {effect}",
            partial(then_close, viewer.navigator, viewer.do, actions.SetEffect(number, effect)),
            detail=f"wins {percent(wins[effect])}" if wins else "",
            starred=effect == _best(wins),
        )
        for effect in EFFECTS
    )
    assumed = (
        "To win the whole contest, if both roll turn about as they are now, "
        f"{table.name_of(contest.opponent)} at Effect {contest.opponent.effect}, "
        "and nobody recovers or gives up."
    )
    return View(
        "effects",
        f"{table.name_of(contest.actor)}: Effect rating",
        prompt=assumed if wins else "This contest could run too long to work out its chances.",
        choices=choices,
        preselected=EFFECTS.index(contest.actor.effect),
    )


def spheres(viewer: Viewer[Table]) -> View:
    before_the_roll(viewer.table)
    moves = (
        Choice(each.title(), acts.does(viewer, actions.MoveToSphere(each), closing=1))
        for each in Sphere
    )
    return listing("spheres", "Change the sphere", moves, "Both go back to its Classical pairs.")


def approach_choice(viewer: Viewer[Table], side: Side, acting: bool) -> Choice:
    table = viewer.table
    return Choice(
        f"How {table.name_of(side)} {verb(acting)}",
        acts.opens(viewer, _approach, side.number, acting),
        detail=signed(sum_of(table.terms(side, acting))),
    )


def _approach(viewer: Viewer[Table], number: int, acting: bool) -> View:
    table = viewer.table
    side, who = before_the_roll(table).side(number), table.character(number)
    now, terms = side.approach(acting), table.terms(side, acting)
    title = f"{who.name} {verb(acting)}"
    choices = []
    # The defender's pair is the game master's to pick.
    if who.detail is Detail.FULL and (acting or not viewer.is_players_phone):
        pair = now.pair or classical(who.detail, table.current().sphere, acting)
        opens = acts.opens(viewer, _pair, number, acting)
        choices.append(Choice("Attributes", opens, detail=" and ".join(pair)))
    for each in who.bonuses:
        used = each.name in now.bonuses
        switch = partial(viewer.do, actions.UseBonus(number, acting, each.name, not used))
        detail = f"{signed(each.value)}, {'in use' if used else 'unused'}"
        choices.append(Choice(each.name, switch, detail=detail, verb="Switch"))
    situation = acts.counts(
        viewer,
        now.situation,
        SCORE_RANGE,
        lambda _: View("situation", title, "For the situation"),
        partial(actions.SetSituation, number, acting),
    )
    choices.append(
        Choice("The situation", acts.approved(viewer, situation), detail=signed(now.situation))
    )
    headline = f"Modifier {signed(sum_of(terms))}"
    return View("approach", title, headline, spell_terms(terms), choices=tuple(choices))


def _pair(viewer: Viewer[Table], number: int, acting: bool, *first: str) -> View:
    table, who = viewer.table, viewer.table.character(number)
    usual = classical(who.detail, before_the_roll(table).sphere, acting)

    def uses(label: str, *names: str) -> Choice:
        pair = tuple(name for name in ATTRIBUTES if name in names)
        act = acts.does(viewer, actions.UsePair(number, acting, pair), closing=1 + len(first))
        total = signed(sum(map(who.score, pair)) * (2 // len(pair)))
        if set(pair) <= set(usual):
            return Choice(label, act, detail=total)
        if acting and table.pair_cap:
            total += f", used {table.times_used(number, pair)} of {table.pair_cap}"
        return Choice(label, acts.approved(viewer, act), detail=total, verb="Approve")

    if first:
        others = (uses(ATTRIBUTES[name], *first, name) for name in ATTRIBUTES if name not in first)
        choices = [uses(f"{ATTRIBUTES[first[0]]} alone, doubled", *first), *others]
        prompt = f"{ATTRIBUTES[first[0]]}, and which other? The game master approves."
        return listing("pair-second", who.name, choices, prompt)
    choices = [uses(f"Classical: {' and '.join(usual)}", *usual)]
    if table.mode is Mode.CLASSICAL:
        choices += [uses(f"{ATTRIBUTES[name]} alone, doubled", name) for name in usual]
    else:
        choices += [
            Choice(
                f"{word} and…",
                acts.opens(viewer, _pair, number, acting, name),
                detail=signed(who.score(name)),
            )
            for name, word in ATTRIBUTES.items()
        ]
    return listing("pair", f"{who.name} {verb(acting)} with", choices)
