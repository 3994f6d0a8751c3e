"""SAMSARA d12, on the kiosk and on phones."""

import shutil

from kiosk.games.contest.facts import need_in_words
from kiosk.games.registry import GAMES
from kiosk.pages.recap import recap
from kiosk.storage.story import nights_of
from rules.contest.characters import Bonus
from tests.paths import FIXTURES, JOURNEYS
from vision.reading import Problem

DUEL = "choose A full contest\nchoose Duellist\nchoose Captain\nchoose Physical\n"
PARTY = "choose A party\nchoose Captain\nchoose Guards\nchoose These\nchoose Physical\n"


def labels(phone):
    return [choice.label for choice in phone.view.choices]


def test_a_repeated_exchange_is_the_throw_and_one_press(playing):
    table = playing("contest", DUEL + "roll d12:5\nok\nroll d12:11\nok\nroll d12:6\nok")
    assert [each.checks for each in table.table.contest.contestants] == [1, 2]


def test_a_player_who_gives_up_leaves_the_sphere_to_the_game_master(playing):
    spanned = "roll d12:1\nok\nchoose Change the sphere\nchoose Social\nroll d12:12\nok"
    table = playing("contest", DUEL + spanned)
    player = table.phone(1).choose("Give up", "Duellist gives up")
    assert (labels(player), table.page) == ([], "contest-beaten")
    table.phone(0).choose("End the contest", "Social")
    assert table.told[-2:] == [
        "Contest 1 ends: Captain wins.",
        "Duellist keeps 1 severe social check.",
    ]


def test_the_code_guards_the_sphere_and_a_called_pair_at_the_kiosk(playing):
    table = playing("contest", "menu\nchoose Game master's code\nchoose Set\nleft 8\nback\n" + DUEL)
    table.play("choose How Duellist\nchoose Attributes\nchoose The game master calls")
    assert table.page == "code"
    table.play("back 3\nroll d12:1\nok\nchoose Change the sphere\nchoose Social\nroll d12:12\nok")
    assert table.play("choose Give up\nchoose Duellist").page == "code"


def test_players_choose_targets_and_join_from_their_phones(playing):
    table = playing("contest", PARTY.replace("choose These", "choose Pilgrim\nchoose These"))
    pilgrim = table.phone(2).choose("Sheet", "Join the contest", "With Duellist")
    pilgrim.choose("Target", "Guards")
    table.play("choose Captain acts\nchoose Guards acts\nchoose Pilgrim acts")
    assert "Your turn" in pilgrim.words and "against Guards" in pilgrim.words
    assert "The game master calls for…" not in labels(pilgrim.choose("How Pilgrim", "Attributes"))


def test_a_waiting_player_does_not_disturb_a_die_that_is_being_checked(playing):
    table = playing("contest", PARTY)
    table.see(table.rig.reading("d12:9", Problem.VALUE))
    table.phone(2).choose("Target", "Guards")
    assert table.page == "check-roll"


def test_someone_joins_a_contest_that_the_first_release_stored(kiosk, tmp_path):
    shutil.copytree(FIXTURES / "contest-1", tmp_path / "data")
    table = kiosk("ok\nchoose Someone joins\nchoose Pilgrim\nchoose With Duellist")
    assert [(each.number, each.checks) for each in table.table.contest.contestants] == [
        (1, 0),
        (13, 4),
        (2, 0),
    ]
    assert kiosk().table == table.table


def test_dropping_out_of_a_fight_that_goes_on_is_announced_and_recapped(kiosk):
    table = kiosk(f"campaign {GAMES.example('contest').with_name('party-fight.toml')}")
    table.play("choose A party\nchoose Villain\nchoose Goons\nchoose These\nchoose Physical")
    table.play("roll d12:12\nok\n" * 3 + "roll d12:1\nok")
    assert table.page == "contest-roll"
    assert table.viewer.screen().notice == "Villain takes 3 checks. Villain is beaten."

    table.play("roll d12:7\nok\n" * 2)
    (night,) = nights_of(table.viewer.campaign.journal.history())
    assert "Villain is beaten." in [each.label for each in recap(table.viewer, night).choices]


def test_giving_up_in_a_party_does_not_claim_to_end_the_contest(playing):
    words = playing("contest", PARTY).phone(1).choose("Give up").words
    assert "It goes on while two sides are left" in words and "End the contest" not in words


def test_a_real_d12_resolves_a_contest(dicecup, photos):
    status, transcript, error = dicecup("run", "--script", JOURNEYS / "real-d12.txt")
    assert (status, error) == (0, "")
    assert transcript.splitlines()[-2:] == [
        "Player 1 rolls 11: 11 + 0 - 0 = 11, a full success.",
        "Contest 1 ends.",
    ]


def test_a_character_is_made_with_the_buttons(kiosk):
    table = kiosk(
        "choose Play another\nchoose SAMSARA d12\nok\nchoose Simplified\nok\nright 2\nok\nleft\nok"
    )
    table.play("choose Abilities\nchoose Add a motive\ntype Glory\nok\nright\nok\nexpect motive +2")
    (who,) = table.table.characters
    assert (who.scores[:2], who.bonuses) == ((2, -1), (Bonus("Glory", 2, is_motive=True),))


def test_a_doubtful_or_wrong_die_waits_and_a_correction_is_told(playing):
    table = playing("contest", DUEL + "roll d20:7\nexpect d12 expected; d20 seen")
    table.see(table.rig.reading("d12:9", Problem.VALUE))
    assert (table.page, table.table.contest.die) == ("check-roll", None)
    table.play("choose d12:6\nchoose Correct the die\nchoose d12:8")
    assert [line.partition(":")[0] for line in table.told[-2:]] == [
        "Duellist rolls 6 (corrected)",
        "Duellist rolls 8 (corrected)",
    ]


def test_the_effect_advice_names_its_assumptions(playing):
    table = playing("contest", DUEL + "ok\nexpect Captain at Effect 1, and nobody recovers")
    choices = table.viewer.screen().view.choices
    chances = [int(each.detail.strip("wins %")) for each in choices]
    assert [chances[i] for i, each in enumerate(choices) if each.starred] == [max(chances)]


def test_a_romantic_pair_from_a_phone_waits_for_the_game_master(playing):
    table = playing("contest", DUEL)
    table.phone(1).choose("How Duellist acts", "Attributes", "Dexterity", "Wit")
    table.play("roll d12:3\nexpect Wait to roll")
    assert (table.table.contest.actor.acting.pair, table.table.contest.die) == ((), None)
    table.phone(0).choose("Approvals", "Approve")
    table.play("expect DEX +2, WIT +2")
    assert table.phone(2).view.choices == ()


def test_no_roll_is_said_to_need_more_than_a_d12_can_show():
    assert "12+" in need_in_words(-5) and "+" not in need_in_words(-6)
