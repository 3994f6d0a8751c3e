"""Labelled real photos, which are for measuring only."""

import json
from collections import Counter
from math import dist

from tests.trays import reader
from vision.kinds import ANY_KIND, Kind
from vision.photos import open_photo

GAME_COLOURS = ("white", "black", "red")
POOLS = {
    "pips": ("pips", "pips-plain", "pips-wild", "pips-slanted"),
    "crowded pips": ("pips-crowded",),
    "numerals": ("numerals", "numerals-wild", "handfuls", "tens"),
    "numerals from a seat": ("numerals-slanted", "handfuls-slanted"),
    "Fate dice": ("fate",),
}


def labels(folder):
    return list(map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()))


def counted_photos(folder):
    """Each picture with its label, but for views from the side and faces that bear a logo."""
    for label in labels(folder):
        if label["view"] != "oblique" and all(die["marks"] != "symbol" for die in label["dice"]):
            yield open_photo(folder / label["file"]), label


def kinds_of(label):
    """What a game would have asked for."""
    kinds = {
        Kind(
            "tens"
            if "tens" in die
            else f"d{die['sides']}"
            if die["marks"] == "numerals"
            else die["marks"]
        )
        for die in label["dice"]
    }
    return frozenset(kinds) if len(kinds) == 1 else ANY_KIND


def total_score(folder, kinds=None):
    total = Counter()
    for picture, label in counted_photos(folder):
        total.update(score(label, reader(kinds=kinds or kinds_of(label)).read(picture)))
    return total


def score(label, reading):
    """Pairs dice nearest first, or by value where the label has no positions."""

    def gap(truth, die):
        return (
            dist((truth["x"], truth["y"]), (die.x, die.y))
            if "x" in truth
            else (truth["sides"], truth["value"]) != (die.kind.sides, die.value)
        )

    paired = {}
    gaps = sorted(
        (gap(truth, die), i, j)
        for i, truth in enumerate(label["dice"])
        for j, die in enumerate(reading.dice)
    )
    for distance, i, j in gaps:
        if distance <= 0.1 * max(label["size"]) and i not in paired and j not in paired.values():
            paired[i] = j
    pairs = [(label["dice"][i], reading.dice[j]) for i, j in paired.items()]
    values = [
        (truth["sides"], truth["value"]) == (die.kind.sides, die.value) for truth, die in pairs
    ]
    colours = [
        truth["colour"] == die.colour
        for truth, die in pairs
        if truth["marks"] == "pips"
        and truth.get("colour") in GAME_COLOURS
        and not truth.get("colour_ambiguous")
    ]
    dice = len(label["dice"]) + len(reading.dice) - len(pairs)
    exact = sum(values) == dice and all(colours)
    return Counter(
        rolls=1,
        dice=dice,
        dice_right=sum(values),
        coloured=len(colours),
        colour_right=sum(colours),
        exact=int(exact),
        sure=int(reading.sure),
        sure_but_wrong=int(reading.sure and not exact),
    )
