"""Setting up the table, and beginning a scene."""

from functools import partial

from kiosk.games.samsara.pools import new_player_choices
from kiosk.games.samsara.session import SamsaraSession
from kiosk.pages.menu import another_game
from kiosk.ui.view import Chip, Choice, View, faces
from kiosk.ui.widgets import Number, then_close
from rules.campaign import DIRECTOR, MOST_PLAYERS
from rules.chance import percent
from rules.dice import MOST_DICE, Pool, count_dice, parse_dice
from rules.samsara.actions.characters import SetPool
from rules.samsara.actions.scenes import BeginScene, NoteStakes
from rules.samsara.advice.odds import highest_bid_wins
from rules.samsara.view import Stage


def _pool_chips(session: SamsaraSession) -> tuple[Chip, ...]:
    return tuple(Chip(each.name, str(each.pool or "new")) for each in session.public.players)


def add_players(session: SamsaraSession) -> View:
    players = session.public.players
    choices = new_player_choices(session, session.do) if len(players) < MOST_PLAYERS else []
    headline = f"Add player {len(players) + 1}" if choices else "The table is full"
    done = [Choice("Everyone is here", session.navigator.close, verb="Done")] * bool(players)
    return View(
        "add-players",
        "Set up the table",
        headline,
        choices=(*done, *choices),
        chips=_pool_chips(session),
        preselected=len(done),
    )


def add_player_choices(session: SamsaraSession) -> list[Choice]:
    has_room = len(session.public.players) < MOST_PLAYERS
    return [Choice("Add a player", session.opens(add_players))] * has_room


def stakes_choice(session: SamsaraSession) -> Choice:
    stakes = session.public.stakes
    return Choice("Note the stakes", session.writes("Stakes", stakes, NoteStakes), detail=stakes)


def between_scenes(session: SamsaraSession) -> View:
    public = session.public
    if not public.players:
        start = Choice("Set up the table", session.opens(add_players), verb="Start")
        dice = faces(parse_dice("g6 b4 t3"))
        prompt = "Roll in secret. Dicecup reads your dice, shows your best bids and keeps the game."
        return View(
            "welcome",
            public.name,
            "Samsara",
            prompt,
            dice=dice,
            choices=(start, *another_game(session)),
        )
    choices = (
        Choice(f"Begin scene {public.scene + 1}", partial(choose_trouble, session)),
        stakes_choice(session),
        *add_player_choices(session),
    )
    return View(
        "between-scenes",
        public.name,
        "Between scenes",
        choices=choices,
        chips=_pool_chips(session),
        topic=public.scene,
    )


def choose_trouble(session: SamsaraSession) -> None:
    public = session.public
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
            session.do(BeginScene(trouble))
        elif trouble != held:
            session.do(SetPool(DIRECTOR, Pool(trouble=trouble)))

    held = (public.at(DIRECTOR).pool or Pool()).size
    accept_and_close = partial(then_close, session.navigator, accept)
    first = held if public.in_scene else fewest
    session.navigator.open(Number(first, range(MOST_DICE + 1), describe, accept_and_close))
