import pytest

from rules.campaign import DIRECTOR
from rules.dice import Pool, parse_dice, spell
from rules.refusal import RuleError
from rules.samsara.actions.bidding import Confirm, LockBid, ReopenBid, Reveal, Roll, SitOut
from rules.samsara.actions.characters import Join, SetPool
from rules.samsara.actions.pushing import Counter, LetStand, Push, TakeDamage
from rules.samsara.actions.scenes import EndRound, EndScene, VoidRound
from rules.samsara.bids import forced_bid, player_bids
from rules.samsara.house import HouseRules
from rules.samsara.reveal import may_push, shown_bids
from rules.samsara.table import Mark
from tests.games import die, play, revealed, scene

A, B = 1, 2


def narrators(table):
    return [bid.seat for bid in shown_bids(table) if bid.narrates]


def sizes(table):
    return [table.pool_of(seat).size for seat in (A, B, DIRECTOR)]


def test_the_published_scene():
    table = revealed(
        scene(["3/2", "3/2"], 6),
        "g2 g3 g4 b6 b2: g4 b6",
        "g4 g5 g4 b1 b4: g5 b4",
        "t4 t5 t1 t6 t3 t4: t6 t5",
    )
    assert [(bid.total, bid.kind) for bid in shown_bids(table)] == [
        (10, "mixed"),
        (9, "mixed"),
        (11, None),
    ]
    assert narrators(table) == [DIRECTOR]
    table = play(table, Push(A, die("g3")), Counter(DIRECTOR, die("t4")), LetStand())
    table = play(
        table, Push(DIRECTOR, die("t3"), A), LetStand(), Push(B, die("g4")), LetStand(), EndRound()
    )
    assert sizes(table) == [6, 5, 5]

    table = revealed(
        table, "g5 g4 g2 b6 b3 t3: g5 b6", "g4 g4 g1 b6 b4: g4 b6", "t3 t5 t1 t5 t6: t3 t1"
    )
    assert narrators(table) == [A]
    table = play(table, Push(DIRECTOR, die("t5"), A), LetStand(), Push(B, die("g4")), LetStand())
    table = play(table, Push(DIRECTOR, die("t6"), B), LetStand(), EndRound())
    assert sizes(table) == [7, 6, 3]

    table = revealed(
        table, "g4 g1 g2 b3 b6 t6 t6: t6 t6", "g3 g4 g2 b6 b4 t3: g4 b4", "t2 t6 t4: t6 t4"
    )
    assert narrators(table) == [A]
    assert [bid.forced for bid in shown_bids(table)] == [True, False, False]
    table = play(table, Push(DIRECTOR, die("t2"), B), Counter(B, die("b6")), LetStand(), EndRound())
    assert sizes(table) == [7, 6, 3]
    assert table.conflict == [B, DIRECTOR]
    returned = play(table, EndScene()).player(A)
    assert (returned.succumbed, returned.damage) == (False, 2)


def test_the_best_bid_of_each_kind():
    bids = player_bids(parse_dice("g6 g3 g3 g1 b4 b2"), HouseRules())
    assert {bid.kind: bid.total for bid in reversed(bids)} == {"mixed": 10, "good": 9, "bad": 6}
    assert len(bids) == 11


@pytest.mark.parametrize(
    ("hand", "tied_dice", "forced"),
    [
        ("t6 t6 b6", "trouble", True),
        ("t6 t6 b6", "karma", False),
        ("t6 t5 g4", "karma", True),
        ("t6 g5 t4", "trouble", False),
    ],
)
def test_when_a_bid_is_forced(hand, tied_dice, forced):
    assert bool(forced_bid(parse_dice(hand), HouseRules(tied_dice=tied_dice))) == forced


def test_a_forced_bid_is_the_only_one_and_a_free_trouble_pair_is_mixed():
    with pytest.raises(RuleError, match="legal"):
        revealed(scene(["1/1/2"], 0), "g1 b1 t5 t5: g1 b1")
    table = revealed(scene(["1/1/2"], 0), "g6 b1 t2 t2: t2 t2")
    assert shown_bids(table)[0].kind == "mixed"
    assert not play(table, EndRound()).player(A).succumbed


@pytest.mark.parametrize(("tied_bids", "winners"), [("players", [A, B]), ("director", [DIRECTOR])])
def test_ties(tied_bids, winners):
    table = scene(["2/0", "0/2"], 2, house=HouseRules(tied_bids))
    assert narrators(revealed(table, "g4 g4: g4 g4", "b5 b3: b5 b3", "t6 t2: t6 t2")) == winners


def test_a_director_with_one_die_or_none():
    assert narrators(revealed(scene(["2/0"], 1), "g1 g2: g1 g2", "t6: t6")) == [DIRECTOR]
    assert narrators(revealed(scene(["2/0"], 0), "g1 g1: g1 g1")) == [A]


@pytest.fixture
def pushing():
    return revealed(
        scene(["4/0", "4/0"], 4), "g1 g1 g3 g2: g1 g1", "g1 g1 g4 g6: g1 g1", "t1 t1 t2 t5: t1 t1"
    )


def test_a_raise_wounds_the_first_target_with_the_last_die(pushing):
    table = play(
        pushing,
        Push(DIRECTOR, die("t2"), A),
        Counter(B, die("g4")),
        Counter(DIRECTOR, die("t5")),
        LetStand(),
    )
    assert [(wound.seat, wound.value) for wound in table.round.wounds] == [(A, 5)]
    assert sizes(table) == [4, 4, 4]
    assert sizes(play(table, EndRound())) == [5, 4, 3]


def test_only_a_push_at_a_player_wounds(pushing):
    table = play(
        pushing,
        Push(DIRECTOR, die("t2")),
        LetStand(),
        Push(A, die("g3")),
        Counter(DIRECTOR, die("t5")),
        LetStand(),
    )
    assert sizes(play(table, EndRound())) == [4, 4, 4]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([Push(DIRECTOR, die("t2"), A), Counter(A, die("g2"))], "higher than 2"),
        ([Push(A, die("g2")), Counter(B, die("g6"))], "cannot push now"),
        ([Push(A, die("g1"))], "not spare"),
        ([Push(A, die("g2")), LetStand(), Push(A, die("g2"))], "not spare"),
        ([Push(A, die("g2")), EndRound()], "Settle"),
        ([TakeDamage(A), TakeDamage(B), TakeDamage(A)], "no spare"),
        ([ReopenBid(A)], "revealed"),
        ([Roll(A, parse_dice("g6 g6 g6 g6"))], "revealed"),
        ([SetPool(A, Pool(5))], "wait"),
        ([EndScene()], "void"),
    ],
)
def test_refusals_after_the_reveal(pushing, actions, cause):
    table = play(pushing, *actions[:-1])
    with pytest.raises(RuleError, match=cause):
        actions[-1].apply(table)


def test_someone_who_cannot_counter_is_still_asked(pushing):
    assert may_push(play(pushing, Push(DIRECTOR, die("t5"), A))) == [A, B]


def test_players_counter_each_other_when_the_director_sits_out():
    table = revealed(
        play(scene(["3/0", "3/0"], 4), SitOut(DIRECTOR)), "g1 g1 g3: g1 g1", "g2 g1 g4: g2 g1"
    )
    assert narrators(table) == [B]
    assert play(table, Push(A, die("g3")), Counter(B, die("g4"))).round.exchange.seat == B


def test_a_voided_round_leaves_no_damage(pushing):
    table = play(pushing, TakeDamage(A), VoidRound())
    assert (sizes(table), table.round.hands, table.round_number) == ([4, 4, 4], (), 1)


def test_a_roll_must_match_the_pool_but_may_set_a_new_one():
    table = play(scene(["3/2"], 4), Join(None), Roll(A, parse_dice("g1 g2 g3 b4")))
    for action in (Confirm(A), LockBid(A, parse_dice("g1 g2")), Reveal()):
        with pytest.raises(RuleError):
            action.apply(table)
    table = play(
        table,
        Roll(B, parse_dice("g1 b2 b3")),
        Confirm(B),
        Roll(DIRECTOR, parse_dice("t1 t2 t3")),
        Confirm(DIRECTOR),
    )
    assert (table.pool_of(B), table.trouble) == (Pool(1, 2), 3)


def test_changed_hands_are_marked_and_keep_their_draw():
    first, second = parse_dice("g1 g2"), parse_dice("g2 g6")
    table = play(scene(["2/0"], 0), Roll(A, first, draw=0.3))

    def marks(*rolls):
        return set(play(table, *rolls).hand_of(A).marks)

    assert marks(Roll(A, first[::-1])) == set()
    assert marks(Roll(A, second), Roll(A, first)) == {Mark.SECOND_LOOK}
    assert marks(Roll(A, second, "corrected"), Roll(A, second, "typed")) == {
        Mark.CORRECTED,
        Mark.TYPED,
    }
    hand = play(table, Roll(A, second, draw=0.9)).hand_of(A)
    assert (spell(hand.dice), hand.draw) == ("g6 g2", 0.3)


def test_a_ninth_player_and_a_thirty_first_die_are_refused():
    with pytest.raises(RuleError, match="at most 8"):
        scene(["3/2"] * 9, 4)
    table = revealed(scene(["30/0"], 3), "g1 " * 30 + ": g1 g1", "t1 t1 t6: t1 t1")
    with pytest.raises(RuleError, match="30 dice"):
        Push(DIRECTOR, die("t6"), A).apply(table)
