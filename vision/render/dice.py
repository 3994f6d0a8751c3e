"""Paints dice of any kind, and their shadows, onto a canvas."""

from collections.abc import Sequence

from vision.arrays import Array
from vision.render.cube import Cube
from vision.render.polyhedron import Polyhedron
from vision.render.polyhedron_shading import draw_polyhedron, draw_polyhedron_shadow
from vision.render.shading import Light, draw_cube, draw_shadow

Die = Cube | Polyhedron


def draw_dice(canvas: Array, dice: Sequence[Die], light: Light, owners: Array) -> None:
    for die in dice:
        if isinstance(die, Cube):
            draw_shadow(canvas, die, light)
        else:
            draw_polyhedron_shadow(canvas, die, light)
    for index, die in enumerate(dice):
        if isinstance(die, Cube):
            draw_cube(canvas, die, light, owners, index)
        else:
            draw_polyhedron(canvas, die, light, owners, index)
