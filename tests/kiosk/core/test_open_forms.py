"""A form left open on the kiosk never puts back what a phone has changed meanwhile."""

import pytest

from rules.campaign import DIRECTOR
from rules.dice import Pool
from rules.samsara.bids import BidKind
from tests.kit import with_example

COURIER = "Players", "The Courier"
DEED = *COURIER, "Deeds", "Good: Carried"
MARKET = "Places", "Night market"
DIVER = "Players and piles", "Diver"
DUELLIST = "Characters", "Duellist"


@pytest.fixture
def meanwhile(kiosk, tmp_path):
    """Opens a form on the kiosk, lets the Director's phone edit, then saves the first form."""

    def play(game, form, on_the_phone, saving, text=None):
        with_example(game, tmp_path / "data")
        table = kiosk("\n".join(["menu", *(f"choose {label}" for label in form)]))
        phone, before = table.phone(DIRECTOR).choose("Menu", *on_the_phone), table.table
        if text is not None:
            phone.view.widget.on_entered(text)
        assert table.told, phone.words
        assert text is None or table.table != before
        return table.play(saving).table

    return play


def test_a_concept_keeps_a_new_name(meanwhile):
    table = meanwhile("samsara", (*COURIER, "Concept"), (*COURIER, "Name"), "type !\nok", "Ravi")
    assert (table.player(1).name, table.player(1).concept[-9:]) == ("Ravi", "religion!")


def test_a_pool_keeps_a_die_earned(meanwhile):
    form, earn = (*COURIER, "Change the pool"), (*COURIER, "Earn a good die")
    table = meanwhile("samsara", form, earn, "ok\nright\nok 2", "Mended the well")
    assert table.player(1).pool == Pool(4, 3)


def test_a_deed_keeps_a_new_power(meanwhile):
    form, power = (*DEED, "Write the deed"), (*DEED, "Add a power")
    deed = meanwhile("samsara", form, power, "type !\nok", "Flies").player(1).deeds[0]
    assert (deed.text[-9:], deed.powers) == ("blockade!", ("Walks unseen", "Flies"))


def test_a_place_keeps_a_die_gained(meanwhile):
    form, help_it = (*MARKET, "Change the pool"), (*MARKET, "Help")
    assert meanwhile("samsara", form, help_it, "ok\nright\nok").places[0].pool == Pool(3, 4)


def test_a_condition_keeps_another_one(meanwhile):
    form, other = (*MARKET, "Good conditions", "A festival"), (*MARKET, "Bad conditions", "A raid")
    market = meanwhile("samsara", form, other, "type !\nok", "A fire").places[0]
    assert market.conditions_for(BidKind.GOOD)[0] == "A festival!"
    assert market.conditions_for(BidKind.BAD) == ["A power cut", "A fire"]


def test_what_someone_is_about_keeps_a_new_name(meanwhile):
    diver = meanwhile("unistat", (*DIVER, "About"), (*DIVER, "Name"), "type !\nok", "Ash").member(1)
    assert (diver.name, diver.about[-1]) == ("Ash", "!")


def test_a_pile_keeps_another_size_of_die(meanwhile):
    form = *DIVER, "Change the pile"
    one_more_d20 = *form, "right", *["ok"] * 6
    table = meanwhile("unistat", form, one_more_d20, "ok 5\nleft\nok")
    assert table.member(1).pile == (20, 12, 8, 8, 6, 6, 6, 6, 4)


def test_scores_keep_another_score(meanwhile):
    form = *DUELLIST, "STR"
    stronger = *form, "right", *["ok"] * 4
    assert meanwhile("contest", form, stronger, "ok\nright\nok 3").character(1).scores[:2] == (2, 3)


def test_severe_checks_keep_another_sphere(meanwhile):
    form = *DUELLIST, "Severe checks"
    physical = *form, "right", *["ok"] * 3
    assert meanwhile("contest", form, physical, "ok 2\nright\nok").character(1).severe == (1, 0, 1)


def test_a_squad_keeps_its_new_grade(meanwhile):
    guards = "Characters", "Guards"
    table = meanwhile("contest", (*guards, "Goons"), (*guards, "Grade"), "right\nok")
    assert table.characters[-1].squad.grade == "tough"


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        ("samsara", COURIER),
        ("contest", DUELLIST),
        ("unistat", DIVER),
        ("karmaic", ("The party", "Monk")),
    ],
)
def test_a_name_saved_as_it_was_opened_keeps_a_newer_name(meanwhile, game, sheet):
    table = meanwhile(game, (*sheet, "Name"), (*sheet, "Name"), "ok", "Ravi")
    assert "name='Ravi'" in repr(table)


def test_a_form_that_changes_nothing_asks_for_no_approval(kiosk, tmp_path):
    with_example("samsara", tmp_path / "data")
    table = kiosk()
    table.phone(1).choose("Sheet", "Change the pool", "ok", "ok", "ok")
    assert (table.viewer.campaign.requests.waiting, table.told) == ([], [])


def test_undo_does_nothing_if_someone_has_acted_since_it_was_offered(kiosk, tmp_path):
    with_example("samsara", tmp_path / "data")
    table = kiosk()
    table.phone(1).choose("Sheet", "Sit out")
    table.play("menu\nchoose Undo\nexpect The Courier sits out")
    table.phone(2).choose("Sheet", "Sit out")
    table.play("choose Undo it\nexpect acted since")
    assert [player.away for player in table.table.players] == [True, True]
