"""The pages that need no link: the table view, and the page on which newcomers land."""

from collections.abc import Mapping
from typing import Any

from kiosk.core.viewer import Viewer
from kiosk.web import markup
from kiosk.web.invitation import qr_code
from kiosk.web.messages import PublicPage
from kiosk.web.seating import Seating
from rules.events import DiceEvent, Part
from rules.refusal import RuleError

_LATELY = 6  # lines of the history on the table view
_SPOKEN = 30  # of the latest public events, the results are sent to be spoken


class PublicPages:
    """Both are made again only when something that they show may have changed."""

    def __init__(self, viewer: Viewer[Any], seating: Seating, shorthand: Mapping[str, str]) -> None:
        self._viewer, self._seating, self._shorthand = viewer, seating, shorthand
        self._made_for: object = None
        self._board_from: object = None
        self._results_up_to: object = None
        self._latest_results: list[tuple[int, str]] = []
        self.board, self.table, self.join = "", PublicPage(), PublicPage()

    def refresh(self, url: str) -> None:
        viewer, seating = self._viewer, self._seating
        taken, news = seating.taken | set(seating.waiting), seating.news.text
        made_for = viewer.kiosk.revision.number, taken, news, seating.is_open, url
        if made_for == self._made_for:
            return
        self._made_for = made_for
        self._refresh_board()
        join_url = f"{url}/join" if seating.is_open else ""
        seats = tuple((seat, name, seat in taken) for seat, name in viewer.seats.items())
        invite = markup.invite(join_url, qr_code(join_url) if join_url else None, seats)
        message = markup.message(
            board=self.board, invite=invite, news=news, results=self._results()
        )
        self.table = PublicPage(self.board, message)
        ways, refusal = tuple(seating.ways_to_join()), ""
        try:
            seating.require_room()
        except RuleError as error:
            refusal = str(error)
        question = seating.joining.question if seating.joining else ""
        html = markup.seats(viewer.table.name, seating.is_open, seats, question, ways, refusal)
        self.join = PublicPage(html, markup.message(seats=html))

    def _results(self) -> list[tuple[int, str]]:
        """Each after its number, by which the page knows those that it has spoken."""
        journal = self._viewer.campaign.journal
        if (latest := (journal.key, journal.last_public_seq())) != self._results_up_to:
            self._results_up_to = latest
            self._latest_results = [
                (each.seq, each.event.words())
                for each in journal.public_events(latest[1] - _SPOKEN)
                if isinstance(each.event, DiceEvent) or each.event.part is Part.IN_ROUND
            ]
        return self._latest_results

    def _refresh_board(self) -> None:
        viewer = self._viewer
        entries = viewer.campaign.journal.history(last=_LATELY)
        told = [line for entry in entries if not entry.undone for line in entry.told]
        facts, lately = viewer.pages.board(viewer), told[::-1][:_LATELY]
        if (shown := (viewer.table.name, facts, lately, viewer.kiosk.colours)) != self._board_from:
            self._board_from, self.board = shown, markup.board(*shown, self._shorthand)
