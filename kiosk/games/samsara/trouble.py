"""Choosing how many trouble dice the Director holds."""

from functools import partial

from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import Number, then_close
from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.dice import MOST_DICE, Pool, count_dice
from rules.samsara.actions.characters import SetPool
from rules.samsara.actions.scenes import BeginScene
from rules.samsara.advice.odds import highest_bid_wins
from rules.samsara.view import Stage


def choose_trouble(viewer: SamsaraViewer) -> None:
    public = viewer.public
    present = [each for each in public.players if each.stage not in (Stage.AWAY, Stage.SUCCUMBED)]
    fewest, most = 2 * len(present), 3 * len(present)

    def describe(trouble: int) -> View:
        rows = tuple(
            Choice(
                each.name,
                detail=f"wins {percent(highest_bid_wins(each.pool, trouble, public.house))}",
            )
            for each in present
            if each.pool and public.advice
        )
        prompt = f"Usually {fewest} to {most}." + " Odds are for the highest bids." * bool(rows)
        return View("trouble", "Director", f"{count_dice(trouble, 'trouble')}", prompt, rows=rows)

    def accept(trouble: int) -> None:
        if not public.in_scene:
            viewer.do(BeginScene(trouble))
        elif trouble != held:
            viewer.do(SetPool(DIRECTOR, Pool(trouble=trouble)))

    held = (public.at(DIRECTOR).pool or Pool()).size
    accept_and_close = partial(then_close, viewer.navigator, accept)
    first = held if public.in_scene else fewest
    viewer.navigator.open(Number(first, range(MOST_DICE + 1), describe, accept_and_close))
