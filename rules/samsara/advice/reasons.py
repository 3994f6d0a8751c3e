"""Says why a bid is advised, in the table's words. Each reason is a sentence without its stop."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.chance import percent
from rules.samsara.advice.situation import Situation

if TYPE_CHECKING:
    from rules.samsara.advice.suggest import Option

FORCED = "Forced: your two highest dice are trouble, so you will leave the scene"
SLIM = 0.05  # a chance below this is not worth hoping for
_UNLIKELY = 0.2


def _wins(chance: Fraction) -> str:
    if chance == 1:
        return "is sure to win"
    return f"wins at least {percent(chance)}" if chance >= 0.005 else "is all but sure to lose"


def _named(option: "Option") -> str:
    return f"{option.bid.kind.title()} {option.bid.total}"


def for_director(option: "Option", highest: "Option") -> str:
    bid = option.bid
    kept = f"keeps a {bid.best_spare} to push"
    if bid.total < highest.bid.total and option.odds.win < _UNLIKELY:
        return f"Throw the round: {bid.total} {kept}"
    wins = f"{bid.total} {_wins(option.odds.win)}"
    return f"{wins} and {kept}" if bid.spare else wins


def alone(option: "Option", situation: Situation) -> str:
    chance = option.odds.narrate if situation.rivals else option.odds.win
    wins, spare = f"{_named(option)} {_wins(chance)}", option.bid.best_spare
    return f"{wins} and keeps a {spare} to block" if spare > 1 else wins


def in_party(
    option: "Option", to_narrate: "Option", options: Sequence["Option"], situation: Situation
) -> str:
    narrate, spare = option.with_party.narrate, option.bid.best_spare
    party = f"(the party wins {percent(option.with_party.party_win)})"
    leave = f"Leave the winning to the others {party}"
    director_can_push = situation.director > 2
    blocks = director_can_push and option.odds.block >= SLIM
    at_best = max(each.with_party.narrate for each in options)
    if at_best < SLIM:
        slim = f"You can hardly narrate ({percent(at_best)} at best)"
        if blocks:
            return f"{slim}: leave it to the others {party} and keep your {spare} to block"
        if all(each.odds.block < SLIM for each in options):
            return f"This hand can hardly narrate or block. It is up to the others {party}"
        return f"{slim}. It is up to the others {party}"
    if narrate < max(SLIM, min(to_narrate.with_party.narrate / 2, _UNLIKELY)):
        if director_can_push and spare > to_narrate.bid.best_spare:
            if option.with_party.party_win < _UNLIKELY:
                return f"The round is probably lost {party}, so keep your {spare} to block"
            return f"{leave} and keep your {spare} to block"
        if option != to_narrate and situation.worth[to_narrate.bid.kind] < 1:
            return f"{leave}: a higher bid could outbid an ally's {situation.aim.intent} one"
    narrates = f"{_named(option)} narrates {percent(narrate)} {party}"
    if narrate == 1:
        narrates = f"{_named(option)} is sure to narrate"
    return f"{narrates} and keeps a {spare} to block" if blocks else narrates
