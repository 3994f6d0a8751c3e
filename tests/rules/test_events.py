"""Events as data, the rolls that they show, and edits that carry only what changed."""

from dataclasses import replace

import pytest

from rules.campaign import NameCampaign
from rules.contest import table as d12_table
from rules.contest.actions import characters as sheets
from rules.contest.actions import contests
from rules.contest.attributes import Detail, Sphere
from rules.contest.characters import Bonus, Grade, Squad
from rules.dice import Pool, Role, parse_dice
from rules.edits import changes
from rules.events import Audience, DiceEvent, ShownDie, ShownRoll
from rules.karmaic import actions as karmaic
from rules.karmaic import table as karmaic_table
from rules.polyhedra import Polyhedral
from rules.refusal import RuleError
from rules.samsara.actions import bidding, characters, places, scenes, trust
from rules.samsara.bids import BidKind
from rules.samsara.characters import Deed
from rules.samsara.places import Condition
from rules.samsara.table import Table
from rules.unistat import table as unistat_table
from rules.unistat.actions import conflicts, members


def after(table, *actions):
    for action in actions:
        table = action.apply(table).state
    return table


def rolls(outcome):
    return [event.shown() for event in outcome.events if isinstance(event, DiceEvent)]


SAMSARA = after(
    Table(), characters.Join(Pool(2, 1)), characters.Rename(1, "Ravi"), places.AddPlace("Ford")
)
D12 = after(
    d12_table.Table(),
    sheets.AddCharacter("Ravi", Detail.SPHERES, True),
    sheets.AddCharacter("Guards", Detail.RATING, False, Squad(2)),
)
UNISTAT = after(
    unistat_table.Table(),
    *(members.Join(), members.Rename(1, "Ravi"), members.ChangePile(1, (8, 6, 6))),
    *(members.Join(), members.ChangePile(2, (4,))),
)
KARMAIC = after(karmaic_table.Table(), karmaic.Join(), karmaic.Rename(1, "Ravi"))


@pytest.mark.parametrize(
    ("sources", "marks", "source"),
    [
        (["camera"], "", "camera"),
        (["photo"], ", photo", "photo"),
        (["photo", "photo"], ", changed on a second look, photo", "photo"),
        (["photo", "corrected"], ", corrected, photo", "corrected"),
        (["camera", "typed"], ", typed", "typed"),
    ],
)
def test_a_bid_shows_its_two_dice_and_how_they_were_obtained(sources, marks, source):
    hands = [parse_dice("g6 g2 b1"), parse_dice("g6 g5 b1")][-len(sources) :]
    looks = (bidding.Roll(1, hand, each) for hand, each in zip(hands, sources, strict=True))
    table = after(SAMSARA, scenes.BeginScene(0), *looks, bidding.LockBid(1, parse_dice("g6 g5")))
    outcome = bidding.Reveal().apply(table)
    dice = ShownDie(6, 6, Role.GOOD), ShownDie(6, 5, Role.GOOD)
    assert rolls(outcome) == [ShownRoll("Ravi", 1, dice, source)]
    assert outcome.told == (f"Ravi bids g6 g5: 11, good{marks}.", "Ravi narrates.")


def test_a_hand_shows_no_dice_when_it_is_rolled():
    table = after(SAMSARA, scenes.BeginScene(0))
    one, other = (bidding.Roll(1, parse_dice(each)) for each in ("g6 g5 b1", "g1 g2 b3"))
    assert one.apply(table).events == other.apply(table).events


def test_place_and_trust_rolls_say_how_they_were_obtained():
    dice = parse_dice("g6 b2 g1 b1")
    assert places.RollPlace("Ford", dice, True).apply(SAMSARA).told == (
        "Ford rolls mixed (g6 b2 g1 b1, typed).",
    )
    [shown] = rolls(places.RollPlace("Ford", dice, source="photo").apply(SAMSARA))
    assert (shown.who, shown.total, shown.source) == ("Ford", 10, "photo")
    open_roll = trust.RollTrust(dice, secret=False, source="corrected")
    assert open_roll.apply(SAMSARA).told == ("Trust roll: Suspicious (g6 b2 g1 b1, corrected).",)
    [secret] = replace(open_roll, secret=True).apply(SAMSARA).events
    assert secret.audience is Audience.DIRECTOR


def test_the_other_games_show_their_rolls_in_the_same_terms():
    contest = after(D12, contests.BeginContest(1, 9, Sphere.PHYSICAL, True))
    [d12] = rolls(contests.RollD12(7, "photo").apply(contest))
    assert (d12, d12.total) == (ShownRoll("Ravi", 1, (ShownDie(12, 7),), "photo", -2), 5)

    picks = conflicts.Pick(1, (8, 6)), conflicts.Pick(2, (4,))
    conflict = after(UNISTAT, conflicts.BeginConflict((1, 2)), *picks, conflicts.Reveal())
    outcome = conflicts.RollPick(1, (Polyhedral(8, 2), Polyhedral(6, 5)), "photo").apply(conflict)
    [pick] = rolls(outcome)
    assert (pick.who, pick.seat, pick.source, pick.total) == ("Ravi", 1, "photo", 5)
    assert pick.dice == (ShownDie(6, 5), ShownDie(8, 2))
    assert outcome.told == ("Ravi rolls 5, 2 (photo).",)

    trial = after(KARMAIC, karmaic.CallFor(karmaic_table.Trial(1, None)))
    [decision] = rolls(karmaic.RollTrial((Polyhedral(20, 5), Polyhedral(20, 14))).apply(trial))
    assert (decision.who, decision.total, decision.source) == ("Ravi", 19, "camera")


@pytest.mark.parametrize(
    ("table", "action"),
    [
        (SAMSARA, characters.Rename(1, " Ravi ")),
        (SAMSARA, characters.Describe(1, "Ravi", "")),
        (SAMSARA, characters.ChangePool(1, ())),
        (SAMSARA, places.RenamePlace("Ford", "Ford")),
        (SAMSARA, NameCampaign(SAMSARA.name)),
        (after(SAMSARA, trust.AddContact("Guild")), trust.RenameContact("Guild", "Guild")),
        (D12, sheets.Rename(1, "Ravi")),
        (D12, sheets.SetScores(1, (0, 0, 0))),
        (UNISTAT, members.Describe(1, "Ravi", "")),
        (KARMAIC, karmaic.Rename(1, "Ravi")),
    ],
)
def test_an_edit_that_changes_nothing_tells_nothing(table, action):
    outcome = action.apply(table)
    assert (outcome.state, outcome.events) == (table, ())


def test_a_description_tells_only_what_changed():
    assert characters.Describe(1, "Ravi", "A monk").apply(SAMSARA).told == (
        "Ravi's concept: A monk",
    )
    assert members.Describe(1, "Ravi", "debts").apply(UNISTAT).told == ("Ravi is about debts.",)


def test_samsara_edits_leave_the_rest_alone():
    before = SAMSARA.player(1).pool.counts
    table = after(
        SAMSARA,
        characters.SetConcept(1, "A monk"),
        characters.Rename(1, "Asha"),
        characters.WritePower(1, 0, "", "Flies"),
        characters.WriteTrait(1, 0, "", "Rich"),
        characters.SetDeedText(1, 0, "", "Fed the poor"),
        characters.WritePower(1, 0, "", "Swims"),
        characters.WritePower(1, 0, "Flies", ""),
        characters.EarnDie(1, Role.GOOD),
        characters.ChangePool(1, changes(before, before | {Role.BAD: 3})),
        places.AddProblem("Ford", "Flood"),
        places.ChangePlacePool("Ford", ((Role.GOOD, 4),)),
        places.WriteCondition("Ford", BidKind.BAD, "", "Rain"),
        places.WriteCondition("Ford", BidKind.GOOD, "", "Rain"),
        places.WriteCondition("Ford", BidKind.GOOD, "Rain", "Sun"),
    )
    player, ford = table.player(1), table.place("Ford")
    assert (player.name, player.concept, player.pool) == ("Asha", "A monk", Pool(3, 3))
    assert player.deeds[0] == Deed(Role.GOOD, "Fed the poor", ("Swims",), ("Rich",))
    assert ford.pool == Pool(4, 3)
    assert ford.conditions == (Condition(BidKind.BAD, "Rain"), Condition(BidKind.GOOD, "Sun"))
    for stale in (
        characters.SetDeedText(1, 0, "", "Another deed"),
        characters.WritePower(1, 0, "Flies", "Soars"),
        places.WriteCondition("Ford", BidKind.GOOD, "Rain", "Fog"),
    ):
        with pytest.raises(RuleError, match="has just changed"):
            stale.apply(table)


def test_d12_and_unistat_edits_leave_the_rest_alone():
    table = after(
        D12,
        sheets.ChangeScores(1, (("Mental", 2),)),
        sheets.ChangeScores(1, (("Social", -1),)),
        sheets.ChangeSevere(1, ((Sphere.MENTAL, 1),)),
        sheets.ChangeSevere(1, ((Sphere.SOCIAL, 2),)),
        sheets.SetBonus(1, Bonus("Honour", 1, True)),
        sheets.RateBonus(1, "Honour", 3),
        sheets.ChangeSquad(9, grade=Grade.TOUGH),
        sheets.ChangeSquad(9, members=0),
    )
    ravi = table.character(1)
    assert (ravi.scores, ravi.severe) == ((0, 2, -1), (0, 1, 2))
    assert ravi.bonuses == (Bonus("Honour", 3, True),)
    assert table.character(9).squad == Squad(0, Grade.TOUGH)

    edits = members.SetAbout(1, "debts"), members.ChangeDiceCounts(1, ((8, 0), (20, 1)))
    member = after(UNISTAT, *edits, members.Rename(1, "Asha")).member(1)
    assert (member.name, member.about, member.pile) == ("Asha", "debts", (20, 6, 6))
