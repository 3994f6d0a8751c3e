from collections import Counter as Tally
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from rules.campaign import DIRECTOR
from rules.dice import Die
from rules.samsara.actions.bidding import LockBid, Reveal, Roll
from rules.samsara.actions.pushing import Counter, LetStand, Push
from rules.samsara.actions.scenes import EndRound
from rules.samsara.reveal import may_push
from rules.samsara.view import private_view, public_view
from tests.games import play, scene

pools = st.lists(st.sampled_from(["4/1", "1/4", "2/3/2", "5/0/1", "1/1/3"]), min_size=1, max_size=8)
seeds = st.integers(0, 10**6).map(Random)


def rolled(table, seat, chance):
    return play(
        table,
        Roll(seat, tuple(Die(role, chance.randint(1, 6)) for role in table.pool_of(seat).roles)),
    )


def locked(table, seat, chance):
    return play(table, LockBid(seat, chance.choice(table.legal_bids(table.hand_of(seat))).dice))


def next_push(table, chance):
    last = table.round.exchange
    dice = [(seat, die) for seat in may_push(table) for die in table.hand_of(seat).spare]
    if last:
        return chance.choice(
            [LetStand(), *(Counter(s, die) for s, die in dice if die.value > last.die.value)]
        )
    if not dice or chance.random() < 0.05:
        return None
    seat, die = chance.choice(dice)
    return Push(
        seat, die, chance.choice([None, *table.conflict[:-1]]) if seat == DIRECTOR else None
    )


def dice_at(table):
    return table.trouble + sum(player.pool.size for player in table.players)


@given(pools, st.integers(0, 20), seeds)
def test_dice_are_conserved_and_each_is_used_once(pools, trouble, chance):
    table = scene(pools, trouble)
    total = dice_at(table)
    for _ in range(3):
        if not set(table.conflict) - {DIRECTOR}:
            break
        for seat in table.conflict:
            table = locked(rolled(table, seat, chance), seat, chance)
        table, used = play(table, Reveal()), Tally()
        while action := next_push(table, chance):
            table = play(table, action)
            if not isinstance(action, LetStand):
                used[action.seat, action.die] += 1
        for hand in table.round.hands:
            used.update((hand.seat, die) for die in hand.bid)
        assert used <= Tally((hand.seat, die) for hand in table.round.hands for die in hand.dice)
        table = play(table, EndRound())
        assert dice_at(table) == total


@given(pools, st.integers(1, 12), seeds)
def test_hidden_dice_change_nobody_elses_view(pools, trouble, chance):
    table = scene(pools, trouble)
    hidden = chance.choice(table.conflict)
    others = [seat for seat in table.conflict if seat != hidden]
    for seat in others:
        table = rolled(table, seat, chance)
    games = [rolled(table, hidden, chance) for _ in range(2)]
    for one, other in (games, [locked(game, hidden, chance) for game in games]):
        assert public_view(one) == public_view(other)
        assert all(private_view(one, seat) == private_view(other, seat) for seat in others)
