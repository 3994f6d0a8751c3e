"""The story as a table would read it, and the nights into which it falls."""

import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from kiosk.games.registry import GAMES
from kiosk.storage import chronicle
from kiosk.storage.folder import DataFolder
from kiosk.storage.nights import Moment, system_clock
from rules.dice import Pool, Role, parse_dice
from rules.samsara.actions import bidding, characters, places, pushing, scenes, trust
from tests.paths import FIXTURES

FRIDAY = datetime(2026, 3, 6, 19, 30, tzinfo=UTC)
WEEK = timedelta(days=7)
SET_UP = characters.Join(Pool(2, 1)), characters.Rename(1, "Ravi"), places.AddPlace("Ford")


def to_the_reveal(mine, trouble):
    hands = {1: parse_dice(mine), 0: parse_dice(trouble)}
    for seat, dice in hands.items():
        yield from (bidding.Roll(seat, dice), bidding.LockBid(seat, dice[:2]))
    yield bidding.Reveal()


def story_of(journal, secrets=False):
    told = chronicle.markdown(journal, secrets).partition("## The story so far")[2]
    return [line for line in told.splitlines() if line]


@pytest.fixture
def play(tmp_path):
    """Each argument is an action, a moment to set the clock to, "undo" or "restart"."""

    def play(*steps, secrets=False):
        now = Moment(FRIDAY)
        folder = DataFolder(tmp_path, GAMES, lambda: now)
        journal = folder.campaigns.open(number := folder.campaigns.add())
        for step in steps:
            if isinstance(step, Moment):
                now = step
            elif step == "restart":
                journal.close()
                journal = folder.campaigns.open(number)
            elif step == "undo":
                journal.undo(journal.undoable().seq)
            else:
                journal.record(step)
        with closing(journal):
            return story_of(journal, secrets)

    return play


def test_the_story_has_nights_scenes_and_one_line_a_round_and_no_bookkeeping(play):
    steps = (
        *SET_UP,
        scenes.BeginScene(3),
        *(scenes.NoteStakes("The frod"), scenes.NoteStakes("The *ford*")),
        *to_the_reveal("g6 g5 b1", "t4 t3 t2"),
        *(pushing.TakeDamage(1), scenes.EndRound()),
        *(*to_the_reveal("g1 g1 b1 t1", "t6 t6"), scenes.VoidRound()),
        *(characters.EarnDie(1, Role.BAD, "A slip"), "undo", scenes.SwitchAdvice(False)),
        *(Moment(FRIDAY + WEEK), "restart"),
        *(*to_the_reveal("g2 g1 b1 t1", "t6 t5"), scenes.EndRound()),
        characters.EarnDie(1, Role.GOOD, "Held the ford"),
        scenes.EndScene(),
        *(places.AddProblem("Ford", "Flood"), trust.RollTrust(parse_dice("g6 g5"))),
    )
    public = play(*steps)
    assert public == [
        "### Night 1: Friday 6 March 2026",
        "#### Scene 1",
        "- The Director has 3 trouble dice.",
        r"- Stakes: The \*ford\*",
        "- **Round 1.** Ravi narrates (11, good). Ravi takes a trouble die as damage.",
        "### Night 2: Friday 13 March 2026",
        "#### Scene 1, continued",
        "- **Round 2.** Director narrates (11).",
        "- Ravi earns a good die: Held the ford",
        "#### Afterwards",
        "- Ford has a problem: Flood (2 good, 3 bad).",
    ]
    assert [line for line in play(*steps, secrets=True) if line not in public] == [
        "- Secret: Ravi kept b1. Director kept t2.",
        "- Secret: Ravi kept b1 t1.",
        "- Secret: Trust roll: Trusted.",
    ]


def test_a_round_in_progress_tells_who_has_rolled_and_no_dice(play):
    story = play(*SET_UP, scenes.BeginScene(2), *[*to_the_reveal("g6 g5 b1", "t4 t3")][:-1])
    assert story[-1] == "- **In progress.** Ravi rolls. Director rolls."


def unset(later):
    return Moment(FRIDAY + later, is_set=False)


HOUR, FIRST = timedelta(hours=1), "Night 1: Friday 6 March 2026"
MID_ROUND = scenes.BeginScene(0), bidding.Roll(1, parse_dice("g1 g2 b3"))


@pytest.mark.parametrize(
    ("before", "between", "headings"),
    [
        ([], [Moment(FRIDAY + 5 * HOUR)], [FIRST]),
        ([], [Moment(FRIDAY + HOUR), "restart"], [FIRST]),
        ([], [Moment(FRIDAY + WEEK)], [FIRST, "Night 2: Friday 13 March 2026"]),
        ([], [Moment(FRIDAY - WEEK)], [FIRST]),
        ([], [Moment(FRIDAY - WEEK), "restart"], [FIRST, "Night 2"]),
        ([Moment(datetime(1970, 1, 1, tzinfo=UTC))], [], ["Night 1"]),
        ([unset(-WEEK)], [Moment(FRIDAY)], [FIRST]),
        ([unset(HOUR)], [unset(HOUR), "restart"], ["Night 1", "Night 2"]),
        ([unset(HOUR)], [unset(WEEK)], ["Night 1", "Night 2"]),
        ([unset(HOUR)], [*MID_ROUND, "restart"], ["Night 1"]),
    ],
    ids=[
        "past midnight",
        "a power cut",
        "left on for a week",
        "put back in play",
        "put back between nights",
        "1970",
        "set in play",
        "never set",
        "never set and left on",
        "never set and cut in mid-round",
    ],
)
def test_nights_and_their_dates_whatever_the_clock_does(play, before, between, headings):
    first, second = (places.AddProblem("Ford", each) for each in ("First", "Second"))
    story = play(*before, *SET_UP, first, *between, second)
    assert [line[4:] for line in story if line.startswith("### ")] == headings
    assert [line.split()[5] for line in story if "problem" in line] == ["First", "Second"]


@pytest.mark.parametrize(
    ("files", "is_set"),
    [
        ([], True),
        (["run/systemd/timesync/other"], False),
        (["run/systemd/timesync/synchronized"], True),
        (["run/systemd/timesync/other", "dev/rtc0"], True),
    ],
)
def test_the_clock_is_unset_while_systemd_waits_for_the_time(tmp_path, files, is_set):
    for file in (tmp_path / name for name in files):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    assert system_clock(tmp_path).is_set is is_set


@pytest.mark.parametrize(
    ("game", "first_night"),
    [
        (
            "contest",
            [
                "#### Contest 1",
                "- Duellist against Captain: full, and physical.",
                "- Duellist has a full success (11). Captain takes 5 checks. Captain is beaten.",
                "- Duellist has a simple failure (5). Captain recovers 2 checks.",
                "- Captain gives up.",
                "- Duellist wins.",
                "- Captain keeps 1 severe physical check.",
                "#### Contest 2",
            ],
        ),
        (
            "unistat",
            [
                "#### Conflict 1",
                "- Diver and Game master disagree.",
                "- Diver rolls 5, 4, 3, 2, 2, 1. Game master rolls 8, 5, 3, 2. "
                "Game master decides the story. Diver decides the side stake.",
            ],
        ),
        (
            "karmaic",
            [
                "- Monk takes an enhanced action with Thought. "
                "The result: success, and +2 from Thought.",
                "- Monk takes a basic action with Kindness. "
                "The result: success, and +1 from Kindness.",
                "- Outlaw takes a decision on a positive issue. The result: dire.",
                "- A Social event: Event 1",
            ],
        ),
    ],
)
def test_the_other_games_have_a_line_for_each_roll(game, first_night, tmp_path):
    folder = DataFolder(shutil.copytree(FIXTURES / "format-2" / game, tmp_path / "data"), GAMES)
    with closing(folder.campaigns.open(1, read_only=True)) as journal:
        story = story_of(journal)
    assert story[1 : len(first_night) + 1] == first_night
    if game == "contest":  # its last die was read as 4, then corrected to 9
        assert story[-1] == "- **In progress.** Duellist has a full success (12)."


def test_history_goes_back_a_page_at_a_time(kiosk, monkeypatch):
    monkeypatch.setattr("kiosk.pages.history._HISTORY_ENTRIES", 2)
    table = kiosk()
    for number in range(5):
        table.viewer.do(scenes.NoteStakes(str(number)))
    table.play("menu\nchoose History\nexpect Stakes: 3\nchoose Earlier\nexpect Stakes: 2")
    assert "Stakes: 3" not in table.words
    assert "Earlier" not in table.play("choose Earlier\nexpect Stakes: 0").words


def test_stakes_noted_on_a_later_night_head_that_nights_part_of_the_scene(play):
    a_round = *to_the_reveal("g6 g5 b1", "t4 t3"), scenes.EndRound()
    first_night = *SET_UP, scenes.NoteStakes("The ford"), scenes.BeginScene(2), *a_round
    story = play(*first_night, Moment(FRIDAY + WEEK), *a_round, scenes.NoteStakes("The keep"))
    assert story[1:3] == ["#### Scene 1", "- Stakes: The ford"]
    assert story[-3:-1] == ["#### Scene 1, continued", "- Stakes: The keep"]
