"""One viewer's open pages, each with its selection, and the view that was last built of it."""

from dataclasses import dataclass, field

from kiosk.ui.motion import Motion
from kiosk.ui.view import Act, Choice, Page, View
from rules.refusal import RuleError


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


def _identity(choice: Choice) -> object:
    return choice.label, choice.dice


class PageStack:
    """The pages that are open over the home page. One whose subject has gone closes by itself."""

    def __init__(self, home: Page, revision: Revision) -> None:
        self._stack, self._revision = [_Open(home)], revision
        self._checked = revision.of_the_campaign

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

    @property
    def progress(self) -> float:
        view = self.public_view()
        return self._stack[-1].motion.progress(view)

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

    def _selected(self, view: View, private: bool, topic: object) -> int:
        """It stays on the same choice if the list changes under it."""
        selections = self._stack[-1].selections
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

    def _move_selection(self, private: bool, index: int) -> None:
        selection = self._stack[-1].selections[private]
        selection.index, selection.identity = index, None
