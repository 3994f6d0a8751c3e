"""One viewer's open pages, each with its selection, and the view that was last built of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from kiosk.ui.motion import Motion
from kiosk.ui.view import Act, Choice, DicePrompt, Page, View
from rules.refusal import GoneError, RuleError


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
    when: tuple[int, int]  # the revision, and how many pages were open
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
    selections: dict[bool, _Selection] = field(default_factory=dict)  # public, and private
    built: _Built | None = None
    motion: Motion = field(default_factory=Motion)


def _identity(choice: Choice) -> object:
    return choice.id or (choice.label, choice.dice)


class PageStack:
    """The pages that are open over the home page. One whose subject has gone closes by itself."""

    def __init__(self, home: Page, revision: Revision) -> None:
        self._stack, self._revision = [_Open(home)], revision
        self._checked = revision.of_the_campaign
        # It is told why a page has closed by itself, and whose secret that page was.
        self.on_gone: Callable[[str, str], None] = lambda reason, owner: None

    def open(self, page: Page) -> None:
        self._stack.append(_Open(page))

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

    def close_what_has_gone(self) -> None:
        """At once, where it would otherwise wait until a page is next shown."""
        self._top()

    def dice_prompt(self) -> DicePrompt | None:
        """What takes the next dice. No public page takes them from a secret call below it."""
        top = self.public_view().dice_prompt
        if top and top.secret_to is None and not (top.is_lent or self.at_home):
            home = self._built(self._stack[0]).public.dice_prompt
            return home if home and home.secret_to is not None else top
        return top

    def dice_prompts(self) -> list[DicePrompt]:
        """Those of every open page, from the top down."""
        self.close_what_has_gone()
        prompts = []
        for opened in reversed(self._stack):
            with suppress(RuleError):
                prompts.append(self._built(opened).public.dice_prompt)
        return list(filter(None, prompts))

    def make_way_for(self, call: str) -> DicePrompt | None:
        """That call's prompt, if it is open. Pages over it that want other dice are closed."""
        if all(each.call != call for each in self.dice_prompts()):
            return None
        while not self.at_home and (top := self.public_view().dice_prompt) and top.call != call:
            self.close()
        return next((each for each in self.dice_prompts() if each.call == call), None)

    def is_showing(self, page: Page) -> bool:
        return self._stack[-1].page is page

    def go_home(self) -> None:
        del self._stack[1:]
        self._stack[0].selections.pop(True, None)  # the next Peek starts at the suggestion

    def public_view(self) -> View:
        return self._top().public

    def home_view(self) -> View:
        return self._built(self._stack[0]).public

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

    def _fitted(self, view: View) -> View:
        return view

    def _built(self, opened: _Open) -> _Built:
        when = self._revision.number, len(self._stack)
        if opened.built is None or opened.built.when != when:
            opened.built = _Built(when, self._fitted(opened.page()))
        return opened.built

    def _close_as_gone(self, depth: int, refusal: RuleError) -> None:
        """A page that has merely had its day closes without a word."""
        built = [each.built for each in self._stack[depth:] if each.built]
        self.close_to(depth)
        views = [each.private or each.public for each in built]
        loses = any(view.unsaved or view.is_writing for view in views)
        if loses or isinstance(refusal, GoneError):
            owners = (each.public.secret.owner for each in built if each.public.secret)
            lost = " What you had entered was not kept." if loses else ""
            self.on_gone(f"{refusal}{lost}", next(owners, ""))

    def _check_lower_pages(self) -> None:
        """A form over a sheet closes with its character, before another takes that number."""
        self._checked = self._revision.of_the_campaign
        for depth in range(1, len(self._stack) - 1):
            try:
                self._built(self._stack[depth])
            except RuleError as refusal:
                self._close_as_gone(depth, refusal)
                return

    def _top(self) -> _Built:
        if self._checked != self._revision.of_the_campaign:
            self._check_lower_pages()
        while len(self._stack) > 1:
            try:
                return self._built(self._stack[-1])
            except RuleError as refusal:
                self._close_as_gone(len(self._stack) - 1, refusal)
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
