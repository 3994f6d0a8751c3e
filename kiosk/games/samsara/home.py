"""The page under all others. It follows from the game alone, so a restart lands on it."""

from kiosk.games.samsara import pushes, scenes, turns
from kiosk.games.samsara.session import SamsaraSession
from kiosk.ui.view import View


def home(session: SamsaraSession) -> View:
    if not session.public.in_scene:
        return scenes.between_scenes(session)
    return pushes.reveal(session) if session.public.bids else turns.turn(session)
