"""SAMSARA d12 with more than two, and the choices that are the game master's."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.contest.actions.approaches import CallForPair, SetEffect, UseBonus
from rules.contest.actions.characters import AddBonus, RemoveCharacter
from rules.contest.actions.contests import BeginContest, EndContest, PassTurn, RollD12, Settle
from rules.contest.actions.sides import BringBack, ChooseTarget, GiveUp, JoinContest, SetTurnOrder
from rules.contest.attributes import SCORES, Detail, Sphere
from rules.contest.characters import Bonus, Character, Squad
from rules.contest.table import Mode, Table
from rules.contest.targets import attack, best_targets
from rules.refusal import RuleError
from tests.games import play

KNIGHT, ARCHER, THIEF, VILLAIN, GOONS, WOLF = 1, 2, 3, 9, 10, 11
CAST = Table(
    characters=(
        Character(KNIGHT, "Knight", Detail.RATING, (5,)),
        Character(ARCHER, "Archer", Detail.RATING, (3,)),
        Character(THIEF, "Thief", Detail.RATING, (1,)),
        Character(VILLAIN, "Villain", Detail.RATING, (3,)),
        Character(GOONS, "Goons", Detail.RATING, (0,), squad=Squad(6)),
        Character(WOLF, "Wolf", Detail.RATING, (2,)),
    )
)
FIGHT = play(CAST, BeginContest(KNIGHT, VILLAIN, Sphere.PHYSICAL, True, (ARCHER, THIEF), (GOONS,)))


def turns(table, count):
    seen = []
    for _ in range(count):
        seen.append((table.contest.actor.number, table.contest.opponent.number))
        table = play(table, PassTurn())
    return seen


def holding(table, number, checks):
    changed = replace(table.contest.contestant(number), checks=checks)
    return replace(table, contest=table.contest.with_contestant(changed))


def test_turns_follow_the_game_masters_order_and_a_target_stands():
    order = SetTurnOrder((GOONS, THIEF, KNIGHT, VILLAIN, ARCHER))
    table = play(FIGHT, order, ChooseTarget(THIEF, VILLAIN), ChooseTarget(GOONS, ARCHER))
    a_round = [
        (GOONS, ARCHER),
        (THIEF, VILLAIN),
        (KNIGHT, GOONS),
        (VILLAIN, THIEF),
        (ARCHER, GOONS),
    ]
    assert turns(table, 10) == a_round * 2


def test_checks_stay_with_their_holder_whoever_they_face_or_joins():
    table = play(FIGHT, RollD12(1), Settle(), JoinContest(WOLF, GOONS), ChooseTarget(KNIGHT, WOLF))
    table = play(table, *[PassTurn()] * 4)
    assert turns(table, 2) == [(WOLF, KNIGHT), (KNIGHT, WOLF)]
    assert play(table, PassTurn()).sum_in_words(7) == "7 + 3 - 2 = 8"


def test_someone_is_out_only_when_no_opponent_is_within_reach():
    # With 2 checks the Thief cannot reach 7 against the goons, but can against the villain.
    table = play(FIGHT, PassTurn(), PassTurn(), ChooseTarget(THIEF, GOONS), RollD12(7), Settle())
    assert not table.contest.contestant(THIEF).out
    table = play(table, *[PassTurn()] * 4, RollD12(7), Settle())
    thief = table.contest.contestant(THIEF)
    assert (thief.checks, thief.out, table.contest.beaten) == (5, True, None)
    assert THIEF not in {number for turn in turns(table, 5) for number in turn}
    assert (THIEF, GOONS) in turns(play(table, BringBack(THIEF)), 5)


def test_it_ends_when_one_side_is_left_and_the_fallen_keep_severe_checks():
    table = play(holding(FIGHT, THIEF, 3), GiveUp(THIEF), GiveUp(VILLAIN))
    assert turns(table, 1) == [(KNIGHT, GOONS)]
    assert EndContest().apply(play(table, GiveUp(GOONS))).told == (
        "Contest 1 ends: Knight, Archer and Thief win.",
        "Thief keeps 1 severe physical check.",
    )


def test_a_third_side_fights_both_and_outlasts_one():
    duel = play(CAST, BeginContest(KNIGHT, VILLAIN, Sphere.PHYSICAL, True))
    table = play(duel, JoinContest(WOLF, None), GiveUp(KNIGHT))
    assert (table.contest.beaten, turns(table, 2)) == (None, [(VILLAIN, WOLF), (WOLF, VILLAIN)])


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([ChooseTarget(KNIGHT, ARCHER)], "same side"),
        ([ChooseTarget(KNIGHT, WOLF)], "not in this contest"),
        ([GiveUp(GOONS), ChooseTarget(KNIGHT, GOONS)], "Goons is out"),
        ([GiveUp(THIEF), JoinContest(THIEF, KNIGHT)], "already in"),
        ([RollD12(3), ChooseTarget(KNIGHT, GOONS)], "Settle the roll"),
        ([SetTurnOrder((KNIGHT, VILLAIN))], "just changed"),
        ([EndContest(gives_up=VILLAIN)], "goes on without Villain"),
        ([RemoveCharacter(THIEF)], "must wait"),
    ],
)
def test_what_a_party_contest_refuses(actions, reason):
    with pytest.raises(RuleError, match=reason):
        play(FIGHT, *actions)


@pytest.mark.parametrize("effect", [1, 3])
@pytest.mark.parametrize(
    "table", [FIGHT, holding(holding(FIGHT, VILLAIN, 5), GOONS, 4), holding(FIGHT, KNIGHT, 6)]
)
def test_each_targets_odds_equal_playing_every_face(table, effect):
    table = play(table, SetEffect(KNIGHT, effect))
    knight = table.contest.actor
    for target in table.contest.opponents_of(knight):
        roll = attack(table, knight, target)
        beats = roll.deals_at_least(table.endurance(target))
        aimed = play(table, ChooseTarget(KNIGHT, target.number))
        after = [play(aimed, RollD12(die), Settle()).contest for die in range(1, 13)]
        hit = [each.contestant(target.number) for each in after]
        assert (roll.succeeds, beats, roll.dealt, roll.taken) == tuple(
            Fraction(sum(faces), 12)
            for faces in (
                [each.checks > target.checks for each in hit],
                [each.out for each in hit],
                [each.checks - target.checks for each in hit],
                [each.contestant(KNIGHT).checks - knight.checks for each in after],
            )
        )


@pytest.mark.parametrize(
    ("table", "actor", "best"),
    [
        (FIGHT, KNIGHT, [GOONS]),
        (holding(FIGHT, GOONS, 3), KNIGHT, [VILLAIN, GOONS]),
        (holding(FIGHT, GOONS, 4), KNIGHT, [VILLAIN]),
        (holding(FIGHT, THIEF, 1), THIEF, [VILLAIN]),  # the goons are out of reach
        (holding(FIGHT, THIEF, 4), THIEF, []),
    ],
)
def test_the_best_target_is_the_most_dangerous_within_reach(table, actor, best):
    assert [each.number for each in best_targets(table, table.contest.contestant(actor))] == best


def sailor_in_a_storm(**options):
    scores = tuple({"STA": 1, "PER": 2}.get(name, 0) for name in SCORES[Detail.FULL])
    sailor = Character(1, "Sailor", Detail.FULL, scores, bonuses=(Bonus("Sea", 2),))
    cast = sailor, Character(9, "Storm", Detail.RATING, (4,))
    return play(Table(characters=cast, **options), BeginContest(1, 9, Sphere.PHYSICAL, True))


@pytest.mark.parametrize("mode", Mode)
def test_a_pair_that_the_game_master_calls_for_needs_no_mode_and_meets_no_cap(mode):
    table = sailor_in_a_storm(mode=mode, pair_cap=1)
    table = play(table, CallForPair(1, True, ("PER", "STA")), UseBonus(1, True, "Sea"))
    table = play(table, RollD12(6), Settle(), PassTurn())
    assert (table.sum_in_words(6), table.uses) == ("6 + 5 - 4 = 7", ())
    assert play(table, CallForPair(1, True, ("PER",))).modifiers() == (6, 4)


def test_a_motive_and_an_ability_of_one_name_are_both_kept():
    table = play(sailor_in_a_storm(), UseBonus(1, True, "Sea"), AddBonus(1, Bonus("sea", 1, True)))
    assert table.modifiers() == (2, 4)
    assert play(table, UseBonus(1, True, "sea (motive)")).modifiers() == (3, 4)
    for again in (Bonus("SEA", 3), Bonus("Sea", 3, is_motive=True)):
        with pytest.raises(RuleError, match=f"already has the {again.kind}"):
            play(table, AddBonus(1, again))
