from dataclasses import replace
from fractions import Fraction
from functools import cache

import icepool
import pytest

from rules.contest.actions.approaches import (
    MoveToSphere,
    SetEffect,
    SetSituation,
    UseBonus,
    UsePair,
)
from rules.contest.actions.characters import AddCharacter, SetBonus, SetScores, WriteDescriptor
from rules.contest.actions.contests import (
    BeginContest,
    EndContest,
    PassTurn,
    PlayOn,
    RollD12,
    Settle,
)
from rules.contest.actions.options import BeginGame, CapPairs, SetMode
from rules.contest.attributes import SCORES, Detail, Sphere
from rules.contest.characters import Bonus, Character, Grade, Squad
from rules.contest.odds import verdict_odds, wins_by_effect
from rules.contest.results import Result
from rules.contest.table import Mode, Table, sum_of
from rules.refusal import RuleError
from tests.games import play

HERO, FOE = 1, 9


def character(number, **scores):
    detail = next(each for each in reversed(Detail) if set(scores) <= set(SCORES[each]))
    return Character(
        number, f"No. {number}", detail, tuple(scores.get(n, 0) for n in SCORES[detail])
    )


def goons(members, grade=Grade.ORDINARY):
    return replace(character(FOE), squad=Squad(members, grade))


def contest(hero, foe, sphere=Sphere.PHYSICAL, full=True, **options):
    return play(Table(characters=(hero, foe), **options), BeginContest(HERO, FOE, sphere, full))


def rated(hero, foe, **options):
    return contest(character(HERO, Rating=hero), character(FOE, Rating=foe), **options)


def checks(table):
    return table.contest.contestant(HERO).checks, table.contest.contestant(FOE).checks


def modifier(table, number, acting=True):
    return sum_of(table.terms(table.contest.contestant(number), acting))


def test_the_first_two_worked_examples():
    table = play(rated(5, 1, dueling=True), SetEffect(HERO, 3), RollD12(7))
    assert table.result(7).total == 11
    table = play(table, Settle())
    assert (checks(table), modifier(table, FOE), table.contest.beaten) == ((0, 5), -4, FOE)
    table = play(table, PlayOn(), PassTurn(), RollD12(1))
    assert table.result(1).total == 5
    assert checks(play(table, Settle())) == (2, 5)
    assert checks(play(table, Settle(recover=True))) == (0, 3)


def test_the_third_worked_example():
    foe = replace(character(FOE, ACU=2, RES=0), bonuses=(Bonus("Theology", 4),))
    table = play(
        contest(character(HERO, INT=-2, PRE=2), foe, Sphere.SOCIAL, mode=Mode.ROMANTIC),
        UsePair(HERO, True, ("INT", "PRE")),
        UsePair(FOE, False, ("ACU", "RES")),
        UseBonus(FOE, False, "Theology"),
        RollD12(5),
    )
    assert table.sum_in_words(5) == "5 + 0 - 6 = -1"
    assert checks(play(table, Settle())) == (3, 0)


def test_one_attribute_alone_is_doubled():
    table = contest(character(HERO, STR=1, DEX=5), character(FOE))
    assert modifier(play(table, UsePair(HERO, True, ("STR",))), HERO) == 2


@pytest.mark.parametrize(
    ("grade", "members", "before", "after", "left"),
    [(Grade.ORDINARY, 6, 6, 4, 4), (Grade.TOUGH, 3, 6, 4, 2), (Grade.WEAK, 16, 6, 4, 10)],
)
def test_two_checks_cost_a_squad_two_points_once(grade, members, before, after, left):
    table = contest(character(HERO, Rating=6), goons(members, grade))
    assert modifier(table, FOE) == before
    table = play(table, RollD12(12), Settle())
    assert (modifier(table, FOE), modifier(table, FOE, acting=False)) == (after, after)
    assert play(table, EndContest()).character(FOE).squad.members == left


@pytest.mark.parametrize(
    ("scores", "acting", "resisting"),
    [
        ({"INT": 1, "PER": 2, "WIL": 3, "ACU": 4, "STR": 9}, 3, 7),
        ({"Savvy": 2, "Stubborn": -1, "Attack": 9}, 2, -1),
        ({"Mental": 4, "Social": 9}, 4, 4),
        ({"Rating": -3}, -3, -3),
    ],
)
def test_each_level_of_detail(scores, acting, resisting):
    table = contest(character(HERO, **scores), character(FOE), Sphere.MENTAL)
    assert (modifier(table, HERO), modifier(table, HERO, False)) == (acting, resisting)


def test_the_bands_and_their_checks():
    found = {total: (Result(total).verdict, Result(total).checks(1)) for total in range(-9, 25)}
    for totals, verdict, count in [
        (range(-9, 1), "spectacular failure", 3),
        (range(1, 4), "full failure", 2),
        (range(4, 7), "simple failure", 1),
        (range(7, 10), "simple success", 1),
        (range(10, 13), "full success", 2),
        (range(13, 25), "spectacular success", 3),
    ]:
        assert {found[total] for total in totals} == {(verdict, count)}
    assert [Result(total).checks(2) for total in (7, 8, 9, 10, 15, 30)] == [1, 2, 2, 3, 6, 6]


def test_a_simple_contest_is_one_roll_with_no_checks():
    table = rated(0, 9, full=False)
    assert play(table, RollD12(1), Settle()) == replace(table, contest=None)


def test_checks_that_cannot_be_recovered_stay_with_the_actor():
    table = play(rated(0, 0, dueling=True), RollD12(7), Settle(), PassTurn(), RollD12(1))
    assert checks(play(table, Settle(recover=True))) == (1, 0)
    with pytest.raises(RuleError, match="no check that may be recovered"):
        play(replace(table, dueling=False), Settle(recover=True))


def test_severe_checks_last_in_their_sphere_alone():
    table = play(rated(3, 0), SetEffect(HERO, 3), RollD12(10), Settle())
    assert checks(table) == (0, 7)
    table = play(table, EndContest())
    again = {sphere: play(table, BeginContest(FOE, HERO, sphere, True)) for sphere in Sphere}
    assert [modifier(each, FOE) for each in again.values()] == [-2, 0, 0]


def test_the_game_master_picks_the_sphere_of_a_contest_that_spanned_two():
    table = play(
        rated(0, 0), RollD12(12), Settle(), MoveToSphere(Sphere.SOCIAL), RollD12(3), Settle()
    )
    with pytest.raises(RuleError, match="picks a sphere"):
        play(table, EndContest())
    assert play(table, EndContest(sphere=Sphere.SOCIAL)).character(FOE).severe == (0, 0, 1)


def test_romantic_pairs_need_the_mode_and_keep_to_the_cap():
    cast, pair = (
        (character(HERO, STR=1, WIT=4), character(FOE)),
        UsePair(HERO, True, ("STR", "WIT")),
    )
    with pytest.raises(RuleError, match="Classical mode uses STR and DEX"):
        play(contest(*cast), pair)
    table = play(Table(characters=cast), SetMode(Mode.ROMANTIC), CapPairs(1))
    table = play(table, BeginContest(HERO, FOE, Sphere.PHYSICAL, True), pair, RollD12(2), Settle())
    assert modifier(table, HERO) == 1
    with pytest.raises(RuleError, match="already used 1 time"):
        play(table, pair)
    assert modifier(play(table, BeginGame(), pair), HERO) == 5
    with pytest.raises(RuleError, match="needs full characters"):
        play(table, AddCharacter("Sketch", Detail.SPHERES, is_player=True))


def test_descriptors_are_earned_and_bonuses_add_up():
    table = play(
        contest(character(HERO, STR=-3), character(FOE)),
        WriteDescriptor(HERO, "STR", "", "Frail"),
        SetBonus(HERO, Bonus("Revenge", 2, is_motive=True)),
        UseBonus(HERO, True, "Revenge"),
        SetSituation(HERO, True, 4),
    )
    assert (modifier(table, HERO), modifier(table, HERO, False)) == (3, 0)
    for action in (WriteDescriptor(HERO, "STR", "", "Thin"), SetScores(HERO, (0,) * 12)):
        with pytest.raises(RuleError, match="STR needs 2 points"):
            play(table, action)


@pytest.mark.parametrize("margin", range(-14, 15, 4))
def test_a_rolls_odds_equal_icepool(margin):
    totals = icepool.d12 + margin
    bands = [(-99, 0), (1, 3), (4, 6), (7, 9), (10, 12), (13, 99)]
    expected = [totals.probability("<=", b) - totals.probability("<", a) for a, b in bands]
    assert list(verdict_odds(margin).values()) == expected


@cache
def hero_wins(table):
    """By playing out every roll with the game's own actions."""
    if table.contest.beaten:
        return Fraction(table.contest.beaten == FOE)
    return sum(hero_wins(play(table, RollD12(die), Settle())) for die in range(1, 13)) / 12


@pytest.mark.parametrize(
    "table",
    [
        rated(0, 0),
        play(rated(-1, 2), SetEffect(FOE, 2)),
        play(rated(3, 1), RollD12(2), Settle(), RollD12(3), Settle()),
        contest(character(HERO, Rating=2), goons(4)),
        contest(character(HERO, Attack=3, Defend=-1), goons(2, Grade.TOUGH)),
    ],
)
def test_the_chance_to_win_equals_playing_every_roll_out(table):
    advised = wins_by_effect(table)
    for effect in (1, 3):
        exact = hero_wins(play(table, SetEffect(HERO, effect)))
        assert advised[effect] == pytest.approx(float(exact), abs=1e-11)
