"""Paints one die and its shadow onto a canvas."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.cube import TOP_GRID, Cube, pip_layout
from vision.render.looks import Look
from vision.render.reflections import mirrored_lamp

_SMALLEST_DRAWN_EDGE = 34  # smaller dice are drawn enlarged, to smooth their outline
_FACE_AXES = [(1, 2), (0, 2), (0, 1)]
Window = tuple[int, int, int, int]  # left, top, right and bottom


@dataclass(frozen=True)
class Light:
    """`lamps` holds a direction towards each lamp; the first also casts the shadows."""

    lamps: Array = field(default_factory=lambda: np.array([[-0.4, -0.5, 0.77]], np.float32))
    ambient: float = 0.55
    sharpness: float = 40.0
    glint: float = 1.0
    sheen: float = 0.0  # a broad lamp mirrored in the top face
    streaks: float = 0.0  # a strip lamp mirrored where a polished face dips towards its pips
    flatness: float = 0.0  # light so even that only the steepest sides are shaded
    shadow: float = 0.5
    penumbra: float = 0.15
    contact: float = 0.55  # how dark it is right beside a die


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.sqrt((vectors**2).sum(0) + np.float32(1e-9)))


def mix(first: Array, second: Array, share: Array) -> Array:
    return np.asarray(first + (second - first) * share)


def _veining(look: Look, points: Array, rng: np.random.Generator) -> Array:
    """How much of each point has the vein's colour."""
    if look.pattern == "plain":
        return np.zeros(points.shape[1], np.float32)
    frequency = {"marbled": 7, "two-tone": 2.5, "speckled": 32, "grained": 3}[look.pattern]
    waves = rng.normal(0, frequency, (6, 3)).astype(np.float32) @ points
    waves += rng.uniform(0, 6, (6, 1)).astype(np.float32)
    noise = np.sin(waves[:4] + 1.5 * np.sin(waves[2:])).sum(0)
    if look.pattern == "grained":
        noise = np.sin(waves[0] * 9 + noise)
    shares = {"speckled": noise - 1.0, "two-tone": noise * 1.2 + 0.6}
    return np.asarray(np.clip(shares.get(look.pattern, noise * 0.4 + 0.35), 0, 1))


def body_colours(look: Look, points: Array, rng: np.random.Generator) -> Array:
    return mix(look.body[:, None], look.vein[:, None], _veining(look, points, rng))


def _chance_of(cube: Cube) -> np.random.Generator:
    """The same die always gets the same pattern."""
    return np.random.default_rng(cube.look.seed + cube.value + 7 * cube.sides)


def top_colour(cube: Cube) -> str:
    """A two-tone die is named by the colour that covers most of its top."""
    look = cube.look
    if look.vein_colour and _veining(look, TOP_GRID.T, _chance_of(cube)).mean() > 0.5:
        return look.vein_colour
    return look.colour


def _emblem(flat: Array, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    stamp = np.zeros((64, 64), np.uint8)
    if rng.random() < 0.5:
        cv2.putText(stamp, str(rng.choice(list("123456AKQ&@$"))), (16, 48), 2, 1.5, 255, 4)
    else:
        outline = rng.integers(12, 52, (int(rng.integers(6, 12)), 2)).astype(np.int32)
        cv2.polylines(stamp, [outline], True, 255, int(rng.integers(3, 7)))
    column, row = np.clip((flat + 0.5) * 63, 0, 63).astype(int)
    return np.asarray(stamp[row, column] / np.float32(255))


def _pips(cube: Cube, points: Array, softness: float) -> tuple[Array, Array, Array]:
    """How much of each point is pip, whether in the ace's ink, and the dimple's slope there."""
    look = cube.look
    cover, ace = np.zeros((2, points.shape[1]), np.float32)
    slope = np.zeros_like(points)
    for axis, positive_value in enumerate(cube.face_values):
        for sign, value in ((1, positive_value), (-1, 7 - positive_value)):
            on_face = np.flatnonzero(points[axis] * sign > 0.47)
            if not on_face.size:
                continue
            across = list(_FACE_AXES[axis])
            flat = points[across][:, on_face]
            if look.emblem and value == cube.value:
                cover[on_face] = _emblem(flat, look.seed)
                continue
            radius = look.pip_radius * (look.ace_scale if value == 1 else 1)
            layout = pip_layout(value, look)
            nearest = (flat.T @ layout.T - (layout**2).sum(1) / 2).argmax(1)
            offset = flat - layout[nearest].T
            inside = np.clip((radius - np.sqrt((offset**2).sum(0))) / softness + 0.5, 0, 1)
            cover[on_face], ace[on_face] = inside, value in (1, 4)
            slope[np.ix_(np.array(across), on_face)] = offset * inside * (-look.pip_depth / radius)
    return cover, ace, slope


def _shade(cube: Cube, light: Light, near: Array, far: Array, softness: float) -> Array:
    look, rng = cube.look, _chance_of(cube)
    cover, ace, slope = _pips(cube, near, softness)
    core = np.float32(0.5 - look.bevel - 0.01)
    flat_normals = unit(near - np.clip(near, -core, core))
    radius = np.sqrt((near**2).sum(0))
    on_ball = np.clip((radius - np.float32(look.sphere - 0.02)) / 0.02, 0, 1)
    normals = unit(mix(flat_normals, near / radius, on_ball) + slope)

    lamps = light.lamps @ cube.rotation
    sky = 0.62 + 0.38 * (cube.rotation[2] @ normals)
    direct = np.maximum(lamps[0] @ normals, 0) / max(float(light.lamps[0, 2]), 0.5)
    lit = light.ambient * sky + (1 - light.ambient) * direct
    if light.flatness:
        lit = mix(
            lit, np.ones_like(lit), light.flatness * np.clip(4 * cube.rotation[2] @ normals, 0, 1)
        )

    body = body_colours(look, near, rng)
    if look.inset:
        from_middle = np.sqrt(np.maximum(radius**2 - 0.25, 0))
        disc = np.clip((look.inset - from_middle) / softness + 0.5, 0, 1)
        body = mix(body, body * np.float32(look.inset_shade), disc)
    if look.clarity:
        thickness = np.sqrt(((near - far) ** 2).sum(0))
        bent = rng.normal(0, 0.06, (3, 1)).astype(np.float32) * (np.abs(far) < 0.47)
        ghost = _pips(cube, far + bent, rng.uniform(0.03, 0.09))[0] * rng.uniform(0.2, 1.0)
        glow = 0.35 + 0.9 * np.abs(np.sin(thickness * 4 + far[0] * 5))
        body = body * (1 - look.clarity + look.clarity * glow)
        # The far pips show as shadows or, lit from within, as their ink in the body's tint.
        tinted = look.ink * (look.body / look.body.max()) ** 0.6 * rng.uniform(0.15, 0.7)
        shown = body * 0.2 if rng.random() < 0.3 else tinted[:, None]
        body = mix(body, shown, ghost * look.clarity**0.5)
    if look.metallic:  # it mirrors the light and dark parts of the room
        room = np.sin(rng.normal(0, 4, (3, 3)).astype(np.float32) @ (near + normals)).sum(0)
        body = body * np.exp(room * np.float32(rng.uniform(0.2, 0.7)))
    ink = look.ink[:, None]
    if look.ace_ink is not None:
        ink = mix(ink, look.ace_ink[:, None], ace)
    colour = mix(body, ink, cover) * lit

    if light.streaks and look.gloss > 0.15:
        colour += light.streaks * mirrored_lamp(cube, near, rng)

    view = cube.towards_camera
    facing = view @ normals
    mirrored = 2 * facing * normals - view[:, None]
    glints = np.exp(np.float32(light.sharpness) * (lamps @ mirrored - 1)).sum(0)
    # A lamp mirrored squarely in a flat face would hide its pips; the sheen stands in for that.
    curved = np.clip(6 * (1 - np.abs(normals).max(0)), 0.06, 1)
    ramp = np.clip(0.6 + rng.normal(0, 0.9, 3).astype(np.float32) @ near, 0, 1.4)
    sheen = light.sheen * ramp * np.clip(normals[2], 0, 1) ** 12 * (1 - 0.6 * cover)
    rim = 0.1 * (1 - np.clip(facing, 0, 1)) ** 3
    shine = (light.glint * glints * curved + rim) * (1 - light.flatness) + sheen + 0.008
    return np.asarray(colour + look.gloss * shine)


def window_of(canvas: Array, outline: Array, margin: float) -> Window | None:
    left, top = np.maximum(np.floor(outline.min(0) - margin), 0).astype(int)
    right, bottom = np.minimum(np.ceil(outline.max(0) + margin), canvas.shape[1::-1]).astype(int)
    return (int(left), int(top), int(right), int(bottom)) if right > left and bottom > top else None


def darken(canvas: Array, outline: Array, blur: float, depth: float, look: Look) -> None:
    sigma = blur + 0.3
    if window := window_of(canvas, outline, 2.5 * sigma):
        left, top, right, bottom = window
        shade: Array = np.zeros((bottom - top, right - left), np.float32)
        hull = cv2.convexHull((outline - (left, top)).astype(np.int32))
        cv2.fillConvexPoly(shade, hull, depth)
        box = (int(sigma) * 2 + 1,) * 2
        shade = cv2.blur(cv2.blur(shade, box), box)
        through = np.sqrt(look.body) * look.clarity
        canvas[top:bottom, left:right] *= 1 - shade[..., None] * (1 - through)


def draw_shadow(canvas: Array, cube: Cube, light: Light) -> None:
    square = np.array([(x, y, -0.5) for x in (-0.45, 0.45) for y in (-0.45, 0.45)])
    foot = cube.project(square)
    fall = cube.table_to_pixels @ (-light.lamps[0, :2] / light.lamps[0, 2])
    cast = np.vstack([foot, foot + fall])
    for outline, blur, depth in ((cast, light.penumbra, light.shadow), (foot, 0.13, light.contact)):
        darken(canvas, outline, blur * cube.size, depth, cube.look)


def lay_sprite(
    canvas: Array, owners: Array, label: int, window: Window, hit: Array, colours: Array
) -> None:
    """`hit` may be finer than the window. `colours` is 3 by the number of hits."""
    left, top, right, bottom = window
    sprite = np.zeros((*hit.shape, 4), np.float32)
    sprite[hit, :3], sprite[hit, 3] = colours.T, 1
    small = cv2.resize(sprite, (right - left, bottom - top), interpolation=cv2.INTER_AREA)
    patch = canvas[top:bottom, left:right]
    patch[:] = patch * (1 - small[..., 3:]) + small[..., :3]
    owners[top:bottom, left:right][small[..., 3] > 0.5] = label


def draw_cube(canvas: Array, cube: Cube, light: Light, owners: Array, label: int) -> None:
    """Also writes `label` into `owners` wherever the die is now uppermost."""
    window = window_of(canvas, cube.corners(), 1)
    if window is None:
        return
    left, top, right, bottom = window
    zoom = math.ceil(_SMALLEST_DRAWN_EDGE / cube.size)
    ys, xs = (np.mgrid[top * zoom : bottom * zoom, left * zoom : right * zoom] + 0.5) / zoom - 0.5
    hit, near, far = cube.cast(xs.ravel(), ys.ravel())
    if not hit.any():
        return
    colours = _shade(cube, light, near, far, 1.2 / (cube.size * zoom))
    lay_sprite(canvas, owners, label, window, hit.reshape(xs.shape), colours)
