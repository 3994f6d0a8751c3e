"""`dicecup demo`."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from kiosk.cli.shared import complain, game_option, screenshots_option, web_option
from kiosk.games.registry import GAMES
from kiosk.settings.address import Address

if TYPE_CHECKING:
    from kiosk.app.host import Host


def _serve_example(game: str, web: Address, screenshots: Path | None) -> None:
    from kiosk.app.loop import Launch, run_kiosk
    from kiosk.settings.sections import Settings
    from kiosk.storage.folder import DataFolder
    from kiosk.storage.prepared import read_prepared
    from kiosk.ui.screenshots import Screenshots
    from kiosk.ui.window import can_draw

    def name_links(host: "Host") -> None:
        """Only these are ever printed: their campaign is thrown away."""
        click.echo(f"The table view: {host.phones.url}/table")
        named: set[int] = set()

        def name_new_seats() -> None:
            named.intersection_update(host.viewer.seats)
            for seat, name in host.viewer.seats.items():
                if seat not in named:
                    named.add(seat)
                    click.echo(f"{name}: {host.phones.link(seat, spare=True)}")

        name_new_seats()
        host.viewer.campaign.follow(name_new_seats)
        click.echo(f"Or pick a seat at: {host.phones.url}/join")
        host.phones.sharing.renew()
        click.echo(f"The overlay: {host.phones.url}/overlay#{host.phones.sharing.token.current}")
        click.echo("Open each in a tab. The simulated tray rolls by itself. Ctrl-C ends it.")

    if not can_draw():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    saver = Screenshots(screenshots, Settings().display) if screenshots else None
    with TemporaryDirectory() as throwaway:
        folder = DataFolder(Path(throwaway), GAMES)
        folder.campaigns.add(read_prepared(GAMES.example(game), GAMES))
        launch = Launch(
            sim=True,
            screenshots=saver,
            warn=complain,
            web=web,
            unattended=True,
            on_start=name_links,
        )
        run_kiosk(folder, Settings(), launch)


@click.command()
@game_option
@screenshots_option
@web_option
def demo(game: str, screenshots: Path | None, web: Address | None) -> None:
    """A guided example in the simulator. Nothing is kept.

    With --screenshots, or with no display, it plays itself and prints the transcript.
    With --web, it serves the game's example campaign, to be played from a browser.
    """
    if web:
        _serve_example(game, web, screenshots)
        return
    from kiosk.app.scripted import ScriptedKiosk
    from kiosk.settings.sections import Settings
    from kiosk.storage.folder import DataFolder
    from kiosk.ui.screenshots import Screenshots
    from kiosk.ui.window import Window, has_display

    path, settings = GAMES.example(game).with_name("demo.txt"), Settings()
    script = path.read_text("utf-8")
    guided = not screenshots and has_display()
    with TemporaryDirectory() as throwaway:
        folder = DataFolder(Path(throwaway), GAMES)
        with closing(ScriptedKiosk(folder, settings, click.echo, 12 if guided else 2)) as kiosk:
            if guided:
                kiosk.guide(script, path.parent, Window(settings.display, simulator=True))
                return
            screenshots = screenshots or Path("dicecup-demo")
            saver = Screenshots(screenshots, settings.display)
            kiosk.play(script, path, saver)
    click.echo(f"{saver.count} screens are in {screenshots}", err=True)
