"""`dicecup campaigns`: listing, preparing, moving, retelling and backing up."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kiosk.cli.shared import FILE, complain, data_option, data_path, game_option
from kiosk.faults import FaultError
from kiosk.games.registry import GAMES
from kiosk.storage.files import write_new
from rules.campaign import DIRECTOR, GAME_MASTER

if TYPE_CHECKING:
    from kiosk.storage.folder import DataFolder
    from kiosk.storage.journal import Journal


def _folder(data: Path | None, *, may_be_new: bool = False) -> "DataFolder":
    from kiosk.storage.folder import DataFolder

    if data and not (may_be_new or data.exists()):
        raise FaultError(f"There is no folder {data}")
    return DataFolder(data_path(data), GAMES)


def _require_code(folder: "DataFolder", code: str, table: Any) -> None:
    """A refusal names whoever holds the code as that campaign's game does."""
    is_main_game = table is None or GAMES.of(table).name == GAMES.main
    holder = "Director" if is_main_game else GAME_MASTER.lower()
    if folder.code.buttons(holder) not in ([], code.lower().replace(",", " ").split()):
        lacking = f"This needs the {holder}'s code, such as --code 'left ok ok peek'"
        raise FaultError(f"That is not the {holder}'s code" if code else lacking)


def _open(data: Path | None, which: str | None, code: str) -> "Journal[Any]":
    folder = _folder(data)
    wanted, summaries = (
        (which or str(folder.campaigns.current)).strip().casefold(),
        folder.campaigns.summaries(),
    )
    found = [each.number for each in summaries if str(each.number) == wanted]
    found = found or [each.number for each in summaries if each.name.casefold() == wanted]
    _require_code(
        folder, code, next((each.table for each in summaries if each.number in found), None)
    )
    if not found:
        raise FaultError(f"There is no campaign {which or 'yet'} in {folder.path}")
    if len(found) > 1:
        raise FaultError(f"Campaigns {' and '.join(map(str, found))} have that name: give a number")
    return folder.campaigns.open(found[0], read_only=True)


def _summary(table: Any) -> str:
    game = GAMES.of(table)
    players, (noun, count) = set(game.seats(table)) - {DIRECTOR}, game.records.progress(table)
    title = f"{GAMES.titles[game.name]}, " if game.name != GAMES.main else ""
    return f"{title}players: {len(players)}, {noun}s: {count}"


def _write(content: bytes, out: Path | None) -> None:
    if out is None:
        click.echo(content, nl=False)
    else:
        write_new(out, content)


def _writes_one_campaign(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        data_option,
        click.option(
            "--code", default="", metavar="BUTTONS", help="The Director's code, if one is set."
        ),
        click.option("--secrets", is_flag=True, help="With the trust network and unpushed spares."),
        click.option("--out", "-o", type=FILE, help="A new file, in place of standard output."),
        click.argument("which", required=False, metavar="[NUMBER|NAME]"),
    ):
        command = option(command)
    return command


@click.group(no_args_is_help=False)
def campaigns() -> None:
    """Lists, imports, exports, retells and backs up campaigns."""


@campaigns.command("list")
@data_option
def list_all(data: Path | None) -> None:
    """The kiosk's campaigns. A star marks the one in play."""
    folder = _folder(data)
    summaries, current = folder.campaigns.summaries(), None
    try:
        current = folder.campaigns.current
    except FaultError as fault:
        complain(str(fault))
    for each in summaries:
        detail = f"  ({_summary(each.table)})" if each.table else ""
        click.echo(f"{'*' if each.number == current else ' '} {each.number}  {each.name}{detail}")
    if not summaries:
        click.echo(f"There is no campaign yet in {folder.path}")


@campaigns.command()
@data_option
def backup(data: Path | None) -> int:
    """Adds a verified backup of each campaign that has changed. The kiosk may be running."""
    folder, status = _folder(data), 0
    for number in folder.campaigns.numbers():
        if folder.campaigns.is_missing(number):
            click.echo(f"Campaign {number}: its file is gone, or set aside")
            continue
        try:
            made = folder.campaigns.back_up(number)
            click.echo(f"Campaign {number}: {made or 'unchanged since its last backup'}")
        except FaultError as fault:
            complain(f"Campaign {number} was not backed up. {fault}")
            status = 2
    if not folder.campaigns.numbers():
        click.echo(f"There is no campaign yet in {folder.path}")
    return status


@campaigns.command()
@click.argument("number", type=int)
@click.argument("chosen", type=int, required=False, metavar="[BACKUP]")
@data_option
def restore(number: int, chosen: int | None, data: Path | None) -> None:
    """Lists a campaign's sound backups, or goes back to one. What it replaces is set aside."""
    folder = _folder(data)
    backups = {each.number: each for each in folder.campaigns.backups(number).sound()}
    if not backups or (chosen is not None and chosen not in backups):
        raise FaultError(f"Campaign {number} has no sound backup {chosen or 'yet'}")
    if chosen is None:
        for each in backups.values():
            noun, count = GAMES.of(each.table).records.progress(each.table)
            click.echo(f"{each.number:4}  {noun.title()} {count}. {each.last_told}")
        click.echo(f"To go back to one: dicecup campaigns restore {number} BACKUP")
    else:
        folder.campaigns.restore(number, backups[chosen])
        click.echo(f"Campaign {number} is as backup {chosen} had it, and is the one in play.")


@campaigns.command()
@game_option
def example(game: str) -> None:
    """Prints a commented campaign file to start from."""

    click.echo(GAMES.example(game).read_bytes(), nl=False)


@campaigns.command("import")
@click.argument("file", type=FILE)
@data_option
def import_one(file: Path, data: Path | None) -> None:
    """Adds a campaign: an export, or a prepared TOML file."""
    from kiosk.storage.exchange import read_campaign

    table, history = read_campaign(file, GAMES)
    number = _folder(data, may_be_new=True).campaigns.add(table, history)
    click.echo(
        f"{table.name} is campaign {number}. Open it from the kiosk's menu, under Campaigns."
    )


@campaigns.command()
@_writes_one_campaign
def export(
    which: str | None, out: Path | None, secrets: bool, code: str, data: Path | None
) -> None:
    """Writes a campaign as JSON. With --secrets, nothing is lost."""
    from kiosk.storage import exchange

    with closing(_open(data, which, code)) as journal:
        _write(exchange.export(journal, secrets), out)
        if journal.game.records.unfinished(journal.state):
            complain("The round in progress is left out, since it may hold live hands.")
    if not secrets and journal.game.name == GAMES.main:
        complain("The Director's secrets are left out. For a full copy, add --secrets.")


@campaigns.command()
@_writes_one_campaign
def chronicle(
    which: str | None, out: Path | None, secrets: bool, code: str, data: Path | None
) -> None:
    """Writes a campaign's story as Markdown."""
    from kiosk.storage.chronicle import markdown

    with closing(_open(data, which, code)) as journal:
        _write(markdown(journal, secrets).encode(), out)
