"""Every phone can read the story."""


def test_a_player_reads_and_downloads_the_chronicle_without_its_secrets(serve):
    table = serve().join(1)
    table.play("choose Note the stakes\ntype The gate\nok\nchoose Begin scene\nok")
    assert "The gate" in table.tap(1, "Story", "Night 1").sent(1)
    status, text = table.ask("/chronicle", table.tokens[1])
    assert (status, "The gate" in text, "Ferryman" in text) == (200, True, False)
    assert table.ask("/chronicle")[0] == 401
