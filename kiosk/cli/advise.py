"""`dicecup advise`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

import dicecup
from kiosk.cli.shared import FILE, complain
from kiosk.faults import FaultError
from rules.chance import percent
from rules.dice import MOST_DICE, Dice, parse_dice, spell
from rules.refusal import require
from rules.samsara.characters import MOST_WOUND, Aim, Intent, PlayFor


def _from_photo(photo: Path) -> tuple[Dice, bool]:
    from kiosk.rolls.wanted import dice_of
    from kiosk.settings.sections import Colours
    from vision.photos import UnreadableError, load_photo
    from vision.tray import TrayReader

    try:
        reading = TrayReader(Colours().model_dump()).read(load_photo(photo).picture)
    except UnreadableError as error:
        raise FaultError(f"{photo}: {error}") from None
    if len(reading.dice) < 2:
        raise FaultError(
            f"{photo}: a hand needs at least two dice, and this has {len(reading.dice)}"
        )
    if not reading.sure:
        doubts = " ".join(problem.advice for problem in reading.problems)
        complain(f"{photo}: not sure of {spell(dice_of(reading))}. {doubts}")
    return dice_of(reading), reading.sure


def _party_lines(advice: dicecup.Advice, play_for: str) -> Iterator[str]:
    bid = next(bid for bid in advice.bids if bid.dice == advice.to_narrate)
    yield (
        f"The best bid if you want to narrate: {' '.join(bid.dice)}, "
        f"which narrates {percent(bid.advised_narrate)}."
    )
    if play_for == PlayFor.ME:
        return
    yield (
        "If all bid as often as their play column says, "
        f"the party is guaranteed {advice.game_value:.3f} a round on average."
    )
    if advice.optimal:
        yield "That is optimal."
    else:
        yield f"No way of bidding can guarantee more than {advice.upper_bound:.3f}."


def _as_text(advice: dicecup.Advice, with_allies: bool, play_for: str) -> str:
    columns = {"win": "win", "block": "block"}
    if with_allies:
        columns |= {"narrate": "advised_narrate", "party": "advised_party_win"}
    columns["play"] = "play"
    lines = [
        f"Hand: {' '.join(advice.hand)}",
        f"Bid {' '.join(advice.suggested)}. {advice.reason}.",
        *(_party_lines(advice, play_for) if with_allies else ()),
        "",
        f"  bid    total  kind {''.join(f'{heading:>8}' for heading in columns)}  spare",
    ]
    for bid in advice.bids:
        star = "*" if bid.dice == advice.suggested else " "
        odds = "".join(f"{percent(getattr(bid, field)):>8}" for field in columns.values())
        dice, spare = " ".join(bid.dice), " ".join(bid.spare)
        lines.append(f"{star} {dice}  {bid.total:>5}  {bid.kind:5}{odds}  {spare}")
    return "\n".join(lines)


@click.command()
@click.argument("hand", nargs=-1)
@click.option("--photo", type=FILE, help="Read the hand from a photo of white, black and red dice.")
@click.option(
    "--director",
    type=click.IntRange(0, MOST_DICE),
    required=True,
    metavar="N",
    help="The Director's dice.",
)
@click.option(
    "--ally", "allies", multiple=True, metavar="POOL", help="Such as 3/2/0. May be repeated."
)
@click.option(
    "--intent",
    type=click.Choice([each.value for each in Intent], case_sensitive=False),
    default="any",
    help="The kind of bid to win with. Allies share it.",
)
@click.option(
    "--wound",
    type=click.FloatRange(0, MOST_WOUND),
    default=Aim.wound,
    show_default=True,
    metavar="W",
    help="What one damage costs, where a round is worth 1.",
)
@click.option(
    "--play-for",
    type=click.Choice([each.value for each in PlayFor], case_sensitive=False),
    default="me",
    show_default=True,
    help="Whose narration the advice seeks, beside allies.",
)
@click.option("--json", "as_json", is_flag=True)
def advise(
    hand: tuple[str, ...],
    photo: Path | None,
    director: int,
    allies: tuple[str, ...],
    intent: str,
    wound: float,
    play_for: str,
    as_json: bool,
) -> None:
    """Bid advice for a HAND such as "g6 g3 g3 g1 b4 b2"."""
    require(bool(hand) != bool(photo), "Give either a hand, such as 'g6 g3 b4', or --photo.")
    require(
        not any("/" in word for word in hand),
        "A hand is dice, such as 'g6 g3 b4'. Put --ally before each ally's pool.",
    )
    dice, sure = _from_photo(photo) if photo else (parse_dice(" ".join(hand)), True)
    try:
        advice = dicecup.advise(spell(dice), director, allies, intent, wound, play_for)
    except dicecup.InputError as error:
        raise click.UsageError(str(error)) from None
    advice = replace(advice, sure=sure)
    click.echo(
        json.dumps(advice.to_dict()) if as_json else _as_text(advice, bool(allies), play_for)
    )
