"""The files that are shipped ready to print are those that the source makes."""

import shutil

import pytest

from hardware import prints


@pytest.mark.parametrize("source", sorted(prints.SOURCES.glob("*.scad")), ids=lambda p: p.stem)
def test_a_shipped_file_was_built_from_todays_source(source):
    assert prints.is_current(source), "Run: make -C hardware stl sliced"


def test_a_changed_dimension_is_noticed_in_the_parts_that_use_it(tmp_path):
    model = shutil.copytree(prints.HARDWARE / "enclosure", tmp_path / "hardware/enclosure")
    (tmp_path / "kiosk").symlink_to(prints.HARDWARE.parent / "kiosk")  # for the font
    dimensions = model / "dimensions.scad"
    dimensions.write_text(dimensions.read_text().replace("mark_paper = 16", "mark_paper = 17"))
    assert not prints.is_current(model / "parts/cup.scad")
    assert prints.is_current(model / "parts/deck.scad")


def test_every_picture_can_still_be_drawn(tmp_path):
    for scene in ["kiosk", "reveal", "opening", "exploded", "back"]:
        shapes = tmp_path / f"{scene}.csg"
        prints.openscad(prints.HARDWARE / "enclosure/scenes.scad", shapes, "-D", f'scene="{scene}"')
        assert "hood.stl" in shapes.read_text()
