"""Between contests, and choosing the sides of the next one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.contest import characters
from kiosk.pages.campaigns import another_game
from kiosk.ui.faces import Face
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.contest.actions.contests import BeginContest
from rules.contest.attributes import Sphere
from rules.contest.characters import Character
from rules.contest.events.contests import in_a_list
from rules.contest.table import Table
from rules.refusal import require
from vision.kinds import Kind


def _available(viewer: Viewer[Table]) -> list[Character]:
    require(viewer.table.contest is None, "A contest is under way.")
    return [who for who in viewer.table.characters if who.can_contest]


def _which_sphere(
    viewer: Viewer[Table], title: str, sides: str, begin: Callable[[Sphere], BeginContest]
) -> View:
    require(viewer.table.contest is None, "A contest is under way.")
    spheres = (Choice(each.title(), acts.begins(viewer, begin(each))) for each in Sphere)
    return listing("contest-sphere", title, spheres, f"{sides}. Which sphere?")


def _choose_two(viewer: Viewer[Table], full: bool, *chosen: int) -> View:
    names = [viewer.table.character(number).name for number in chosen]
    title = f"A {'full' if full else 'simple'} contest"
    if len(chosen) == 2:
        begin = partial(BeginContest, chosen[0], chosen[1], full=full)
        return _which_sphere(viewer, title, " against ".join(names), begin)
    sides = (
        Choice(
            who.name,
            acts.opens(viewer, _choose_two, full, *chosen, who.number),
            detail=characters.summary(who),
            seat=who.seat,
        )
        for who in _available(viewer)
        if who.number not in chosen
    )
    prompt = f"Who or what resists {names[0]}?" if chosen else "Who acts first?"
    return listing("contest-sides", title, sides, prompt)


@dataclass
class _Lineup:
    """The page on which each character is put with the party, against it, or left out."""

    viewer: Viewer[Table]
    party: list[int]
    foes: list[int] = field(default_factory=list)

    def __call__(self) -> View:
        cast = sorted(_available(self.viewer), key=lambda who: who.is_player)
        choices = [
            Choice(
                who.name,
                partial(self._move, who),
                detail=self._place_of(who.number),
                verb="Switch",
                seat=who.seat,
            )
            for who in cast
        ]
        prompt = f"Whom does the party face? So far: {self._names(self.foes) or 'nobody'}."
        ready = Choice("These are the sides", self._go_on)
        return listing("lineup", "A party contest", [*choices, ready], prompt)

    def _place_of(self, number: int) -> str:
        if number in self.party:
            return "with the party"
        return "against the party" if number in self.foes else "not in it"

    def _move(self, who: Character) -> None:
        """A foe becomes a friend, a friend stays out, and whoever was out becomes a foe."""
        if who.number in self.foes:
            self.foes.remove(who.number)
            self.party.append(who.number)
        elif who.number in self.party:
            self.party.remove(who.number)
        else:
            self.foes.append(who.number)

    def _names(self, numbers: list[int]) -> str:
        return in_a_list([self.viewer.table.character(number).name for number in numbers])

    def _go_on(self) -> None:
        require(self.party and self.foes, "Each side needs someone.")
        (actor, *allies), (opponent, *foes) = self.party, self.foes

        def begin(sphere: Sphere) -> BeginContest:
            return BeginContest(actor, opponent, sphere, True, tuple(allies), tuple(foes))

        sides = f"{self._names(self.party)} against {self._names(self.foes)}"
        acts.opens(self.viewer, _which_sphere, "A party contest", sides, begin)()


def _open_lineup(viewer: Viewer[Table]) -> None:
    players = [who.number for who in _available(viewer) if who.is_player]
    viewer.navigator.open(_Lineup(viewer, players))


def between_contests(viewer: Viewer[Table]) -> View:
    table = viewer.table
    if len(table.characters) < 2:
        return View(
            "contest-welcome",
            table.name,
            "SAMSARA d12",
            "A contest needs two sides: add players, and what they are up against.",
            dice=(Face(Kind.D12, 12),),
            choices=(*characters.adding(viewer), *another_game(viewer)),
        )
    choices = [
        Choice(
            "A full contest",
            acts.opens(viewer, _choose_two, True),
            note="One against one, until one gives up or cannot reach 7.",
        ),
        Choice(
            "A simple contest",
            acts.opens(viewer, _choose_two, False),
            note="One roll, and no checks.",
        ),
    ]
    if len(table.characters) > 2:
        note = "A full contest, with any number on each side."
        choices.append(Choice("A party contest", partial(_open_lineup, viewer), note=note))
    cast = acts.opens(viewer, characters.cast)
    choices.append(Choice("Characters", cast, detail=str(len(table.characters))))
    return View(
        "between-contests",
        table.name,
        "Between contests",
        choices=tuple(choices),
        topic=table.contests,
    )
