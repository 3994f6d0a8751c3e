"""Karmaic Influences, on the kiosk and on phones."""

THOUGHT = ("A karmaic action", "Thought", "Basic")


def labels(phone):
    return [choice.label for choice in phone.view.choices]


def test_a_players_phone_calls_off_only_its_own_roll(playing):
    table = playing("karmaic", "choose Monk\n" + "".join(f"choose {each}\n" for each in THOUGHT))
    monk, master = table.phone(1), table.phone(0)
    assert "Call it off" not in labels(monk)
    master.choose("Call it off", "Monk", *THOUGHT)
    assert "Call it off" not in labels(monk) and "The game master calls for this" in monk.words
    master.choose("Call it off")
    monk.choose(*THOUGHT, "Call it off")
    assert table.table.trial is None


def test_the_buffs_page_stays_open_through_a_roll(playing):
    table = playing("karmaic", "choose Buffs in force\nexpect Monk: AC +1")
    table.phone(1).choose(*THOUGHT)
    table.play("roll d6:2\nchoose Take the buff\nexpect Monk: Int +1*, AC +1")


def test_a_damaged_code_is_the_game_masters(playing, dicecup, tmp_path):
    table, data = playing("karmaic"), tmp_path / "data"
    (data / "director-code").write_text("left ok ok peek")
    assert "needs the game master's code" in dicecup("campaigns", "export", "--data", data)[2]
    (data / "director-code").write_text("sideways")
    table.play("menu\nchoose Clear every buff")
    assert "The game master's code is damaged" in table.words


def test_karmaic_odds_come_before_the_roll_on_the_kiosk_and_the_phone(playing):
    table = playing("karmaic")
    assert "favourable 14%" in table.phone(2).choose("A karmaic decision").words
    table.phone(2).choose("A positive issue")
    table.play("expect for 11 or under\nexpect KSV -9 | Favourable 14% | Dire 86%")
    assert table.phone(1).tap(9).name == "STALE"
