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
class AdviceNotes:
    """Words for a page of choices. Each is known by its die or seat, or by None for passing."""

    prompt: str = ""
    notes: Mapping[int | None, str] = field(default_factory=dict)
    starred: frozenset[int | None] = frozenset()

    def on(self, choice: Choice, key: int | None) -> Choice:
        return replace(choice, note=self.notes.get(key, choice.note), starred=key in self.starred)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _changed(before: float, after: float, moves: str, stays: str) -> str:
    was, now = percent(before), percent(after)
    return f"{stays} at {now}" if was == now else f"{moves} from {was} to {now}"


def _risk_of_taking(public: PublicView, pools: NextRound, target: int) -> str:
    name = public.at(target).name
    if target in pools.leaving:
        return f"{name} is leaving the scene anyway."
    if not pools.room(target):
        return f"{name} has no room for another die."
    before, after = pools.succumbs(target), pools.wounding(target).succumbs(target)
    if not after:
        return f"One trouble die cannot make {name} succumb."
    change = f"from {percent(before)} to {percent(after)}"
    return f"If {name} takes it, the chance to succumb next round goes {change}."


def _cost_to_the_pool(pools: NextRound, target: int, pool: str = "the pool") -> str:
    if not pools.room(target):
        return ""
    after = pools.wounding(target)
    falls = f"If it wounds, {pool} falls to {after.director}"
    if not pools.staying:
        return f"{falls}."
    change = _changed(pools.party_win, after.party_win, "go", "stay")
    return f"{falls}, and the party's odds next round {change}."


def on_targets(public: PublicView, pools: NextRound) -> AdviceNotes:
    """These are shown in public, so they rest on the pools alone."""
    notes: dict[int | None, str] = {
        seat: _joined(_risk_of_taking(public, pools, seat), _cost_to_the_pool(pools, seat))
        for seat, _ in pools.pools
    }
    best = pools.best_target() if len(pools.pools) > 1 else None
    return AdviceNotes("", notes, frozenset() if best is None else frozenset([best]))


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


def _answered(chance: float) -> str:
    if not chance:
        return "Nothing can answer it."
    return f"It can be answered {percent(chance)} of the time."


def _after_spending(spending: Spending, keeping: Spending, question: PlayerQuestion) -> str:
    answered = _answered(spending.answered)
    if not question.director.rolled:
        return answered
    if not spending.exposed:
        return f"{answered} The Director has no spare die left to wound with."
    change = _changed(keeping.exposed, spending.exposed, "rises", "stays")
    return f"{answered} The risk of a later wound {change}."


def _after_passing(question: PlayerQuestion, advice: PlayerAdvice, target: int) -> str:
    cost = _cost_to_the_pool(question.next_round, target, "the Director's pool")
    if not question.others:
        return cost
    if not advice.ally_can:
        return _joined("No ally can counter it.", cost)
    return _joined(f"An ally can counter {percent(advice.ally_can)} of the time.", cost)


def for_player(
    public: PublicView, question: PlayerQuestion, advice: PlayerAdvice | None
) -> AdviceNotes:
    target = question.target
    risk = "" if target is None else _risk_of_taking(public, question.next_round, target)
    prompt = _joined(_verdict(question, advice), risk)
    if advice is None:
        return AdviceNotes(prompt)
    notes = {each.die: _after_spending(each, advice.keeping, question) for each in advice.spendings}
    if target is not None:
        notes[None] = _after_passing(question, advice, target)
    starred = [advice.suggested.die] if advice.suggested and advice.spendings else []
    return AdviceNotes(prompt, notes, frozenset(starred))


def for_director(
    question: DirectorQuestion, advice: DirectorAdvice | None, target: int | None
) -> AdviceNotes:
    able = [die for die in question.spare if die > question.pushed]
    if not able:
        return AdviceNotes()
    cheapest = f"Your cheapest counter is the {min(able)}." if question.pushed else ""
    if advice is None:
        return AdviceNotes(cheapest)
    if target is None:
        return AdviceNotes(cheapest, {die: _answered(1 - p) for die, p in advice.lands.items()})
    every = f"Pushing every spare die would deal about {advice.wounds:.1f} damage."
    notes: dict[int | None, str] = {
        die: _joined(f"It wounds {percent(p)} of the time.", every if question.spare[1:] else "")
        for die, p in advice.lands.items()
    }
    suggested = advice.suggested(target)
    verdict = f"The {suggested} is {'your surest' if len(advice.lands) > 1 else 'worth playing'}."
    if suggested is None:
        verdict = "Hold back: a wound is not worth the die that it costs."
    elif advice.lands[suggested] < SLIM:
        verdict = f"Even your {suggested} will almost surely be countered."
    cost = _cost_to_the_pool(question.next_round, target)
    return AdviceNotes(_joined(cheapest, verdict, cost), notes, frozenset([suggested]))
