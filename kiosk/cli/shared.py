"""What several commands have in common."""

from pathlib import Path

import click
from platformdirs import user_data_path

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(path_type=Path)

data_option = click.option(
    "--data", type=FOLDER, metavar="DIR", help="Where settings and campaigns are kept."
)
screenshots_option = click.option(
    "--screenshots", type=FOLDER, metavar="DIR", help="Save each screen there as a PNG."
)


def data_path(given: Path | None) -> Path:
    return given or user_data_path("dicecup")


def complain(message: str) -> None:
    click.echo(f"dicecup: {' '.join(message.split())}", err=True)
