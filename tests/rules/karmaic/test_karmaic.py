from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.campaign import DIRECTOR
from rules.karmaic.actions import (
    CallFor,
    CallOff,
    ChangeEvent,
    ClearBuffs,
    Join,
    NoteBonus,
    RecordEvent,
    RemoveEvent,
    RollTrial,
    SetLevel,
    SetNegativeTarget,
    SetSign,
    Settle,
)
from rules.karmaic.gods import God, Reach, title_at
from rules.karmaic.table import KarmaicEvent, NegativeTarget, Table, Trial
from rules.karmaic.trials import decision_chances, passes, terms_of
from rules.polyhedra import Polyhedral
from rules.refusal import RuleError
from tests.games import play


def party(*levels):
    table = play(Table(), *[Join()] * len(levels))
    for seat, given in enumerate(levels, 1):
        table = play(table, *(SetLevel(seat, God(god), level) for god, level in given.items()))
    return table


def acts(table, die, enhanced=False):
    roll = (Polyhedral(10 if enhanced else 6, die),)
    return play(table, CallFor(Trial(1, God.THOUGHT, enhanced)), RollTrial(roll), Settle())


def test_titles():
    names = ["Heretic", *["Unbeliever"] * 2, *["Neutral"] * 3, *["Follower"] * 4, "Dedicated"]
    titles = [title_at(level) for level in range(11)]
    assert [each.name for each in titles] == names
    assert [each.own for each in titles] == [-2, -1, -1, 0, 0, 0, 1, 1, 1, 1, 2]
    assert [each.party for each in titles] == [-1, *[0] * 9, 1]


def test_a_party_effect_reaches_the_other_members():
    table = party({"pride": 10}, {"pride": 10}, {"pride": 0}, {})
    assert [table.effect(seat, God.PRIDE).level for seat in range(1, 5)] == [2, 2, 0, 1]


def test_honesty_alone_is_subtracted():
    assert [god for god in God if god.change(1) != 1] == [God.HONESTY]


def test_a_new_result_replaces_the_last_until_it_is_cleared():
    table, levels = party({"thought": 4}), []
    for die, enhanced in ((4, False), (5, False), (4, True), (5, True)):
        table = acts(table, die, enhanced)
        levels.append(table.effect(1, God.THOUGHT).level)
    assert levels == [1, -1, 2, -2]
    assert play(table, ClearBuffs()) == party({"thought": 4})


@pytest.mark.parametrize(
    ("level", "enhanced", "buff"), [(5, False, None), (6, False, 1), (9, True, None), (10, True, 2)]
)
def test_automatic_passes_give_the_buff(level, enhanced, buff):
    table = play(party({"thought": level}), CallFor(Trial(1, God.THOUGHT, enhanced)))
    if buff is None:
        with pytest.raises(RuleError, match="Nobody has rolled"):
            play(table, Settle())
    else:
        assert play(table, Settle()).effect(1, God.THOUGHT).buff == buff
        assert play(table, Settle(with_buff=False)).effect(1, God.THOUGHT).buff == 0


def test_ksv_follows_the_signs_and_stays_on_its_scale():
    table = party({}, {"thought": 8, "pride": 1}, dict.fromkeys(list(God)[5:], 10))
    assert [table.ksv(seat) for seat in (1, 2, 3)] == [0, 7, -20]
    assert play(table, SetSign(God.PRIDE, False)).ksv(1) == 6


@pytest.mark.parametrize(
    ("positive", "rule", "target"),
    [
        (True, "mirrored", 27),
        (False, "mirrored", 13),
        (True, "literal", 27),
        (False, "literal", -13),
    ],
)
def test_a_decisions_target_and_odds(positive, rule, target):
    table = play(party({"thought": 10}), SetNegativeTarget(NegativeTarget(rule)))
    terms = terms_of(table, Trial(1, None, positive=positive))
    assert (terms.target, terms.chance) == (target, (2 @ icepool.d20).probability("<=", target))


def test_a_sum_at_the_target_is_favourable():
    table = play(party({}), CallFor(Trial(1, None)))
    rolls = (RollTrial((Polyhedral(20, 10), Polyhedral(20, second))) for second in (10, 11))
    assert [passes(play(table, roll)) for roll in rolls] == [True, False]


@pytest.mark.parametrize("level", range(11))
def test_an_actions_odds_equal_icepool(level):
    for enhanced, die in ((False, icepool.d6), (True, icepool.d10)):
        terms = terms_of(party({"thought": level}), Trial(1, God.THOUGHT, enhanced))
        assert terms.chance == die.probability("<=", level)


def test_a_further_bonus_is_for_followers():
    note = NoteBonus(1, God.PRIDE, "Sure-footed")
    assert play(party({"pride": 6}), note).character(1).devotion(God.PRIDE).note == "Sure-footed"
    with pytest.raises(RuleError, match="Only Followers"):
        play(party({"pride": 5}), note)


@pytest.mark.parametrize("caller", [DIRECTOR, None])
def test_a_player_calls_off_only_a_roll_that_they_asked_for(caller):
    table = play(party({}), CallFor(Trial(1, None, called_by=caller)))
    with pytest.raises(RuleError, match="Only the game master"):
        play(table, CallOff(by=1))
    own = play(party({}), CallFor(Trial(1, None, called_by=1)))
    assert play(table, CallOff()) == play(own, CallOff(by=1)) == party({})


@pytest.mark.parametrize("level", range(11))
def test_what_a_level_would_do_to_a_decision_equals_brute_force(level):
    table = party({"honesty": 0, "cunning": 10, "violence": 10})
    ksv = max(12 - 26 - level, -20)
    assert table.ksv_by_level(1, God.PRIDE)[level] == ksv
    assert play(table, SetLevel(1, God.PRIDE, level)).ksv(1) == ksv
    sums = [one + other for one, other in product(range(1, 21), repeat=2)]
    assert decision_chances(table, ksv) == tuple(
        Fraction(sum(total <= target for total in sums), 400) for target in (20 + ksv, 20 - ksv)
    )


def test_an_event_is_edited_in_part_and_never_in_anothers_place():
    table = play(Table(), RecordEvent("Flood", Reach.STATIC), RecordEvent("Fire", Reach.STATIC))
    edits = ChangeEvent(1, "Fire", reach=Reach.WORLD), ChangeEvent(1, "Fire", " Great  fire ")
    table = play(table, *edits, RemoveEvent(0, "Flood"))
    assert table.events == (KarmaicEvent("Great fire", Reach.WORLD),)
    with pytest.raises(RuleError, match="just changed"):
        play(table, ChangeEvent(0, "Flood", "Drought"))
