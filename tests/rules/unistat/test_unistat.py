from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.polyhedra import SIDES, Polyhedral, parse_pile, pile_of, rolled_pile, spell_pile
from rules.refusal import RuleError
from rules.unistat.actions.conflicts import (
    BeginConflict,
    NameSideStake,
    Pick,
    Reveal,
    RollAgain,
    RollForAbout,
    RollPick,
    Swap,
    verdicts,
)
from rules.unistat.actions.members import CountIn, ForgoTopUp, Join, Leave, TopUp
from rules.unistat.advice import likely_picks, prospect, story_chance, suggested_picks
from rules.unistat.table import Member, Table
from tests.games import play

piles = st.lists(st.sampled_from(SIDES), min_size=1, max_size=14).map(pile_of)


def seated(*given, first=1):
    members = (Member(s, "GABC"[s], "", parse_pile(p), True) for s, p in enumerate(given, first))
    return Table(members=tuple(members))


def rolled(table, *rolls, seats=(1, 2), keeping=()):
    """A roll is written as "6:5 4:1"."""
    dice = [tuple(Polyhedral(*map(int, die.split(":"))) for die in roll.split()) for roll in rolls]
    return play(
        table,
        BeginConflict(seats),
        *map(RollForAbout, keeping),
        *map(Pick, seats, map(rolled_pile, dice)),
        Reveal(),
        *map(RollPick, seats, dice),
    )


def swapped(table):
    return [spell_pile(each.pile) for each in play(table, Swap()).members]


def test_the_worked_example():
    table = seated("10d8 10d10", "10d6", "10d6", "10d6", first=DIRECTOR)
    table = rolled(table, "6:5 6:4 6:4 6:3 6:2 6:1", "8:8 8:2 8:2 8:1", seats=(1, DIRECTOR))
    assert verdicts(table) == ("G decides the story", "A decides the side stake")
    assert swapped(table)[:2] == ["10d10 6d8 6d6", "4d8 4d6"]


@pytest.mark.parametrize(
    ("one", "other", "story", "side"),
    [
        ("6:6 6:2", "20:6 4:3", "B decides", "no side stake"),
        ("6:6 6:1", "20:6", "A decides", "A decides"),
        ("6:4 6:3", "20:3 4:4", "identical", "no side stake"),
    ],
)
def test_ties(one, other, story, side):
    found = verdicts(rolled(seated("3d6", "d20 d4"), one, other))
    assert story in found[0] and side in found[1]


def test_identical_rolls_alone_are_rolled_again():
    table = rolled(seated("3d6", "d20 d4"), "6:4", "4:4")
    with pytest.raises(RuleError, match="roll again"):
        play(table, Swap())
    table = play(
        table, RollAgain(), RollPick(1, (Polyhedral(6, 1),)), RollPick(2, (Polyhedral(4, 2),))
    )
    with pytest.raises(RuleError, match="Only identical"):
        play(table, RollAgain())
    assert swapped(table) == ["2d6 d4", "d20 d6"]


def test_keeping_ones():
    table = rolled(seated("d8 2d6", "d20 d4"), "8:1 6:3", "20:1", keeping=[1])
    assert swapped(table) == ["d20 d8 d6", "d6 d4"]


def test_a_one_is_given_up_rather_than_leave_the_other_side_no_die():
    assert swapped(rolled(seated("d8 d6", "d20"), "8:1 6:1", "20:9", keeping=[1])) == [
        "d20 d8",
        "d6",
    ]


@pytest.mark.parametrize(("pile", "fewest"), [("10d6", 3), ("7d8", 1), ("3d20", 3)])
def test_the_game_masters_minimum(pile, fewest):
    assert seated(pile, "d6", "d6", first=DIRECTOR).pick_sizes(DIRECTOR)[0] == fewest


def test_a_game_master_with_too_few_dice_rolls_them_all():
    table = play(seated("3d20", "d6", "d6", "d6", first=DIRECTOR), BeginConflict((1, DIRECTOR)))
    with pytest.raises(RuleError, match="at least 3 dice"):
        play(table, Pick(DIRECTOR, (20, 20)))


def test_picks_and_rolls_are_checked():
    table = play(seated("2d6", "d20"), BeginConflict((1, 2)))
    with pytest.raises(RuleError, match="short by d8 d6"):
        play(table, Pick(1, parse_pile("3d6 d8")))
    table = play(table, Pick(1, (6,)), Pick(2, (20,)), Reveal())
    with pytest.raises(RuleError, match="The roll is d6, not d8"):
        play(table, RollPick(1, (Polyhedral(8, 2),)))


def test_a_pile_is_counted_in_to_its_starting_sum():
    table = play(Table(), Join(), Join(), Join(game_master=True), CountIn(DIRECTOR, (20,) * 3))
    assert not table.member(DIRECTOR).counted
    assert play(table, CountIn(DIRECTOR, (20,) * 6)).member(DIRECTOR).counted
    with pytest.raises(RuleError, match="64: 4 too many"):
        play(table, CountIn(1, (20, 20, 20, 4)))


def test_only_whoever_rolled_more_dice_names_the_side_stake_and_only_afterwards():
    table = seated("3d6", "d20 d4")
    with pytest.raises(RuleError, match="Both must roll first"):
        play(table, BeginConflict((1, 2)), NameSideStake(1, "The key"))
    for theirs, seat in (("20:9", 2), ("20:9 4:1", 1)):
        with pytest.raises(RuleError, match="Only whoever rolled more dice"):
            play(rolled(table, "6:2 6:1", theirs), NameSideStake(seat, "The key"))
    named = play(rolled(table, "6:2 6:1", "20:9"), NameSideStake(1, "The key"))
    assert Swap().apply(named).events[1].retold() == "A decides the side stake: The key."


def test_each_late_player_brings_the_game_master_60_more():
    def owed(*actions):
        return play(table, *actions).member(DIRECTOR).owed

    table = play(seated("3d20", "3d20", first=DIRECTOR), Join())
    assert [owed(), owed(Join()), owed(Leave(2)), owed(ForgoTopUp())] == [60, 120, 0, 0]
    assert [owed(TopUp((20, 20))), owed(TopUp((20, 20)), TopUp((12, 8)))] == [20, 0]
    assert play(table, TopUp((12, 8))).member(DIRECTOR).pile == (20, 20, 20, 12, 8)
    with pytest.raises(RuleError, match="4 too many"):
        owed(TopUp((20, 20, 20, 4)))
    assert play(Table(), Join(game_master=True), Join()).member(DIRECTOR).owed == 0


def every_roll(pile):
    return [sorted(roll, reverse=True) for roll in product(*(range(1, s + 1) for s in pile))]


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [("d4", "d4"), ("d20", "3d4"), ("d12 d6", "d10 d8"), ("2d6 d4", "2d6"), ("3d4", "d8 2d4")],
)
def test_story_odds_equal_brute_force(mine, theirs):
    mine, theirs = parse_pile(mine), parse_pile(theirs)
    decided = [a > b for a in every_roll(mine) for b in every_roll(theirs) if a != b]
    assert story_chance(mine, theirs) == Fraction(sum(decided), len(decided))


def test_the_journeys_advice_equals_brute_force():
    mine = parse_pile("d12 d6 2d4")
    table = seated("d12 2d8 4d6 2d4", "d20 2d12 d10 2d8")
    theirs = list(likely_picks(table, 2))
    ours = Counter(map(tuple, every_roll(mine)))
    chances = []
    for pick in theirs:
        others = Counter(map(tuple, every_roll(pick))).items()
        pairs = [(a > b, m * n) for a, m in ours.items() for b, n in others if a != b]
        chances.append(Fraction(sum(n for won, n in pairs if won), sum(n for _, n in pairs)))
    assert prospect(mine, theirs).story == sum(chances) / len(chances)
    assert percent(prospect(mine, theirs).story) == "37%"


def test_story_odds_of_larger_picks_equal_icepool():
    mine, theirs = parse_pile("d12 2d8 3d6"), parse_pile("d20 d10 4d4")
    one, other = (icepool.Pool([icepool.d(sides) for sides in pile]) for pile in (mine, theirs))
    wins, losses = (one.leximax(test, other).probability(True) for test in "><")
    assert story_chance(mine, theirs) == wins / (wins + losses)


def test_a_prospect_averages_over_the_other_sides_picks():
    found = prospect((4, 4), [(4,), (4, 4), (20, 20, 20)])
    assert (found.side_stake, found.gain) == (Fraction(1, 3), 16)
    assert 3 * found.story == story_chance((4, 4), (4,)) + Fraction(1, 2) + story_chance(
        (4, 4), (20, 20, 20)
    )


@given(piles, piles)
def test_every_advised_pick_is_legal(one, other):
    table = play(seated(spell_pile(one), spell_pile(other), first=DIRECTOR), BeginConflict((0, 1)))
    for seat in (0, 1):
        for pick in (*suggested_picks(table, seat, 1 - seat), *likely_picks(table, seat)):
            assert play(table, Pick(seat, pick)).conflict.side(seat).pick == pick


@pytest.mark.parametrize("text", ["2d6 d20", "1D20, 2 d 6", " d6+d20;\td6 "])
def test_a_pile_as_people_type_it(text):
    assert parse_pile(text) == (20, 6, 6)
