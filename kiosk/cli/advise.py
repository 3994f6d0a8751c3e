"""`dicecup advise`."""

import json
import math
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kiosk.cli.shared import FILE, complain
from kiosk.faults import FaultError
from rules.campaign import MOST_PLAYERS
from rules.dice import MOST_DICE, Dice, Pool, parse_dice, parse_pool, spell
from rules.refusal import require
from rules.samsara.characters import Aim, Intent

if TYPE_CHECKING:
    from rules.samsara.advice.suggest import Advice


def _from_photo(photo: Path) -> tuple[Dice, bool]:
    from kiosk.settings import Colours
    from kiosk.tray import dice_of
    from vision.photos import UnreadableError, open_photo
    from vision.tray import TrayReader

    try:
        reading = TrayReader(Colours().model_dump()).read(open_photo(photo))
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


def _as_json(advice: "Advice", value: float, hand: Dice, sure: bool) -> str:
    bids = [
        {
            "dice": list(map(str, option.bid.dice)),
            "total": option.bid.total,
            "kind": option.bid.kind,
            "spare": list(map(str, option.bid.spare)),
            **{name: round(float(chance), 6) for name, chance in vars(option.odds).items()},
            "play": round(option.play or 0.0, 6),
        }
        for option in advice.options
    ]
    return json.dumps(
        {
            "hand": list(map(str, hand)),
            "sure": sure,
            "forced": advice.forced,
            "suggested": list(map(str, advice.suggested.bid.dice)),
            "reason": advice.reason,
            "optimal": advice.optimal,
            "game_value": round(value, 6),
            "bids": bids,
        }
    )


def _as_text(advice: "Advice", hand: Dice, with_allies: bool) -> str:
    from rules.chance import percent

    columns = ["win", "block", *["narrate", "party_win"] * with_allies]
    headings = "".join(f"{name.split('_')[0]:>8}" for name in (*columns, "play"))
    lines = [
        f"Hand: {spell(hand)}",
        f"Bid {spell(advice.suggested.bid.dice)}. {advice.reason}.",
        "",
    ]
    lines.append(f"  bid    total  kind {headings}  spare")
    for option in advice.options:
        bid, chances = (
            option.bid,
            [*(getattr(option.odds, name) for name in columns), option.play or 0],
        )
        star, odds = (
            "*" if option == advice.suggested else " ",
            "".join(f"{percent(c):>8}" for c in chances),
        )
        lines.append(
            f"{star} {spell(bid.dice)}  {bid.total:>5}  {bid.kind:5}{odds}  {spell(bid.spare)}"
        )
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
)
@click.option(
    "--wound",
    type=click.FloatRange(0, 100),
    default=Aim.wound,
    show_default=True,
    metavar="W",
    help="What one damage costs, where a round is worth 1.",
)
@click.option("--json", "as_json", is_flag=True)
def advise(
    hand: tuple[str, ...],
    photo: Path | None,
    director: int,
    allies: tuple[str, ...],
    intent: str,
    wound: float,
    as_json: bool,
) -> None:
    """Bid advice for a HAND such as "g6 g3 g3 g1 b4 b2"."""
    require(bool(hand) != bool(photo), "Give either a hand, such as 'g6 g3 b4', or --photo.")
    dice, sure = _from_photo(photo) if photo else (parse_dice(" ".join(hand)), True)
    sizes = sorted(parse_pool(ally).size for ally in allies)
    require(len(dice) >= 2, f"A hand needs at least two dice, and this has {len(dice)}.")
    require(min(sizes, default=2) >= 2, "An ally needs at least two dice.")
    require(len(sizes) < MOST_PLAYERS, f"A table seats at most {MOST_PLAYERS} players.")
    require(not math.isnan(wound), "--wound must be a number.")
    from rules.samsara.advice import equilibrium, situation, suggest

    game = situation.Situation(Pool.of(dice), director, tuple(sizes), Aim(Intent(intent), wound))
    strategy = equilibrium.solve(game)
    advice = suggest.advise(dice, game, strategy)
    click.echo(
        _as_json(advice, strategy.value, dice, sure)
        if as_json
        else _as_text(advice, dice, bool(allies))
    )
