"""Turns presses into choices: the selection, Peek, held buttons and the menu."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from kiosk.settings.sections import Display
from kiosk.signals import Button, Claim, Input, Lamp, Press, Release, Tap, Typed
from kiosk.ui.page_stack import PageStack, Revision
from kiosk.ui.view import Act, Choice, Key, Page, Secret, Surface, View

MENU_SECONDS, HOLD_SECONDS = 0.7, 0.8  # for Back, and for OK


@dataclass(frozen=True)
class _Hold:
    """OK is down on a key that can also be held, so it acts only as it comes up."""

    key: Key
    due: float


class _Move(Key):
    """It only moves the selection, so no page needs building again."""


class Navigator(PageStack):
    """Knows what each button does on the top page."""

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
        super().__init__(home, revision)
        self._menu, self._owner = menu, owner
        self.display, self._on_peek = display, on_peek
        self._peeker: int | None = None  # the seat whose secret was on offer when Peek went down
        self._peek_ends: float | None = None
        self._back_since: float | None = None
        self._hold: _Hold | None = None
        self._peek_is_down = self._last_was_final = self._back_was_doubled = False
        self._now = 0.0

    def view(self) -> tuple[View, str]:
        """The view to show, and whose secrets it holds."""
        built = self._top()
        public = built.public
        if public.secret and public.secret.seat in (self._peeker, self._owner):
            if built.private is None:
                built.private = self._fitted(
                    replace(public.secret.build(), seat=public.secret.seat)
                )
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
        is_private, topic = self._peeker is not None, (view.name, view.topic, self._peeker)
        return self._selected(view, is_private, topic)

    def keys(self, view: View) -> Mapping[Button, Key]:
        keys: dict[Button, Key] = {}
        if view.choices:
            index = self.selected(view)
            if len(view.choices) > 1:
                keys[Button.LEFT] = _Move("", partial(self._select, view, index - 1))
                keys[Button.RIGHT] = _Move("Move", partial(self._select, view, index + 1))
            if (choice := view.choices[index]).act:
                keys[Button.OK] = Key(choice.verb, choice.act, choice.final, choice.held)
                if choice.peek and self._owner is None:
                    keys[Button.PEEK] = Key("Open", partial(self._open_and_peek, choice.peek))
        if len(self._stack) > 1:
            keys[Button.BACK] = Key("Return", self.close)
        elif self._menu:
            keys[Button.BACK] = Key("Menu", self._open_menu)
        if self._peeker is not None:
            keys[Button.PEEK] = Key("Hide" if self._peek_ends else "Let go", self._hide)
        elif view.secret:
            label = "Hold" if self.display.peek == "hold" else "Show"
            keys[Button.PEEK] = Key(label, partial(self._peek, view.secret))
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

    def _fitted(self, view: View) -> View:
        """Without the choices that are for the other surface. Only the kiosk has an OK to hold."""
        surface = Surface.KIOSK if self._owner is None else Surface.PHONE
        if not any(choice.only_on or choice.held for choice in view.choices):
            return view

        def noted(choice: Choice) -> Choice:
            may_hold = choice.held and surface is Surface.KIOSK
            hint = choice.held_note if may_hold else ""
            return replace(choice, note=hint) if hint else choice

        fitting = (each for each in view.choices if each.only_on in (None, surface))
        return replace(view, choices=tuple(map(noted, fitting)))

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
        if signal == Release(Button.BACK):
            return self._back_was_doubled
        return is_doubled or (self._peek_is_down and self._peeker is None)

    def _note_what_is_down(self, signal: Input, key: Key | None) -> None:
        if not isinstance(signal, Release) or signal.button is Button.OK:
            self._hold = None
        match signal:
            case Press(Button.OK) if key and key.held:
                self._hold = _Hold(key, self._now + HOLD_SECONDS)
            case Press(Button.BACK, doubled):
                self._back_since, self._back_was_doubled = self._now, doubled
            case Release(Button.BACK):
                self._back_since = None
            case Press(Button.PEEK):
                self._peek_is_down = key is not None
            case Release(Button.PEEK):
                self._peek_is_down = False
                if self._peek_ends is None:
                    self._hide()

    def _select(self, view: View, index: int) -> None:
        self._move_selection(self._peeker is not None, index % len(view.choices))

    def _peek(self, secret: Secret) -> None:
        if secret.on_peek:
            secret.on_peek()
        self._peeker = secret.seat
        self._on_peek(secret.seat)

    def _open_and_peek(self, opens: Act) -> None:
        opens()
        if secret := self.public_view().secret:
            self._peek(secret)

    def _hide(self) -> None:
        self._peeker = self._peek_ends = None

    def _open_menu(self) -> None:
        self.go_home()
        if self._menu:
            self.open(self._menu)
