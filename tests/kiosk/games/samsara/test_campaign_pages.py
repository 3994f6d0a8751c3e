from rules.dice import Pool
from tests.kit import FIRST_HAND, TWO_PLAYERS, pixels

PLAYER = TWO_PLAYERS + "menu\nchoose Players\nchoose Player 1\n"
MAP = "menu\nchoose Director's secrets\npeek\nchoose Trust map\n"


def test_a_character_by_buttons_alone(kiosk):
    table = kiosk(
        PLAYER + "choose Earn a bad die\nok\nchoose Deeds\nleft\nok\nchoose Add a power\nok\n"
        "choose Write the deed"
    )
    table.play("choose L\nchoose i\nchoose Alphabet\nok\nchoose é\nchoose Done\nchoose Atone")
    deed = table.table.player(1).deeds[-1]
    assert (deed.role, deed.text, deed.powers, table.table.pool_of(1)) == (
        "good",
        "Lié",
        ("Power",),
        Pool(4, 2),
    )


def test_damage_goes_only_with_the_directors_approval(kiosk):
    table = kiosk(PLAYER + "choose Change the pool\nok 2\nright\nok\nchoose Remove one damage\nok")
    assert table.table.pool_of(1) == Pool(3, 2, 1)
    assert table.play("choose Remove one damage\nchoose Approved").table.pool_of(1) == Pool(3, 2)


def test_sitting_out_leaving_and_coming_back_by_undo(kiosk):
    table = kiosk(PLAYER + "choose Sit out")
    assert table.table.conflict == [2, 0]
    assert table.play("choose Leave\nchoose Leave").page == "players"
    assert len(table.play("menu\nchoose Undo\nchoose Undo it").table.players) == 2


def test_names_in_other_scripts_are_drawn_letter_by_letter(kiosk):
    names = ["Zoë", "Zoé", "Ζωή", "Ζώη", "Зоя", "Зоя Б", "Зоя Ж", "🎲 <b>"]
    table = kiosk(PLAYER)
    pictures = {
        pixels(
            table.play(
                f"choose Name\nchoose Clear\ntype {name}\nchoose Done\nwait 7"
            ).viewer.screen()
        )
        for name in names
    }
    assert len(pictures) == len(names)


def test_a_place_from_its_naming_to_a_condition(kiosk):
    table = kiosk(
        "menu\nchoose Places\nchoose Add a place\nok\nchoose Place 1\nchoose Add a problem\nok"
    )
    table.play(
        "choose Mixed conditions\nok\ntype Rain\nok\nback\nchoose Change the pool\nleft\n"
        "ok 2\nexpect Good: unavailable"
    )
    table.play(
        "choose Roll\nroll g6 b1 b1\nexpect 4 expected, 3 seen\nroll g6 b1 b1 b2\n"
        "expect A mixed result\nchoose Rain"
    )
    assert table.told[-2:] == ["Place 1 rolls mixed (g6 b2 b1 b1).", "At Place 1: Rain"]
    assert table.play("choose Solve").table.places[0].pool == Pool(2, 2)


def test_quick_rolls_need_nothing_saved_and_leave_a_live_hand_alone(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND)
    hand = table.table.hand_of(1)
    table.play("menu\nchoose Places\nchoose Quick roll\nroll g6 g5 b1\nexpect A good result")
    table.play(
        MAP + "choose Quick secret roll\nchoose Enter by hand\nchoose Add\nchoose g2\n"
        "choose Done\nexpect Suspicious"
    )
    assert table.told[-1] == "A place rolls good (g6 g5 b1)."
    assert table.table.hand_of(1) == hand


def test_an_extorted_introduction_and_an_open_roll(kiosk):
    table = kiosk(
        TWO_PLAYERS
        + MAP
        + "choose Add a contact\nok\n" * 2
        + "choose Contact 2\nchoose Links\nok 3\nback"
    )
    table.play(
        "choose Player 1\nchoose An introduction\nexpect Contact 1 → Contact 2\nok\n"
        "choose Extorted: lends 2"
    )
    assert table.table.network.pool(1, "Contact 2") == Pool(2, 1)
    table.play("choose Roll in the open\nrelease\nroll g6 g5 b1\nexpect Trusted")
    assert table.told[-1] == "Trust roll for Player 1 with Contact 2: Trusted (g6 g5 b1)."


def test_several_campaigns_each_resume(kiosk):
    table = kiosk(TWO_PLAYERS + FIRST_HAND)
    first = table.table
    table.play("menu\nchoose Campaigns\nchoose New campaign\nexpect Set up the table")
    again = kiosk("expect Campaign 2\nmenu\nchoose Campaigns\nchoose Campaign 1")
    assert again.table == first
    again.play("menu\nchoose Campaigns\nchoose Save its chronicle")
    assert "Player 1 rolls" in (again.folder.path / "chronicle-1.md").read_text()
