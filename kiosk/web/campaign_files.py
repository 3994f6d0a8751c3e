"""Moves campaigns to and from the Director's phone, and the chronicle to any."""

import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from kiosk.faults import FaultError
from kiosk.storage.chronicle import markdown
from kiosk.storage.exchange import export, read_campaign
from kiosk.storage.folder import DataFolder

_NOT_AN_EXPORT = (
    "That file is not a campaign that Dicecup saved, or it has been cut short or changed. "
    "Download it again, and upload the new copy."
)
_NOT_A_CAMPAIGN = (
    "That file is not a campaign. Upload one that Dicecup saved (.json), "
    "or a prepared campaign (.toml)."
)


def download(folder: DataFolder, number: int, with_secrets: bool) -> bytes:
    with closing(folder.campaigns.open(number, read_only=True)) as journal:
        return export(journal, with_secrets)


def chronicle(folder: DataFolder, number: int) -> str:
    """As everyone may read it."""
    with closing(folder.campaigns.open(number, read_only=True)) as journal:
        return markdown(journal, with_secrets=False)


def upload(folder: DataFolder, content: bytes, name: str) -> str:
    """Adds a campaign, and says where to find it."""
    suffix = Path(name).suffix.lower()
    if not content.strip():
        raise FaultError("That file is empty.")
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "upload.json" if suffix == ".json" else "upload.toml")
        file.write_bytes(content)
        try:
            table, history = read_campaign(file, folder.games)
        except FaultError as fault:
            raise FaultError(_plainly(str(fault).replace(str(file), "That file"), suffix)) from None
    number = folder.campaigns.add(table, history)
    return f"{table.name} is campaign {number}. Open it from the kiosk's menu, under Campaigns."


def _plainly(refusal: str, suffix: str) -> str:
    """Whoever wrote a prepared campaign needs its line. A parser's words help nobody else."""
    if re.match("That file: not a campaign export", refusal):
        return _NOT_AN_EXPORT
    return refusal if suffix in ("", ".json", ".toml", ".txt") else _NOT_A_CAMPAIGN
