"""The sentences of advice are true, and make sense to the seat that reads them."""

import pytest
from click.testing import CliRunner

from kiosk.cli.advise import advise
from kiosk.devices.solver import ImmediateSolver
from kiosk.games.samsara.adviser import Adviser
from rules.refusal import RuleError
from rules.samsara.actions.bidding import SitOut
from rules.samsara.actions.pushing import Push
from rules.samsara.view import private_view, public_view
from tests.games import die, play, revealed, scene

COUNSEL = Adviser(ImmediateSolver())
HANDS = "g6 g4 g2: g4 g2", "g6 g5 t1: g6 g5", "t6 t6 t5 t3: t6 t5"


def tips(table, seat, target=None):
    return COUNSEL.on_spares(public_view(table), seat, private_view(table, seat), target)


def targets(table):
    return COUNSEL.on_targets(public_view(table)).notes


def after(*moves):
    return play(revealed(scene(["3/0", "2/0/1"], 4), *HANDS), *moves)


def test_a_player_is_told_whose_pool_falls():
    table = after(Push(0, die("t3"), 2))
    assert "the Director's pool falls to 3" in tips(table, 1).notes[None]


def test_an_ally_with_no_spare_die_cannot_counter():
    table = revealed(scene(["3/0", "2/0"], 4), HANDS[0], "g6 g5: g6 g5", HANDS[2])
    notes = tips(play(table, Push(0, die("t3"), 2)), 1).notes
    assert notes[None].startswith("No ally can counter it.")


def test_the_directors_answer_to_a_detail_is_not_said_to_stand():
    table = revealed(scene(["3/0", "2/0/1"], 4), *HANDS)
    notes = tips(play(table, Push(2, die("t1"))), 0).notes
    assert (notes[6], notes[3][:18]) == ("Nothing can answer it.", "It can be answered")


def test_a_lone_die_is_not_called_the_surest():
    table = revealed(scene(["3/2"], 3), "g5 g5 g6 b1 b2: g5 g5", "t6 t5 t4: t6 t5")
    assert tips(table, 0, 1).prompt.startswith("The 4 is worth playing.")


def test_wounds_are_not_spoken_of_when_the_director_sits_out():
    table = revealed(play(scene(["3/0", "2/0/1"], 4), SitOut(0)), *HANDS[:2])
    assert tips(table, 1).notes == {6: "Nothing can answer it."}


def test_odds_that_do_not_change_are_said_to_stay():
    sixes = "g6 " * 30 + ": g6 g6"
    table = revealed(scene(["30/0", "3/0"], 3), sixes, HANDS[0], "t6 t5 t4: t6 t5")
    assert targets(table)[1] == "Player 1 has no room for another die."
    assert targets(table)[2].endswith("the party's odds next round stay at 99%.")


def test_a_party_that_is_all_leaving_has_no_odds_next_round():
    table = revealed(scene(["2/0/2"], 3), "g1 g1 t6 t5: t6 t5", "t6 t5 t4: t6 t5")
    assert targets(table)[1].endswith(
        "leaving the scene anyway. If it wounds, the pool falls to 2."
    )


def test_the_command_says_what_its_guarantee_rests_on():
    words = ["g6 g3 b1", "--director", "4", "--ally", "2/1"]
    assert "guarantee" not in CliRunner().invoke(advise, words).output
    output = CliRunner().invoke(advise, [*words, "--play-for", "party"]).output
    assert "as often as their play column says" in output
    assert "optimal" not in output


def test_a_second_pool_without_its_option_is_explained():
    words = ["g6 g3 b1", "--director", "4", "--ally", "2/1", "3/0"]
    with pytest.raises(RuleError, match="--ally before each"):
        CliRunner().invoke(advise, words, catch_exceptions=False)
