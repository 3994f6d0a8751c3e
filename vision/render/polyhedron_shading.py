"""The colour of each point on a die with numerals or symbols, and how much of it is ink."""

import math

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.kinds import RADIUS, Shape
from vision.render.cube_shading import body_colours
from vision.render.lettering import depth_in_ink
from vision.render.light import Light, mirrored_table, mix, unit, waves
from vision.render.polyhedron import Polyhedron

_WIDEST = {Shape.D4: 0.8, Shape.D12: 1.5, Shape.D20: 1.55, Shape.D10: 1.55}  # in the face's room


def _d4_numerals(die: Polyhedron, points: Array, faces: Array) -> tuple[Array, Array, Array]:
    """Each face bears three, each upright when the corner that it points to is the tip."""
    planes, lettering = die.solid, die.lettering
    towards = -planes.normals @ points * (-1 if lettering.at_base else 1)
    towards[faces, np.arange(len(faces))] = -9
    tips = towards.argmax(0)
    up = unit((-planes.normals[tips] - planes.centres[faces]).T)
    right, local = np.cross(planes.normals[faces].T, up, axis=0), points - planes.centres[faces].T
    shift = lettering.height / 2 - 0.9 if lettering.at_base else 1.1 - lettering.height / 2.4
    shift -= math.copysign(1, shift) * lettering.huddle
    return tips, (local * right).sum(0) / planes.room, shift - (local * up).sum(0) / planes.room


def _scrollwork(die: Polyhedron, across: Array, down: Array, from_numeral: Array) -> Array:
    lettering, rng = die.lettering, np.random.default_rng(die.look.seed)
    flat, beyond = np.stack([across, down]), np.hypot(across, down) - 0.6 * lettering.filigree
    if lettering.scrollwork == "leaves":
        ornament = 0.05 * (waves(rng, flat, rng.uniform(7, 14), 6).sum(0) - rng.uniform(0.2, 1.4))
    elif lettering.scrollwork == "runes":  # short, fine strokes
        field = waves(rng, flat, rng.uniform(6, 11), 6)
        strokes = rng.uniform(0.015, 0.035) - 0.08 * np.abs(field[:3].sum(0))
        ornament = np.minimum(strokes, 0.1 * (field[3:].sum(0) + rng.uniform(0, 1)))
    else:
        ornament = 0.035 - 0.09 * np.abs(waves(rng, np.stack([np.abs(across), down]), 7, 3).sum(0))
        beyond -= 0.4 * lettering.filigree
    clear = from_numeral - rng.uniform(0.05, 0.16)
    return np.asarray(np.minimum(ornament, np.minimum(beyond, clear)))


def _ornament(die: Polyhedron, across: Array, down: Array, from_numeral: Array) -> Array:
    lettering, depth = die.lettering, np.full(len(across), -1, np.float32)
    if lettering.ring:
        below = down - lettering.rise - 0.15 if lettering.rosette else down
        radius, angle = np.hypot(across, below), np.arctan2(across, below)
        teeth = np.maximum(np.sin(lettering.teeth * angle), 0) * 0.07
        depth = lettering.ring_width + teeth - np.abs(radius - lettering.ring - teeth)
        if lettering.rosette:
            hub = lettering.ring * 0.3 - radius
            arc = np.minimum(0.04 - np.abs(radius - 0.8), below + 0.1 * (lettering.teeth % 4) - 0.1)
            depth = np.maximum.reduce([depth, hub, arc])
    if lettering.filigree:
        depth = np.maximum(depth, _scrollwork(die, across, down, from_numeral))
    return depth


def _ink(die: Polyhedron, points: Array, faces: Array) -> Array:
    """Two rows: how far each point is inside a numeral, and an ornament, in radii of the die."""
    planes, lettering = die.solid, die.lettering
    if die.shape is Shape.D4:
        numbers, across, down = _d4_numerals(die, points, faces)
    else:
        local, numbers = points - planes.centres[faces].T, np.minimum(faces, len(die.texts) - 1)
        x, y = ((local * planes.frames[faces, axis].T).sum(0) / planes.room for axis in (0, 1))
        cos, sin = math.cos(lettering.turn), math.sin(lettering.turn)
        across, down = cos * x + sin * y, cos * y - sin * x + lettering.rise
    height, widest = lettering.height, _WIDEST.get(die.shape, 1.6)
    if die.tens and lettering.turn:  # a kite is longer than it is wide
        widest = 2.1
    if lettering.wobble:
        bends = waves(np.random.default_rng(die.look.seed), np.stack([across, down]), 2.5, 2)
        across, down = np.stack([across, down]) + bends * np.float32(lettering.wobble * height)
    if lettering.taper:
        down = down / np.maximum(1 - np.float32(lettering.taper) * across, 0.4)
    depth = height * depth_in_ink(
        lettering, die.texts[numbers], across / height, down / height, min(widest / height, 1.7)
    )
    depth[faces >= len(die.texts)] = -1
    return np.stack([depth, _ornament(die, across, down, -depth)], dtype=np.float32) * planes.room


def _seen_through(
    die: Polyhedron, points: Array, normals: Array, body: Array, rng: Generator
) -> Array:
    """Each face bends the ray, and so shows its own part of the far side."""
    look, planes = die.look, die.solid
    rays = unit(-die.towards_camera[:, None] - normals * np.float32(rng.uniform(0.1, 0.7)))
    speeds = np.maximum(planes.normals @ rays, 1e-3)
    lengths = (planes.reaches[:, None] + 0.01 - planes.normals @ points) / speeds
    faces, thickness = lengths.argmin(0), lengths.min(0)
    ghost = np.clip(
        _ink(die, points + rays * thickness, faces).max(0) / rng.uniform(0.02, 0.07) + 0.5, 0, 1
    )
    glow = rng.uniform(0.25, 1.7, len(planes.normals)).astype(np.float32)[faces]
    body = body * (1 - look.clarity + look.clarity * glow)
    tinted = look.ink * (look.body / look.body.max()) ** 0.6 * rng.uniform(0.15, 0.7)
    shown = body * 0.25 if rng.random() < 0.4 else tinted[:, None]
    return mix(body, shown, ghost * np.float32(look.clarity**0.5 * rng.uniform(0.2, 1)))


def _engraving(
    die: Polyhedron, points: Array, faces: Array, depth: Array, lamp: Array, pixel: float
) -> tuple[Array, Array]:
    """Where a groove's two walls are, as 1 and -1, and how much light each point gets for it."""
    look = die.look
    if look.pip_depth <= 0.3:
        return np.zeros_like(depth), np.ones_like(depth)
    step = 0.028 * look.pip_depth
    shifted = _ink(die, points + lamp[:, None] * np.float32(step), faces).max(0)
    groove, beside = (np.clip(each / pixel + 0.5, 0, 1) for each in (depth, shifted))
    walls = np.exp(look.chisel * groove * np.clip((shifted - depth) / step, -1, 1))
    edges = 1 - look.outline * np.exp(-((depth / max(0.014, pixel / 2)) ** 2))
    return beside - groove, (1 + (beside - groove) / 2) * walls * edges


def polyhedron_colours(
    die: Polyhedron, light: Light, points: Array, pixel: float, table: Array
) -> tuple[Array, Array]:
    look, planes, rng = die.look, die.solid, np.random.default_rng(die.seed)
    shown = np.flatnonzero(planes.normals @ die.towards_camera > -0.4)
    heights = planes.normals[shown] @ points - planes.reaches[shown, None]
    nearest, columns = heights.argmax(0), np.arange(points.shape[1])
    faces, heights = shown[nearest], heights - heights.max(0)
    normals = unit(
        planes.normals[shown].T @ np.maximum(1 + heights / np.float32(look.bevel), 0) ** 2
    )
    radius = np.sqrt((points**2).sum(0))
    normals = mix(normals, points / radius, np.clip((radius - look.sphere + 0.02) / 0.02, 0, 1))
    heights[nearest, columns] = -9
    to_edge = -heights.max(0)

    lamps, view = light.lamps @ die.rotation, die.towards_camera
    halfway = unit(view + die.rotation[2] + lamps[0] * np.float32(rng.random()))
    depths, (inset, width) = _ink(die, points, faces), die.lettering.border
    relief, shade = _engraving(die, points, faces, depths.max(0), lamps[0], pixel)
    if width:
        depths[1] = np.maximum(depths[1], width * planes.room - abs(to_edge - inset * planes.room))
    numeral, ornament = np.clip(depths / pixel + 0.5, 0, 1)
    cover = np.maximum(numeral, ornament * np.float32(die.lettering.ornament_shade))
    # From the side, a groove's wall hides the ink in it. A d4 is made to be read from the side.
    if rng.random() < 0.4 and die.shape is not Shape.D4:
        cover = cover * np.clip((view @ normals) * np.float32(rng.uniform(1.2, 2.2)), 0, 1) ** 2
    body = body_colours(look, points, rng)
    if look.clarity:
        body = _seen_through(die, points, normals, body, rng)
    if rng.random() < 0.1 and not look.pristine:  # worn ink
        cover = cover * np.clip(
            waves(rng, points, 12, 3).sum(0) * 0.3 + rng.uniform(0.75, 1.1), 0.25, 1
        )
    ink = (
        look.ink[:, None]
        * (1 + rng.uniform(-0.3, 0.3, len(planes.normals)).astype(np.float32))[faces]
    )
    if rng.random() < 0.35:  # metallic ink is bright only where it faces the lamp
        ink = ink * np.maximum(halfway @ normals, 0.3) ** np.float32(rng.uniform(1, 3))
    if look.metallic:  # each face mirrors a light or a dark part of the room
        room = np.exp(waves(rng, normals + points * np.float32(0.2), 3, 3).sum(0) * np.float32(0.5))
        body, ink = (body * room, ink) if body.mean() > ink.mean() else (body, ink * room)
    above = (die.rotation[2] @ points - (die.hull @ die.rotation[2]).min()) * np.float32(RADIUS)
    lit = light.on(die.rotation @ normals, np.maximum(above, 0), table)
    lit *= shade
    colour = mix(body, ink, cover) * lit

    facing = view @ normals
    mirrored = 2 * facing * normals - view[:, None] + points * np.float32(rng.uniform(0, 0.25))
    glints = np.exp(np.float32(light.sharpness) * (lamps @ unit(mirrored) - 1)).sum(0)
    curved = np.clip(1.2 - to_edge / look.bevel, 0, 1) + np.abs(relief) * 0.5
    # A flat face mirrors one part of the room, so glare takes a whole face at a time.
    room = rng.exponential(1, len(planes.normals)).astype(np.float32)[faces] * (
        light.sheen * 0.7 + 0.006
    )
    ramp = np.clip(0.7 + rng.normal(0, 0.6, 3).astype(np.float32) @ points, 0, 1.4)
    flat = (np.minimum(glints * light.glint * 0.3, 0.45) + room * ramp) * (1 - 0.6 * cover)
    # The lamp itself, as bright as the ink, but not in the ink's groove.
    if rng.random() < 0.1 and not look.pristine:
        smooth = np.clip((-depths.max(0) - rng.uniform(0.005, 0.03)) / pixel + 0.5, 0, 1) * (
            1 - curved
        )
        glaring = faces == (planes.normals @ halfway).argmax()
        colour += glaring * np.maximum(smooth, 0) * ramp * np.float32(rng.uniform(0.1, 0.7))
    rim = 0.08 * (1 - np.clip(facing, 0, 1)) ** 3
    shine = light.glint * glints * curved + flat + rim
    shine = shine + mirrored_table(table, die.rotation[2] @ mirrored, facing, rng.random() ** 3)
    return colour + look.gloss * shine, numeral
