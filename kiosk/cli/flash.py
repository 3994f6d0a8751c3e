"""`dicecup flash`."""

import click


@click.command()
@click.option("--port", default="auto", metavar="PORT", help="In place of looking for it on USB.")
def flash(port: str) -> None:
    """Puts the firmware on a Pico that has MicroPython, in place of its main.py."""
    from kiosk.devices import flashing

    click.echo(f"The Pico on {flashing.flash(port)} is flashed, and answers.")
