"""`dicecup doctor`."""

from pathlib import Path

import click

from kiosk.cli.shared import camera_option, data_option, data_path


@click.command()
@camera_option
@data_option
def doctor(camera: str | None, data: Path | None) -> int:
    """Checks each library and device, and names each fix. It exits 1 if it finds a fault.

    Put a die in the tray first, for the focus. The report holds nothing from any campaign.
    """
    from kiosk.health.findings import Verdict
    from kiosk.health.probes import computer, examine

    click.echo(f"{computer()}\n")
    faults = 0
    for found in examine(data_path(data), camera):
        faults += found.verdict is Verdict.FAULT
        click.echo(
            f"{found.verdict:7}{found.subject:14}{' '.join(found.text.split()).rstrip('.')}."
        )
    click.echo(f"\nFaults: {faults}. To press each button, use Menu > Kiosk > Self-test.")
    return 1 if faults else 0
