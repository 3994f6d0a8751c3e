"""Playing Samsara by its actions alone."""

from rules.dice import parse_dice, parse_pool
from rules.samsara.actions.bidding import LockBid, Reveal, Roll
from rules.samsara.actions.characters import Join
from rules.samsara.actions.scenes import BeginScene
from rules.samsara.table import Table


def play(table, *actions):
    for action in actions:
        table = action.apply(table).state
    return table


def die(text):
    return parse_dice(text)[0]


def scene(pools, trouble, **fields):
    return play(Table(**fields), *(Join(parse_pool(pool)) for pool in pools), BeginScene(trouble))


def revealed(table, *hands):
    """Each hand is "dice: bid", in the order of the seats in the conflict."""
    for seat, hand in zip(table.conflict, hands, strict=True):
        dice, bid = map(parse_dice, hand.split(":"))
        table = play(table, Roll(seat, dice), LockBid(seat, bid))
    return play(table, Reveal())
