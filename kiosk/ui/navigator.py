"""Turns presses into choices: the stack of pages, the selection, Peek and the menu."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from kiosk.settings.sections import Display
from kiosk.signals import Button, Claim, Input, Lamp, Press, Release, Tap, Typed
from kiosk.ui.motion import Motion
from kiosk.ui.view import Act, Choice, Key, Page, View
from rules.refusal import RuleError

MENU_SECONDS, HOLD_SECONDS = 0.7, 0.8  # for Back, and for OK


@dataclass
class Revision:
    """Counts changes to anything that a page may show, so that each page is built once a change."""

    number: int = 0
    of_the_campaign: int = 0  # the number at its last change

    def advance(self) -> None:
        self.number += 1

    def campaign_changed(self) -> None:
        self.advance()
        self.of_the_campaign = self.number


@dataclass
class _Built:
    revision: int
    public: View
    private: View | None = None


@dataclass
class _Selection:
    topic: object
    index: int
    identity: object = None


@dataclass
class _Open:
    page: Page
    keeps_tray: bool = False
    selections: dict[bool, _Selection] = field(default_factory=dict)  # public, and private
    built: _Built | None = None
    motion: Motion = field(default_factory=Motion)


@dataclass(frozen=True)
class _Hold:
    """OK is down on a key that can also be held, so it acts only as it comes up."""

    key: Key
    due: float


class _Move(Key):
    """It only moves the selection, so no page needs building again."""


def _identity(choice: Choice) -> object:
    return choice.label, choice.dice


class Navigator:
    """One viewer's stack of open pages, and what each button does on the top one."""

    def __init__(
        self,
        home: Page,
        menu: Page | None,
        display: Display,
        on_peek: Callable[[int], None],
        revision: Revision,
        owner: int | None = None,
    ) -> None:
        """The secrets of its `owner`, if it has one, need no Peek."""
        self._stack, self._menu, self._owner = [_Open(home)], menu, owner
        self.display, self._on_peek, self._revision = display, on_peek, revision
        self._peeker: int | None = None  # the seat whose secret was on offer when Peek went down
        self._peek_ends: float | None = None
        self._back_since: float | None = None
        self._checked = revision.of_the_campaign
        self._hold: _Hold | None = None
        self._peek_is_down = self._last_was_final = False
        self._now = 0.0

    def open(self, page: Page, *, keeps_tray: bool = False) -> None:
        """With `keeps_tray`, a phone has the tray until this page closes, whatever is over it."""
        self._stack.append(_Open(page, keeps_tray))

    def close(self, pages: int = 1) -> None:
        del self._stack[max(len(self._stack) - pages, 1) :]

    def close_to(self, depth: int) -> None:
        del self._stack[depth:]

    @property
    def depth(self) -> int:
        return len(self._stack)

    @property
    def at_home(self) -> bool:
        return len(self._stack) == 1

    @property
    def keeps_tray(self) -> bool:
        return any(each.keeps_tray for each in self._stack)

    def is_showing(self, page: Page) -> bool:
        return self._stack[-1].page is page

    def go_home(self) -> None:
        del self._stack[1:]
        self._stack[0].selections.pop(True, None)  # the next Peek starts at the suggestion

    def public_view(self) -> View:
        return self._top().public

    def view(self) -> tuple[View, str]:
        """The view to show, and whose secrets it holds."""
        built = self._top()
        public = built.public
        if public.secret and public.secret.seat in (self._peeker, self._owner):
            built.private = built.private or replace(public.secret.build(), seat=public.secret.seat)
            return built.private, public.secret.owner
        self._peeker = None  # a Peek that is still held must not open the next seat's secrets
        return public, ""

    def lamps(self) -> Mapping[int, Lamp]:
        """From public views alone, and from whose private one is open."""
        lamps = self.public_view().lamps or self._built(self._stack[0]).public.lamps
        if self.progress < 1:  # the narrator's lamp would spoil the reveal
            lamps = {seat: lamp for seat, lamp in lamps.items() if lamp is not Lamp.NARRATES}
        viewed = {} if self._peeker is None else {self._peeker: Lamp.VIEWED}
        return {seat: lamp for seat, lamp in lamps.items() if lamp} | viewed

    def selected(self, view: View) -> int:
        """It stays on the same choice if the list changes under it."""
        selections, private = self._stack[-1].selections, self._peeker is not None
        topic = view.name, view.topic, self._peeker
        if private not in selections or selections[private].topic != topic:
            selections[private] = _Selection(topic, view.preselected)
        selection, identities = selections[private], list(map(_identity, view.choices))
        if not identities:
            return 0
        selection.index = min(selection.index, len(identities) - 1)
        if identities[selection.index] != selection.identity and selection.identity in identities:
            selection.index = identities.index(selection.identity)
        selection.identity = identities[selection.index]
        return selection.index

    def keys(self, view: View) -> Mapping[Button, Key]:
        keys: dict[Button, Key] = {}
        if view.choices:
            index = self.selected(view)
            if len(view.choices) > 1:
                keys[Button.LEFT] = _Move("", partial(self._select, view, index - 1))
                keys[Button.RIGHT] = _Move("Move", partial(self._select, view, index + 1))
            if (choice := view.choices[index]).act:
                keys[Button.OK] = Key(choice.verb, choice.act, choice.final, choice.held)
        if len(self._stack) > 1:
            keys[Button.BACK] = Key("Return", self.close)
        elif self._menu:
            keys[Button.BACK] = Key("Menu", self._open_menu)
        if self._peeker is not None:
            keys[Button.PEEK] = Key("Hide" if self._peek_ends else "Let go", self._hide)
        elif view.secret:
            label = "Hold" if self.display.peek == "hold" else "Show"
            keys[Button.PEEK] = Key(label, partial(self._peek, view.secret.seat))
        return {**keys, **view.keys}

    def tick(self, now: float) -> bool:
        """Whether the screen has changed with the time."""
        elapsed, self._now = max(now - self._now, 0) if self._now else 0, now
        if self._hold and now >= self._hold.due:
            key, self._hold = self._hold.key, None
            self.run(key.held or key.act)
            return True
        if self._back_since is not None and now - self._back_since >= MENU_SECONDS:
            self._back_since = None
            self._open_menu()
            return True
        if self._peeker is not None and self._peek_ends is not None and now >= self._peek_ends:
            self._hide()
            return True
        view = self.public_view()
        return self._stack[-1].motion.advance(view, elapsed)

    @property
    def progress(self) -> float:
        view = self.public_view()
        return self._stack[-1].motion.progress(view)

    def handle(self, signal: Input) -> None:
        view, was_peeking = self.view()[0], self._peeker is not None
        if self._peek_ends is not None and not isinstance(signal, Claim):
            self._peek_ends = self._now + self.display.peek_seconds
        if not isinstance(signal, Release):
            self._stack[-1].motion.skip(self.public_view())
        key = self._key_for(signal, view)
        is_slip = self._may_be_a_slip(signal)
        self._note_what_is_down(signal, None if is_slip else key)
        if isinstance(key, _Move):
            self._last_was_final = False
            key.act()
        elif key and not self._hold and not (key.final and is_slip):
            self._last_was_final = key.final
            self.run(key.act)
        if self._peeker is not None and not was_peeking:
            # A finger cannot both hold Peek and choose, so a touch always uses the time-out.
            timed = self.display.peek == "tap" or isinstance(signal, Tap)
            self._peek_ends = self._now + self.display.peek_seconds if timed else None

    def _key_for(self, signal: Input, view: View) -> Key | None:
        match signal:
            case Claim(seat, doubled=False) if view.on_claim:
                return Key("", partial(view.on_claim, seat))
            case Release(Button.OK) if self._hold:
                return self._hold.key
            case Press(Button.BACK):  # it acts as it comes up, since it may be held for the menu
                return None
            case Release(Button.BACK) if self._back_since is not None:
                return self.keys(view).get(Button.BACK)
            case Press(Button.LEFT | Button.RIGHT, doubled=True) if self._last_was_final:
                return None  # on the next screen it would mean something else
            case Press(button) | Tap(Button() as button):
                return self.keys(view).get(button)
            case Tap(int(index)) if index < len(view.choices):
                # A first tap selects, so that a stray touch never locks a bid.
                if index != self.selected(view):
                    return _Move("", partial(self._select, view, index))
                choice = view.choices[index]
                return Key("", choice.act, choice.final) if choice.act else None
            case Typed(text) if view.on_typed:
                return Key("", partial(view.on_typed, text))
        return None

    def _may_be_a_slip(self, signal: Input) -> bool:
        """A doubled press, or one by someone still holding Peek for a screen that has gone."""
        is_doubled = isinstance(signal, Press | Tap | Claim) and signal.doubled
        return is_doubled or (self._peek_is_down and self._peeker is None)

    def _note_what_is_down(self, signal: Input, key: Key | None) -> None:
        if signal != Release(Button.PEEK):
            self._hold = None
        match signal:
            case Press(Button.OK) if key and key.held:
                self._hold = _Hold(key, self._now + HOLD_SECONDS)
            case Press(Button.BACK):
                self._back_since = self._now
            case Release(Button.BACK):
                self._back_since = None
            case Press(Button.PEEK):
                self._peek_is_down = key is not None
            case Release(Button.PEEK):
                self._peek_is_down = False
                if self._peek_ends is None:
                    self._hide()

    def run(self, act: Act) -> None:
        """Whatever it changes, even if it is then refused, shows on every page."""
        try:
            act()
        finally:
            self._revision.advance()

    def _built(self, opened: _Open) -> _Built:
        if opened.built is None or opened.built.revision != self._revision.number:
            opened.built = _Built(self._revision.number, opened.page())
        return opened.built

    def _close_what_has_gone(self) -> None:
        """A form over a sheet closes with its character, before another takes that number."""
        self._checked = self._revision.of_the_campaign
        for depth in range(1, len(self._stack) - 1):
            try:
                self._built(self._stack[depth])
            except RuleError:
                self.close_to(depth)
                return

    def _top(self) -> _Built:
        if self._checked != self._revision.of_the_campaign:
            self._close_what_has_gone()
        while len(self._stack) > 1:
            try:
                return self._built(self._stack[-1])
            except RuleError:  # what the page was about has gone
                self.close()
        return self._built(self._stack[0])

    def _select(self, view: View, index: int) -> None:
        selection = self._stack[-1].selections[self._peeker is not None]
        selection.index, selection.identity = index % len(view.choices), None

    def _peek(self, seat: int) -> None:
        self._peeker = seat
        self._on_peek(seat)

    def _hide(self) -> None:
        self._peeker = self._peek_ends = None

    def _open_menu(self) -> None:
        self.go_home()
        if self._menu:
            self.open(self._menu)
