"""One viewer's way into the game: its pages, and all that they may ask of the kiosk."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Generic

from kiosk import signals
from kiosk.faults import FaultError
from kiosk.storage.journal import DamagedError, Journal
from kiosk.ui.navigator import Navigator
from kiosk.ui.view import Act, Page, Screen, View
from kiosk.ui.widgets import Code, Number, Text, question, secretly
from rules.action import Action, Outcome, State
from rules.campaign import DIRECTOR, signed
from rules.dice import Role
from rules.refusal import RuleError, require
from vision.lessons import Lesson

if TYPE_CHECKING:
    from kiosk.app.host import Host

_NOTICE_SECONDS = 6.0
PageOf = Callable[..., View]  # takes the session first


@dataclass
class Notice:
    text: str
    private_to: str = ""
    ends: float | None = None


class Session(Generic[State]):
    def __init__(self, host: "Host", phone: int | None = None) -> None:
        """`phone` is the seat whose phone this is. The kiosk's own screen has none."""
        self.host, self.phone, self.notice = host, phone, Notice("")
        self.folder, self.settings, self.devices = host.folder, host.settings, host.devices
        self.tray, self.health = host.tray, host.health
        self.journal: Journal[State] = host.journal
        self.game, pages = host.game, host.game.pages
        home = partial(pages.home, self) if phone is None else partial(pages.phone, self, phone)
        menu = partial(pages.menu, self) if phone is None else None
        self.navigator = Navigator(home, menu, self.settings.display, self.devices.sound, phone)

    @property
    def table(self) -> State:
        """Secrets and all. A game that has any gives its pages views of this."""
        return self.journal.state

    @property
    def seats(self) -> Mapping[int, str]:
        return self.game.seats(self.table)

    @property
    def at_kiosk(self) -> bool:
        return self.phone is None

    @property
    def is_players_phone(self) -> bool:
        return self.phone not in (None, DIRECTOR)

    @property
    def colours(self) -> Mapping[Role, str]:
        if calibration := self.tray.calibration:
            return {role: calibration.swatches[role].word for role in Role}
        return {Role(role): word for role, word in self.settings.colours}

    def follow(self) -> Sequence[str]:
        """The kiosk's session is told of each change, and gives any more that the table is told."""
        return ()

    def do(self, action: Action[State]) -> Outcome[State]:
        outcome = self.journal.record(action)
        self.host.changed(*outcome.told)
        return outcome

    def announce(self, action: Action[State]) -> None:
        if self.phone and type(action) in self.game.approved:
            self.host.phones.ask(self.phone, action)
        elif told := self.do(action).told:
            self.notify(" ".join(told))

    def undo(self, seq: int) -> None:
        told = self.journal.undo(seq)
        self.host.changed(told)
        self.navigator.go_home()
        self.notify(told)

    def teach(self, lesson: Lesson) -> None:
        self.folder.lessons.add(lesson)
        self.tray.recall(self.folder.lessons.load())

    def opens(self, page: PageOf, *args: object) -> Act:
        return partial(self.navigator.open, partial(page, self, *args))

    def open_secretly(self, seat: int, page: Page) -> None:
        require(seat in self.seats, "Nobody has that seat.")
        self.navigator.open(secretly(seat, self.seats[seat], page))

    def opens_secretly(self, seat: int, page: PageOf, *args: object) -> Act:
        return partial(self.open_secretly, seat, partial(page, self, *args))

    def does(self, action: Action[State], *, closing: int = 0) -> Act:
        """Announces the action, then closes that many pages."""

        def act() -> None:
            self.announce(action)
            self.navigator.close(closing)

        return act

    def asks(self, title: str, prompt: str, yes: str, act: Act) -> Act:
        return partial(self.navigator.open, question(self.navigator, title, prompt, yes, act))

    def writes(
        self,
        title: str,
        text: str,
        action: Callable[[str], Action[State]],
        *,
        offered: bool = False,
        secret: bool = False,
    ) -> Act:
        """Asks for a text, and announces the action that it makes."""

        def act() -> None:
            page = Text(
                self.navigator, title, text, lambda new: self.announce(action(new)), offered
            )
            if secret:
                self.open_secretly(DIRECTOR, page)
            else:
                self.navigator.open(page)

        return act

    def counts(
        self,
        value: int,
        allowed: range,
        describe: Callable[[int], View],
        action: Callable[[int], Action[State]],
    ) -> Act:
        """Asks for a number, and announces the action that it makes."""

        def accept(number: int) -> None:
            self.does(action(number), closing=1)()

        spell = signed if allowed[0] < 0 else str
        return lambda: self.navigator.open(Number(value, allowed, describe, accept, spell=spell))

    def begins(self, action: Action[State]) -> Act:
        """For an action that the home page takes up."""

        def act() -> None:
            self.do(action)
            self.navigator.go_home()

        return act

    def guarded(self, act: Act) -> Act:
        """Behind the Director's code, if one is set. Their phone's link was behind it too."""

        def check(pressed: Sequence[str]) -> None:
            require(pressed == self.folder.code, "That is not the Director's code.")
            act()

        def ask() -> None:
            require(not self.is_players_phone, "That is not for a player's phone.")
            code = self.folder.code if self.at_kiosk else []
            damaged = "The Director's code is damaged: delete director-code from the data folder."
            require(set(code) <= set(signals.Button), damaged)
            if code:
                self.navigator.open(Code(self.navigator, "Director: press your code.", check))
            else:
                act()

        return ask

    def approved(self, act: Act) -> Act:
        """For an action that a player's phone sends for approval, and the kiosk guards."""
        return act if self.is_players_phone else self.guarded(act)

    def notify(self, notice: str, private_to: str = "") -> None:
        self.notice = Notice(notice, private_to)

    def tick(self, now: float) -> bool:
        """Whether the screen has changed with the time."""
        notice = self.notice
        notice.ends = notice.ends or now + _NOTICE_SECONDS
        expired = bool(notice.text) and now >= notice.ends
        if expired:
            self.notify("")
        return self.navigator.tick(now) or expired

    def handle(self, event: signals.Input) -> None:
        owner = self.navigator.view()[1]
        if isinstance(event, signals.Press | signals.Tap | signals.Typed):
            self.notify("")
        with self.refusals_shown(owner):  # one may name something secret
            self.navigator.handle(event)

    def screen(self) -> Screen:
        view, owner = self.navigator.view()
        hints = {button: key.label for button, key in self.navigator.keys(view).items()}
        shown = not self.at_kiosk or self.notice.private_to in ("", owner)
        notice = self.notice.text * shown
        return Screen(view, self.navigator.selected(view), hints, owner, notice, self.colours)

    @contextmanager
    def refusals_shown(self, private_to: str = "") -> Iterator[None]:
        try:
            yield
        except DamagedError:
            raise  # nothing more may be written to that file
        except (RuleError, FaultError) as refusal:
            self.notify(str(refusal).replace(f"{self.folder.path}/", ""), private_to)
