"""The build guide agrees with what it describes."""

import re

import pytest

from hardware import prints
from tests.hardware.sources import GUIDE, HARDWARE, table
from tests.hardware.studies.felts import DICE, FELTS, least_gap


def test_the_guide_shows_every_picture_and_no_missing_one():
    assert set(re.findall(r"pictures/([\w.-]+)", GUIDE)) == {
        path.name for path in (HARDWARE / "pictures").iterdir()
    }


def test_every_printed_part_is_listed():
    assert set(table("File")) == {path.stem for path in HARDWARE.glob("enclosure/parts/*.scad")}


def test_every_part_is_shipped_with_the_slicers_hours_and_grams():
    record = prints.recorded()
    assert {name: cells[-2:] for name, cells in table("File").items()} == {
        name: [str(entry["hours"]), str(entry["grams"])] for name, entry in record.items()
    }
    assert {path.stem: prints.checksum(path) for path in prints.PRINTS.glob("*.stl")} == {
        name: entry["file"] for name, entry in record.items()
    }


@pytest.mark.parametrize(
    ("build", "copies"),
    [
        ("The kiosk, with one cup", {"Kiosk": 1, "Cup": 1}),
        ("On a turntable", {"Kiosk": 1, "Cup": 1, "Turntable": 1}),
        ("For five seats", {"Kiosk": 1, "Cup": 5, "Turntable": 1, "Seat": 5}),
    ],
)
def test_a_builds_hours_and_grams_add_up(build, copies):
    parts = table("File").values()
    totals = [sum(copies.get(row[0], 0) * float(row[at]) for row in parts) for at in (-2, -1)]
    assert table("Build")[build][-2:] == [f"{total:,.0f}" for total in totals]


def test_the_cost_adds_up():
    costs = {part: int(cells[-1]) for part, cells in table("Part").items()}
    assert costs.pop("Total") == sum(costs.values())


def test_the_chosen_felt_keeps_furthest_from_the_dice():
    gaps = {felt: [round(least_gap(felt, colour)) for colour in DICE] for felt in FELTS}
    assert {felt: list(map(int, cells[:3])) for felt, cells in table("Felt").items()} == gaps
    best = max(gaps, key=lambda felt: min(gaps[felt]))
    assert best.lower() in table("Part")["Self-adhesive felt"][0]
