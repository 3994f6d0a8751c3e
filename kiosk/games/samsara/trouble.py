"""Choosing how many trouble dice the Director holds."""

from dataclasses import replace
from functools import partial

from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.signals import Button
from kiosk.ui.forecast import Column, Forecast, Risk
from kiosk.ui.view import Key, View
from kiosk.ui.widgets import Number, then_close
from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.dice import MOST_DICE, Pool, count_dice
from rules.samsara.actions.characters import SetPool
from rules.samsara.actions.scenes import BeginScene
from rules.samsara.advice import questions
from rules.samsara.advice.odds import highest_bid_wins, party_wins, succumbs


def _risks(viewer: SamsaraViewer, trouble: int) -> tuple[Risk, ...]:
    house, risks = viewer.public.house, []
    for who in questions.present(viewer.public):
        if who.pool:
            alone = f"wins {percent(highest_bid_wins(who.pool, trouble, house))} alone"
            chance = succumbs(who.pool, house)
            risks.append(
                Risk(who.seat, who.name, alone, f"succumbs {percent(chance)}", float(chance))
            )
    return tuple(risks)


def _forecast(viewer: SamsaraViewer, trouble: int) -> Forecast | None:
    """The chances are shown at once. The damage and the suggested sizes come from the solver."""
    public, prospects = viewer.public, viewer.adviser.on_pools(viewer.public)
    question = questions.of_pool(public)
    if not (public.advice and question):
        return None
    wins = partial(party_wins, question.sizes, house=public.house)
    scenes = {size: scene for scene, size in prospects.suggested.items()} if prospects else {}
    columns = tuple(
        Column(
            size, wins(size), prospects.damage[size] if prospects else None, scenes.get(size, "")
        )
        for size in range(1, MOST_DICE + 1)
    )
    damage = f"{prospects.damage[trouble]:.1f} damage a round" if prospects else ""
    party = f"The party wins {percent(wins(trouble))}"
    return Forecast(columns, trouble, party, damage, _risks(viewer, trouble))


def usual_trouble(viewer: SamsaraViewer) -> int:
    return 2 * len(questions.present(viewer.public))


def choose_trouble(viewer: SamsaraViewer) -> None:
    public = viewer.public
    players = len(questions.present(public))

    def describe(trouble: int) -> View:
        dice, usually = count_dice(trouble, "trouble"), f"Usually {2 * players} to {3 * players}."
        forecast = _forecast(viewer, trouble)
        if forecast is None:
            return View("trouble", "Director", dice, usually, seat=DIRECTOR)
        prompt = f"{usually} Odds are for the highest bids."
        return View(
            "trouble", f"Director: {dice}", prompt=prompt, figures=(forecast,), seat=DIRECTOR
        )

    def accept(trouble: int) -> None:
        if not public.in_scene:
            viewer.do(BeginScene(trouble))
        elif trouble != held:
            viewer.do(SetPool(DIRECTOR, Pool(trouble=trouble)))

    held = (public.at(DIRECTOR).pool or Pool()).size
    accept_and_close = partial(then_close, viewer.navigator, accept)
    first = held if public.in_scene else usual_trouble(viewer)
    number = Number(first, range(MOST_DICE + 1), describe, accept_and_close)

    def page() -> View:
        """Peek steps down through three, two and one die for each player."""
        view, each = number(), max(players, 1)
        lower = (size for size in (3 * each, 2 * each, each) if size < number.value)
        size = next(lower, 3 * each)
        jump = Key(count_dice(size), partial(setattr, number, "value", size))
        return replace(view, keys={**view.keys, Button.PEEK: jump})

    viewer.navigator.open(page)
