"""A history retold by night and scene. Each event says what part it plays, so no game is named."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from kiosk.storage.history import Entry, OldHeading, OldLine, OldSecret
from rules.events import Audience, Event, Part, Weight

_FIRST_LIKELY_YEAR = 2024  # an earlier date comes from a clock that was never set


@dataclass(frozen=True)
class Line:
    """One line of the story. A round's may have a label, such as "Round 2"."""

    text: str
    part: Part
    label: str = ""
    secret: bool = False
    weight: Weight = Weight.USUAL


@dataclass
class Scene:
    """A scene, contest or conflict or, with no title, what happened outside one."""

    title: str = ""
    is_new: bool = False  # it began on this night
    lines: list[Line] = field(default_factory=list)


@dataclass
class Night:
    """One night of play. `stored` is the journal's count, in which 0 is all of format 1."""

    stored: int
    day: date | None
    scenes: list[Scene]

    @property
    def date_in_words(self) -> str:
        return f"{self.day:%A} {self.day.day} {self.day:%B %Y}" if self.day else ""


def _line(event: Event) -> Line:
    return Line(
        event.retold(), event.part, "", event.audience is not Audience.EVERYONE, event.weight
    )


def _joined(sentences: Iterable[str]) -> str:
    """One that would be repeated is counted instead."""
    counted = ((text, len(list(repeats))) for text, repeats in groupby(sentences))
    return " ".join(f"{text.rstrip('.')} ({n} times)." if n > 1 else text for text, n in counted)


class _Latest:
    """Lines in order, where a later event replaces an earlier one on its topic."""

    def __init__(self) -> None:
        self._lines: dict[object, Line] = {}

    def add(self, event: Event) -> None:
        topic = event.topic()
        self._lines[object() if topic is None else (type(event), topic)] = _line(event)

    def take_only(self, *parts: Part) -> list[Line]:
        keys = [key for key, line in self._lines.items() if line.part in parts]
        return [line for line in map(self._lines.pop, keys) if line.text]

    def take(self) -> list[Line]:
        lines, self._lines = self._lines.values(), {}
        return [line for line in lines if line.text]


class _Teller:
    """Follows the events. A scene or a round may go on from one night into the next."""

    def __init__(self) -> None:
        self._scenes, self._open_title = [Scene()], ""
        self._since_last_round, self._round = _Latest(), _Latest()
        self._for_next_scene = _Latest()
        self._play_has_begun = False

    def hear(self, entry: Entry) -> None:
        for event in entry.events:
            if isinstance(event, OldHeading) and entry.undone:
                event = OldLine(event.text)
            if isinstance(event, OldLine | OldSecret):
                self._play_has_begun = True
                self._since_last_round.add(
                    type(event)(f"(undone) {event.text}") if entry.undone else event
                )
            elif not entry.undone:
                self._follow(event)
        # Not before, since what a scene leaves behind may follow its end in the same entry.
        if not entry.undone and any(event.part is Part.CLOSES_SCENE for event in entry.events):
            self._begin_scene("")

    def end_night(self, is_last: bool) -> list[Scene]:
        if is_last:
            self._end_round("In progress")
            self._scenes[-1].lines += self._for_next_scene.take()
        self._scenes[-1].lines += self._since_last_round.take()
        scenes = [scene for scene in self._scenes if scene.lines or scene.is_new]
        self._scenes = [Scene(f"{self._open_title}, continued" if self._open_title else "")]
        return scenes

    def _follow(self, event: Event) -> None:
        match event.part:
            case Part.OPENS_SCENE:
                self._play_has_begun = True
                self._begin_scene(event.heading())
                self._since_last_round, self._for_next_scene = self._for_next_scene, _Latest()
                if isinstance(event, OldHeading):
                    self._open_title = ""  # nothing says whether that scene is still open
                self._since_last_round.add(event)
            case Part.IN_ROUND | Part.PENDING:
                self._play_has_begun = True
                self._round.add(event)
            case Part.ENDS_ROUND:
                self._round.add(event)
                self._end_round(event.heading())
            case Part.VOIDS_ROUND:
                self._round.take()
            case Part.CLOSES_SCENE:
                self._scenes[-1].lines += self._for_next_scene.take()  # its beginning was not heard
                self._end_round()
                self._since_last_round.add(event)
            case Part.HEADS_SCENE | Part.SETS_SCENE if not self._open_title:
                self._for_next_scene.add(event)
            case Part.HEADS_SCENE:
                self._head_scene(event)
            case Part.ENDS_SCENE if len(self._scenes) > 1:
                closed = self._scenes[-2]
                closed.lines = [line for line in closed.lines if line.part is not Part.ENDS_SCENE]
                closed.lines += [_line(event)] if event.retold() else []
            case Part.LINE | Part.SETS_SCENE | Part.ENDS_SCENE:
                self._since_last_round.add(event)
            case Part.ASIDE if self._play_has_begun:
                self._since_last_round.add(event)

    def _head_scene(self, event: Event) -> None:
        """Of a scene that began on an earlier night, it heads tonight's part."""
        lines = self._scenes[-1].lines
        lines += self._since_last_round.take_only(Part.HEADS_SCENE, Part.OPENS_SCENE)
        parts, new = [line.part for line in lines], [_line(event)] if event.retold() else []
        if Part.HEADS_SCENE in parts:
            at = parts.index(Part.HEADS_SCENE)
            lines[at : at + 1] = new
        else:
            at = parts.index(Part.OPENS_SCENE) + 1 if Part.OPENS_SCENE in parts else 0
            lines[at:at] = new

    def _begin_scene(self, title: str) -> None:
        self._end_round()
        self._scenes.append(Scene(title, is_new=bool(title)))
        self._open_title = title

    def _end_round(self, label: str = "") -> None:
        lines, sentences = self._scenes[-1].lines, self._round.take()
        lines += self._since_last_round.take()
        sentences = [each for each in sentences if each.part is not Part.PENDING] or sentences
        if public := _joined(each.text for each in sentences if not each.secret):
            weight = max(each.weight for each in sentences if not each.secret)
            lines.append(Line(public, Part.ENDS_ROUND, label, weight=weight))
        if secret := " ".join(each.text for each in sentences if each.secret):
            lines.append(Line(secret, Part.ENDS_ROUND, secret=True))


def nights_of(history: Iterable[Entry]) -> list[Night]:
    """In the journal's order. A night has no date if the clock was unset or had gone back."""
    teller, nights, previous_day = _Teller(), [], None
    by_night = [(night, [*entries]) for night, entries in groupby(history, lambda each: each.night)]
    for number, (stored, entries) in enumerate(by_night, 1):
        for entry in entries:
            teller.hear(entry)
        times = (entry.time for entry in entries if entry.time)
        day = next((time.date() for time in times if time.year >= _FIRST_LIKELY_YEAR), None)
        has_gone_back = day and previous_day and day < previous_day
        previous_day = day or previous_day
        if scenes := teller.end_night(is_last=number == len(by_night)):
            nights.append(Night(stored, None if has_gone_back else day, scenes))
    return nights
