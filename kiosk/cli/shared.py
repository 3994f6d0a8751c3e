"""What several commands have in common."""

from pathlib import Path

import click
from platformdirs import user_data_path

from kiosk.faults import FaultError
from kiosk.games.registry import GAMES
from kiosk.settings.address import Address, parse_address
from rules.refusal import printable

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(readable=False, path_type=Path)  # opening it says why not

data_option = click.option(
    "--data", type=FOLDER, metavar="DIR", help="Where settings and campaigns are kept."
)


def _known_camera(
    context: click.Context, option: click.Parameter, camera: str | None
) -> str | None:
    if camera and not (
        camera.lower() in ("pi", "none") or camera.isdecimal() or Path(camera).is_file()
    ):
        raise FaultError(f"{camera}: no such video: --camera takes pi, none, a number or a video")
    return camera


camera_option = click.option(
    "--camera",
    metavar="pi|N|VIDEO|none",
    callback=_known_camera,
    help="In place of the camera in the settings. With none, dice come from phones or by hand.",
)
game_option = click.option(
    "--game", type=click.Choice(list(GAMES.titles), case_sensitive=False), default=GAMES.main
)
screenshots_option = click.option(
    "--screenshots", type=FOLDER, metavar="DIR", help="Save each screen there as a PNG."
)


def _free_address(
    context: click.Context, option: click.Parameter, text: str | None
) -> Address | None:
    address = None if text is None else parse_address(text)
    if address:
        address.listen().close()
    return address


web_option = click.option(
    "--web",
    metavar="HOST:PORT",
    callback=_free_address,
    help="Serve the phones there, with the table view at /table.",
)


def data_path(given: Path | None) -> Path:
    return given or user_data_path("dicecup")


def complain(message: str) -> None:
    """A message may quote a file, whose control codes a terminal would obey."""
    click.echo(f"dicecup: {printable(message)}", err=True)
