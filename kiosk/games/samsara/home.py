"""The page under all others. It follows from the game alone, so a restart lands on it."""

from kiosk.games.samsara import karma_rolls, pushes, scenes, turns
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.view import View


def home(viewer: SamsaraViewer) -> View:
    if call := viewer.karma_call:
        return karma_rolls.asking(viewer, call)
    if not viewer.public.in_scene:
        return scenes.between_scenes(viewer)
    return pushes.reveal(viewer) if viewer.public.bids else turns.turn(viewer)
