"""Says why a bid is advised, in the table's words. Each reason is a sentence without its stop."""

from collections.abc import Sequence
from fractions import Fraction

from rules.chance import percent
from rules.samsara.advice.odds import Option
from rules.samsara.advice.situation import Situation
from rules.samsara.bids import BidKind

FORCED = "Forced: your two highest dice are trouble, so you will leave the scene"
HARM = "A bad bid means doing harm"
SLIM = 0.05  # a chance below this is not worth hoping for
_UNLIKELY = 0.2


def _wins(chance: Fraction) -> str:
    if chance == 1:
        return "is sure to win"
    return f"wins at least {percent(chance)}" if chance >= 0.005 else "is all but sure to lose"


def _named(option: Option) -> str:
    return f"{option.bid.kind.title()} {option.bid.total}"


def for_director(option: Option, highest: Option) -> str:
    bid = option.bid
    kept = f"keeps a {bid.best_spare} to push"
    if bid.total < highest.bid.total and option.odds.win < _UNLIKELY:
        return f"Throw the round: {bid.total} {kept}"
    wins = f"{bid.total} {_wins(option.odds.win)}"
    return f"{wins} and {kept}" if bid.spare else wins


def alone(option: Option, situation: Situation) -> str:
    chance = option.odds.narrate if situation.rivals else option.odds.win
    wins, spare = f"{_named(option)} {_wins(chance)}", option.bid.best_spare
    return f"{wins} and keeps a {spare} to block" if spare > 1 else wins


def _party(option: Option) -> str:
    return f"(the party wins {percent(option.with_party.party_win)})"


def _hopeless(option: Option, options: Sequence[Option], *, blocks: bool) -> str:
    """For a hand with no bid that is likely to narrate."""
    at_best = max(each.with_party.narrate for each in options)
    slim = f"You can hardly narrate ({percent(at_best)} at best)"
    if all(each.odds.block < SLIM for each in options):
        slim = "This hand can hardly narrate or block"
    keep = f"keep your {option.bid.best_spare} to block"
    if option.with_party.party_win < _UNLIKELY:
        lost = f"{slim}. The round is probably lost {_party(option)}"
        return f"{lost}, so {keep}" if blocks else lost
    if blocks:
        return f"{slim}: leave it to the others {_party(option)} and {keep}"
    return f"{slim}. It is up to the others {_party(option)}"


def _allies_best_kind(situation: Situation) -> BidKind:
    """Of the kinds that some ally has the dice to bid, the one that is worth most."""
    allies = situation.allies
    possible = {
        BidKind.MIXED: any(max(pool.good, pool.bad) < pool.size for pool in allies),
        BidKind.GOOD: any(pool.good >= 2 for pool in allies),
        BidKind.BAD: any(pool.bad >= 2 for pool in allies),
    }
    return max(filter(possible.get, possible), key=situation.worth.__getitem__)


def in_party(option: Option, options: Sequence[Option], situation: Situation) -> str:
    narrate, spare, party = option.with_party.narrate, option.bid.best_spare, _party(option)
    director_can_push, worth = situation.director > 2, situation.worth
    blocks = director_can_push and option.odds.block >= SLIM
    if all(each.with_party.narrate < SLIM for each in options):
        return _hopeless(option, options, blocks=blocks)
    # What this player would bid for their aim if neither blocking nor the allies' kinds mattered.
    tempting = max(options, key=lambda each: worth[each.bid.kind] * each.with_party.narrate)
    if narrate < max(SLIM, min(tempting.with_party.narrate / 2, _UNLIKELY)):
        leave, theirs = f"Leave the winning to the others {party}", _allies_best_kind(situation)
        if director_can_push and spare > tempting.bid.best_spare:
            if option.with_party.party_win < _UNLIKELY:
                return f"The round is probably lost {party}, so keep your {spare} to block"
            return f"{leave} and keep your {spare} to block"
        if option != tempting and worth[tempting.bid.kind] < worth[theirs]:
            return f"{leave}: a higher bid could outbid an ally's {theirs} one"
    narrates = f"{_named(option)} narrates {percent(narrate)} {party}"
    if narrate == 1:
        narrates = f"{_named(option)} is sure to narrate"
    return f"{narrates} and keeps a {spare} to block" if blocks else narrates


def in_brief(option: Option, options: Sequence[Option], situation: Situation) -> str:
    """For a screen that shows each bid's chance to narrate, so it gives no figure of its own."""
    likeliest = max(options, key=lambda each: each.with_party.narrate)
    chance, best = option.with_party.narrate, likeliest.with_party.narrate
    bid, worth = option.bid, situation.worth
    keeps_more = situation.director > 2 and bid.best_spare > max(likeliest.bid.best_spare, 1)
    keep = f"keep your {bid.best_spare} to block"
    if best < SLIM and keeps_more:
        return f"You can hardly narrate, so {keep}"
    if best < SLIM:
        return (
            "It is a slim chance, but your best"
            if chance == best
            else "No bid is likely to narrate"
        )
    if chance == best:
        return "It is sure to narrate" if chance == 1 else "It is your best chance to narrate"
    if worth[bid.kind] > worth[likeliest.bid.kind] and chance >= SLIM:
        return f"It tells the {bid.kind} story that you aim for"
    if keeps_more:
        return (
            f"You may still narrate, and you {keep}"
            if chance >= best / 2
            else f"It is safer to {keep}"
        )
    if situation.allies and worth[likeliest.bid.kind] < 1:
        return f"An ally's story suits your aim better than a {likeliest.bid.kind} one"
    return "Against a Director who bids low, it is enough"


def for_director_in_brief(option: Option, highest: Option) -> str:
    if option.bid.total == highest.bid.total:
        return "It is your best chance to narrate"
    keep = f"keep your {option.bid.best_spare} to push"
    if option.odds.win < _UNLIKELY:
        return f"Throw the round, and {keep}"
    return f"You may still narrate, and you {keep}"


def for_own_story(option: Option, options: Sequence[Option], situation: Situation) -> str:
    narrates = f"{_named(option)} narrates {percent(option.with_party.narrate)} of the time"
    return f"{narrates}. {in_brief(option, options, situation)}"
