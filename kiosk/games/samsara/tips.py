"""Advice on pushes and counters, in the table's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kiosk.ui.view import Choice
from rules.chance import percent
from rules.samsara.advice.pushes import (
    DirectorAdvice,
    DirectorQuestion,
    PlayerAdvice,
    PlayerQuestion,
    Spending,
)
from rules.samsara.advice.reasons import SLIM
from rules.samsara.advice.seen import NextRound
from rules.samsara.view import PublicView


@dataclass(frozen=True)
class Tips:
    """Words for a page of choices. Each is known by its die or seat, or by None for passing."""

    prompt: str = ""
    notes: Mapping[int | None, str] = field(default_factory=dict)
    starred: frozenset[int | None] = frozenset()

    def on(self, choice: Choice, key: int | None) -> Choice:
        return replace(choice, note=self.notes.get(key, choice.note), starred=key in self.starred)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _risk_of_taking(public: PublicView, pools: NextRound, target: int) -> str:
    name = public.at(target).name
    if target in pools.leaving:
        return f"{name} is leaving the scene anyway."
    if not pools.room(target):
        return ""
    before, after = pools.succumbs(target), pools.wounding(target).succumbs(target)
    if not after:
        return f"One trouble die cannot make {name} succumb."
    change = f"from {percent(before)} to {percent(after)}"
    return f"If {name} takes it, the chance to succumb next round goes {change}."


def _cost_to_the_pool(pools: NextRound, target: int) -> str:
    if not pools.room(target):
        return ""
    after = pools.wounding(target)
    change = f"from {percent(pools.party_win)} to {percent(after.party_win)}"
    return f"If it wounds, the pool falls to {after.director}, and the party's odds go {change}."


def on_targets(public: PublicView, pools: NextRound) -> Tips:
    """These are shown in public, so they rest on the pools alone."""
    notes: dict[int | None, str] = {
        seat: _joined(_risk_of_taking(public, pools, seat), _cost_to_the_pool(pools, seat))
        for seat, _ in pools.pools
    }
    best = pools.best_target() if len(pools.pools) > 1 else None
    return Tips("", notes, frozenset() if best is None else frozenset([best]))


def _verdict(question: PlayerQuestion, advice: PlayerAdvice | None) -> str:
    able = [die for die in question.spare if die > question.pushed]
    if not (question.pushed and able):
        return ""
    cheapest, pools = f"cheapest counter is the {min(able)}", question.next_round
    if advice is None or question.target is None:
        return f"Your {cheapest}."
    if advice.suggested != advice.keeping:
        if advice.ally_cheaper >= 0.5:
            return f"Counter it, unless an ally can for less: your {cheapest}."
        return f"Counter it: your {cheapest}."
    if pools.wounding(question.target).harm(question.wound) < pools.harm(question.wound):
        return f"Your {cheapest}, but pass: the wound costs the Director more."
    return f"Your {cheapest}, but save it for a worse wound."


def _after_spending(spending: Spending, keeping: Spending) -> str:
    answered = "Nothing can answer it."
    if spending.answered:
        answered = f"It can be answered {percent(spending.answered)} of the time."
    risk, otherwise = percent(spending.exposed), percent(keeping.exposed)
    if not spending.exposed:
        return f"{answered} It leaves the party open to no wound."
    if risk == otherwise:
        return f"{answered} The risk of a later wound stays at {risk}."
    return f"{answered} The risk of a later wound rises from {otherwise} to {risk}."


def for_player(public: PublicView, question: PlayerQuestion, advice: PlayerAdvice | None) -> Tips:
    target = question.target
    risk = "" if target is None else _risk_of_taking(public, question.next_round, target)
    prompt = _joined(_verdict(question, advice), risk)
    if advice is None:
        return Tips(prompt)
    notes = {each.die: _after_spending(each, advice.keeping) for each in advice.spendings}
    if target is not None:
        ally = f"An ally can counter {percent(advice.ally_can)} of the time."
        notes[None] = _joined(
            ally if question.others else "", _cost_to_the_pool(question.next_round, target)
        )
    starred = [advice.suggested.die] if advice.suggested and advice.spendings else []
    return Tips(prompt, notes, frozenset(starred))


def for_director(
    question: DirectorQuestion, advice: DirectorAdvice | None, target: int | None
) -> Tips:
    able = [die for die in question.spare if die > question.pushed]
    if not able:
        return Tips()
    cheapest = f"Your cheapest counter is the {min(able)}." if question.pushed else ""
    if advice is None:
        return Tips(cheapest)
    if target is None:
        lands = advice.lands.items()
        return Tips(cheapest, {die: f"It stands {percent(p)} of the time." for die, p in lands})
    every = f"Pushing every spare die would deal about {advice.wounds:.1f} damage."
    notes: dict[int | None, str] = {
        die: _joined(f"It wounds {percent(p)} of the time.", every if question.spare[1:] else "")
        for die, p in advice.lands.items()
    }
    suggested = advice.suggested(target)
    verdict = f"The {suggested} is your surest."
    if suggested is None:
        verdict = "Hold back: a wound is not worth the die that it costs."
    elif advice.lands[suggested] < SLIM:
        verdict = f"Even your {suggested} will almost surely be countered."
    cost = _cost_to_the_pool(question.next_round, target)
    return Tips(_joined(cheapest, verdict, cost), notes, frozenset([suggested]))
