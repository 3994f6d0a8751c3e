import pytest

from rules.dice import Pool, Role, parse_dice
from rules.refusal import RuleError
from rules.samsara.actions import characters, places, trust
from rules.samsara.table import Table
from tests.games import play, scene


def test_a_character_grows():
    table = play(
        scene(["3/2/1"], 4),
        characters.EarnDie(1, Role.BAD, " Burned  the mill "),
        characters.WriteDeed(1, 5, "Burned the mill", powers=("Fire",)),
        characters.Atone(1, 5),
        characters.RemoveDamage(1),
    )
    assert (table.pool_of(1), table.trouble) == (Pool(4, 2), 4)
    assert (table.player(1).deeds[5].text, table.player(1).deeds[5].powers) == (
        "Burned the mill",
        ("Fire",),
    )
    with pytest.raises(RuleError, match="written good deed"):
        characters.SetPool(1, Pool(0, 5)).apply(table)
    assert play(table, characters.SetPool(1, Pool(1, 4))).player(1).deeds[0].powers == ("Fire",)


def test_names_are_told_apart_and_seats_are_reused():
    table = scene(["3/2", "3/2"], 4)
    for name in ("player 2", "Director", " ", "x" * 2001):
        with pytest.raises(RuleError):
            characters.Describe(1, name, "").apply(table)
    table = play(
        table, characters.Describe(2, "Ζωή", ""), characters.Leave(1), characters.Join(None)
    )
    assert [(each.seat, each.name) for each in table.players] == [(1, "Player 1"), (2, "Ζωή")]
    assert play(table, characters.StepAway(2)).conflict == [1, 0]


def test_play_changes_a_places_pool():
    table = play(Table(), places.AddPlace("Temple"))
    steps = [
        (places.AddProblem("Temple", "Rats"), Pool(2, 3)),
        (places.AddPlaceDie("Temple", Role.BAD), Pool(2, 4)),
        (places.SolveProblem("Temple", "Rats"), Pool(3, 3)),
        (places.AddPlaceDie("Temple", Role.GOOD), Pool(4, 3)),
        (places.SetPlacePool("Temple", Pool(1, 2)), Pool(1, 2)),
    ]
    for action, pool in steps:
        table = play(table, action)
        assert table.place("Temple").pool == pool
    assert places.RollPlace("Temple", parse_dice("g6 b2 b1")).apply(table).told == (
        "Temple rolls mixed (g6 b2 b1).",
    )
    with pytest.raises(RuleError, match="whole pool"):
        places.RollPlace("Temple", parse_dice("g6 b2")).apply(table)


@pytest.fixture
def mapped():
    links = {"AB": 3, "BC": 2, "CD": 3, "AD": 1}
    return play(
        scene(["3/2", "3/2"], 4),
        *map(trust.AddContact, "ABCDE"),
        trust.AddContact("Guild", is_group=True),
        trust.SetGroup("D", "Guild"),
        *(trust.SetLink(tuple(ends), rating) for ends, rating in links.items()),
    )


def test_the_best_route_is_the_one_with_the_strongest_weakest_link(mapped):
    route = mapped.network.best_route("A", "D")
    assert (route.stops, route.rating) == (tuple("ABCD"), 2)
    assert mapped.network.best_route("A", "E") is None
    with pytest.raises(RuleError, match="at most 2"):
        trust.Introduce(1, "A", "D", 3).apply(mapped)


def test_own_trust_or_an_introductions_whichever_is_more(mapped):
    table = play(
        mapped, trust.Introduce(1, "A", "D", 2, extorted=True), trust.ChangeTrust(1, "Guild", 1)
    )
    assert (table.network.pool(1, "D"), table.network.pool(2, "D")) == (Pool(2, 1), Pool(0, 1))
    assert play(table, trust.ChangeTrust(1, "D", 2)).network.trust(1, "D") == 3
    assert play(table, trust.ChangeTrust(1, "D", -1)).network.trust(1, "D") == 1


def test_one_tally_of_paranoia_counts_with_everyone(mapped):
    table = play(mapped, trust.KeepOneTally(True), trust.ChangeParanoia("A", 1))
    assert table.network.paranoia("E") == 1


def test_betrayal_costs_all_trust_in_secret_and_leaves_the_links(mapped):
    table = play(
        mapped,
        trust.ChangeTrust(1, "Guild", 1),
        trust.ChangeTrust(1, "D", 1),
        trust.ChangeParanoia("D", 2),
    )
    assert play(table, trust.RollTrust(parse_dice("g5 g1 b5 b5"), (1, "D"))) == table
    outcome = trust.RollTrust(parse_dice("g4 g1 b5 b5"), (1, "D")).apply(table)
    network = outcome.state.network
    assert (outcome.told, network.trust(1, "D"), network.trust(1, "Guild")) == ((), 0, 1)
    assert "Betrayal" in outcome.secrets[0]
    assert network.links == table.network.links


def test_renaming_and_removing_keep_the_map_whole(mapped):
    table = play(
        mapped,
        trust.ChangeTrust(1, "Guild", 2),
        trust.RenameContact("Guild", "League"),
        trust.RenameContact("D", "Z"),
    )
    assert (table.network.trust(1, "Z"), table.network.rating("A", "Z")) == (2, 1)
    table = play(table, trust.RemoveContact("League"), trust.RemoveContact("B"))
    assert (table.network.trust(1, "Z"), table.network.best_route("A", "C").stops) == (
        0,
        tuple("AZC"),
    )
