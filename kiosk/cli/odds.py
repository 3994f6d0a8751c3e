"""`dicecup odds`."""

import json
from fractions import Fraction

import click

import dicecup
from rules.chance import precisely

_WIDEST_BAR = 40
_TOO_RARE = Fraction(1, 100_000)  # the table leaves out each tail that is rarer than this


# A roll may begin with a minus, and may be typed without quotes.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="EXPR")
@click.option("--json", "as_json", is_flag=True, help="The mean, and the chance of each total.")
def odds(words: tuple[str, ...], as_json: bool) -> None:
    """Says what a roll such as 2d20kh1+5 means, and gives its exact odds."""
    found = dicecup.odds(" ".join(words))
    if as_json:
        click.echo(json.dumps(found.to_dict()))
        return
    click.echo(f"{found.roll}\n{found.words}\nAverage {found.mean:z.3f}\n")
    click.echo(f"{'Total':>7}{'Exactly':>9}{'Or more':>9}")
    at_least, likeliest = Fraction(1), max(found.chances.values())
    for total, chance in found.chances.items():
        if at_least >= _TOO_RARE and 1 - at_least + chance >= _TOO_RARE:
            bar = "#" * round(_WIDEST_BAR * chance / likeliest)
            click.echo(f"{total:>7}{precisely(chance):>9}{precisely(at_least):>9}  {bar}".rstrip())
        at_least -= chance
