"""Choosing how to act or resist: the Effect rating, attributes, abilities and the situation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.contest.facts import modifier_in_words
from kiosk.games.contest.sides import average_checks
from kiosk.ui.figures import Chance, Odds
from kiosk.ui.view import Act, Choice, View
from kiosk.ui.widgets import listing, then_close
from rules.campaign import signed
from rules.chance import percent
from rules.contest.actions import approaches as actions
from rules.contest.actions.approaches import before_the_roll
from rules.contest.attributes import ATTRIBUTES, SCORE_RANGE, Detail, Sphere, classical
from rules.contest.characters import Character
from rules.contest.contestants import Contestant
from rules.contest.events.contests import verb
from rules.contest.odds import verdict_odds, wins_by_effect
from rules.contest.results import EFFECTS, SUCCESS
from rules.contest.table import Mode, Table, spell_terms, sum_of
from rules.contest.targets import attack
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
    opponent = table.name_of(contest.opponent)

    def prospect(effect: int) -> str:
        if wins:
            return f"wins {percent(wins[effect])}"
        actor = replace(contest.actor, effect=effect)
        return average_checks(attack(table, actor, contest.opponent))

    choices = tuple(
        Choice(
            f"Effect {effect}",
            partial(then_close, viewer.navigator, viewer.do, actions.SetEffect(number, effect)),
            detail=prospect(effect),
            starred=effect == _best(wins),
        )
        for effect in EFFECTS
    )
    prompt = f"The checks that one roll against {opponent} deals and takes, on average."
    if wins:
        prompt = (
            "To win the whole contest, if both roll turn about as they are now, "
            f"{opponent} at Effect {contest.opponent.effect}, and nobody recovers or gives up."
        )
    return View(
        "effects",
        f"{table.name_of(contest.actor)}: Effect rating",
        prompt=prompt,
        choices=choices,
        preselected=EFFECTS.index(contest.actor.effect),
    )


def spheres(viewer: Viewer[Table]) -> View:
    before_the_roll(viewer.table)
    moves = (
        Choice(each.title(), acts.does(viewer, actions.MoveToSphere(each), closing=1))
        for each in Sphere
    )
    prompt = "Everyone goes back to its Classical pairs."
    return listing("spheres", "Change the sphere", moves, prompt)


def approach_choice(viewer: Viewer[Table], contestant: Contestant, acting: bool) -> Choice:
    return Choice(
        f"How {viewer.table.name_of(contestant)} {verb(acting)}",
        acts.opens(viewer, _approach, contestant.number, acting),
        detail=modifier_in_words(viewer.table, contestant, acting),
    )


def _with_odds(table: Table, view: View) -> View:
    """Every outcome of the next roll, so that each choice shows what it does."""
    contest = table.current()
    margin = table.margin(contest.actor, contest.opponent)
    odds = verdict_odds(margin).items()
    chances = tuple(Chance(verdict, chance, "success" in verdict) for verdict, chance in odds)
    rolls = f"{table.name_of(contest.actor)} rolls d12 {margin:+} for {SUCCESS}+."
    return replace(view, prompt=f"{view.prompt}. {rolls}", figures=(Odds(chances),))


def _approach(viewer: Viewer[Table], number: int, acting: bool) -> View:
    table, contest = viewer.table, before_the_roll(viewer.table)
    contestant, who = contest.contestant(number), table.character(number)
    now, terms = contestant.approach(acting), table.terms(contestant, acting)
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
    view = View(
        "approach",
        f"{title}: modifier {signed(sum_of(terms))}",
        prompt=spell_terms(terms),
        choices=tuple(choices),
        seat=who.seat,
    )
    in_next_roll = contestant == (contest.actor if acting else contest.opponent)
    return _with_odds(table, view) if in_next_roll else view


def _total(who: Character, pair: Sequence[str]) -> str:
    scores = sum(map(who.score, pair))
    return signed(2 * scores if len(pair) == 1 else scores)


def _first_attributes(who: Character, goes_on: Callable[[str], Act]) -> list[Choice]:
    return [
        Choice(f"{word} and…", goes_on(name), detail=signed(who.score(name)))
        for name, word in ATTRIBUTES.items()
    ]


def _pairs_with(first: str) -> dict[str, tuple[str, ...]]:
    others = {word: (first, name) for name, word in ATTRIBUTES.items() if name != first}
    return {f"{ATTRIBUTES[first]} alone, doubled": (first,), **others}


def _called_pair(viewer: Viewer[Table], number: int, acting: bool, first: str = "") -> View:
    before_the_roll(viewer.table)
    who = viewer.table.character(number)
    title = f"The game master calls for {who.name}'s"
    if not first:
        firsts = _first_attributes(who, partial(acts.opens, viewer, _called_pair, number, acting))
        return listing("called-pair", title, firsts)
    choices = (
        Choice(
            label,
            acts.does(viewer, actions.CallForPair(number, acting, pair), closing=3),
            detail=_total(who, pair),
        )
        for label, pair in _pairs_with(first).items()
    )
    return listing("called-pair", title, choices, f"{ATTRIBUTES[first]}, and which other?")


def _pair(viewer: Viewer[Table], number: int, acting: bool, *first: str) -> View:
    table, who = viewer.table, viewer.table.character(number)
    usual = classical(who.detail, before_the_roll(table).sphere, acting)

    def uses(label: str, *names: str) -> Choice:
        pair = tuple(name for name in ATTRIBUTES if name in names)
        act = acts.does(viewer, actions.UsePair(number, acting, pair), closing=1 + len(first))
        total = _total(who, pair)
        if set(pair) <= set(usual):
            return Choice(label, act, detail=total)
        if acting and table.pair_cap:
            total += f", used {table.times_used(number, pair)} of {table.pair_cap}"
        return Choice(label, acts.approved(viewer, act), detail=total, verb="Approve")

    if first:
        choices = [uses(label, *pair) for label, pair in _pairs_with(first[0]).items()]
        prompt = f"{ATTRIBUTES[first[0]]}, and which other? The game master approves."
        return listing("pair-second", who.name, choices, prompt)
    choices = [uses(f"Classical: {' and '.join(usual)}", *usual)]
    if table.mode is Mode.CLASSICAL:
        choices += [uses(f"{ATTRIBUTES[name]} alone, doubled", name) for name in usual]
    else:
        choices += _first_attributes(who, partial(acts.opens, viewer, _pair, number, acting))
    if not viewer.is_players_phone:
        calls = acts.guarded(viewer, acts.opens(viewer, _called_pair, number, acting))
        choices.append(Choice("The game master calls for…", calls, detail="any two"))
    return listing("pair", f"{who.name} {verb(acting)} with", choices)
