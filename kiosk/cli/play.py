"""`dicecup run` and `dicecup demo`."""

from contextlib import closing
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from kiosk.cli.shared import FILE, complain, data_option, data_path, screenshots_option
from kiosk.faults import FaultError


@click.command()
@click.option("--sim", is_flag=True, help="A window, the keyboard and a simulated tray.")
@click.option("--camera", metavar="pi|N|VIDEO", help="In place of the camera in the settings.")
@data_option
@click.option(
    "--script",
    type=FILE,
    help="Play a file of presses and photos. Without --data, nothing is kept.",
)
@screenshots_option
def run(
    sim: bool, camera: str | None, data: Path | None, script: Path | None, screenshots: Path | None
) -> None:
    """The kiosk."""
    from kiosk.screenshots import Screenshots
    from kiosk.settings import load_settings
    from kiosk.storage.folder import DataFolder
    from kiosk.tomlfile import read_text

    if camera and (sim or script):
        raise FaultError("--camera cannot be used with --sim or --script, which simulate the tray")
    if camera and camera.lower() != "pi" and not camera.isdecimal() and not Path(camera).is_file():
        raise FaultError(f"{camera}: no such video: --camera takes pi, a number or a video file")
    with TemporaryDirectory() as throwaway:
        folder = DataFolder(Path(throwaway) if script and not data else data_path(data))
        settings = load_settings(folder.path)
        saver = Screenshots(screenshots, settings.display) if screenshots else None
        if script:
            from kiosk.scripted import ScriptedKiosk

            with closing(ScriptedKiosk(folder, settings, click.echo)) as kiosk:
                kiosk.play(read_text(script), script, saver)
        else:
            from kiosk.loop import run_kiosk

            run_kiosk(
                folder,
                settings,
                None if sim else camera or str(settings.camera.source),
                saver,
                complain,
            )


@click.command()
@click.option("--game", type=click.Choice(["samsara"], case_sensitive=False), default="samsara")
@screenshots_option
def demo(game: str, screenshots: Path | None) -> None:
    """A guided example in the simulator. Nothing is kept.

    With --screenshots, or with no display, it plays itself and prints the transcript.
    """
    from kiosk.devices.window import Window, has_display
    from kiosk.screenshots import Screenshots
    from kiosk.scripted import ScriptedKiosk
    from kiosk.settings import Settings
    from kiosk.storage.folder import DataFolder

    script, settings = (files(f"kiosk.{game}") / "demo.txt").read_text("utf-8"), Settings()
    guided = not screenshots and has_display()
    with TemporaryDirectory() as throwaway:
        folder = DataFolder(Path(throwaway))
        with closing(ScriptedKiosk(folder, settings, click.echo, 12 if guided else 2)) as kiosk:
            if guided:
                kiosk.guide(script, Window(settings.display, simulator=True))
                return
            screenshots = screenshots or Path("dicecup-demo")
            saver = Screenshots(screenshots, settings.display)
            kiosk.play(script, screenshots=saver)
    click.echo(f"{saver.count} screens are in {screenshots}", err=True)
