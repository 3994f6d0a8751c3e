"""Sets of dice with numerals, for Mitsuba. Training uses neither this code nor these fonts."""

import subprocess
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product

import cv2
import mitsuba
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from tests.soak.path_traced import CACHE, FLOOR, RIGS, Rig, picture

WIDTH, TILE, PHI = 880, 160, (1 + 5**0.5) / 2  # a 16 mm die is 64 pixels, as in the reference build
CUBE, SIGNS = list(product((-1, 1), repeat=3)), list(product((-1, 1), repeat=2))
ZIGZAG = [(np.cos(k * np.pi / 5), np.sin(k * np.pi / 5), 0.1056 * (-1) ** k) for k in range(10)]


def rolled(*points):
    return [np.roll(point, shift) for point in points for shift in range(3)]


# By sides: the corners, their distance from the centre in edges of a d6, and a numeral's height.
SOLIDS = {
    4: ([each for each in CUBE if np.prod(each) > 0], 0.8, 0.29),
    6: (CUBE, 0.866, 0.54),
    8: (rolled((1, 0, 0), (-1, 0, 0)), 0.81, 0.41),
    10: ([*ZIGZAG, (0, 0, 1), (0, 0, -1)], 0.72, 0.36),
    12: ([*CUBE, *rolled(*((0, a / PHI, b * PHI) for a, b in SIGNS))], 0.72, 0.36),
    20: (rolled(*((0, a, b * PHI) for a, b in SIGNS)), 0.79, 0.27),
}
TENS = 100  # stands for the die of tens, among the numbers of sides
SEVEN = (*SOLIDS, TENS)
SOLIDS[TENS] = (*SOLIDS[10][:2], 0.3)


@dataclass(frozen=True)
class DiceSet:
    rig: Rig
    package: str
    font: str
    body: tuple
    vein: tuple
    ink: tuple
    mark: str
    at_base: bool = False
    ornate: bool = False


SETS = [
    DiceSet(RIGS[0], "paratype", "PTS75F.ttf", (170, 25, 30), (150, 20, 25), (240, 240, 235), "."),
    DiceSet(
        RIGS[1],
        "vollkorn",
        "Vollkorn-Medium.ttf",
        (235, 228, 205),
        (190, 180, 160),
        (25, 25, 25),
        "_",
        at_base=True,
    ),
    DiceSet(
        RIGS[2],
        "cantarell",
        "Cantarell-Regular.otf",
        (30, 50, 140),
        (70, 20, 100),
        (225, 190, 90),
        "_",
    ),
    DiceSet(
        RIGS[4],
        "quattrocento",
        "Quattrocento-Regular.otf",
        (30, 30, 34),
        (60, 60, 60),
        (210, 210, 215),
        ".",
        ornate=True,
    ),
]


@cache
def font_file(dice_set):
    folder = CACHE / "fonts" / dice_set.package
    if not folder.exists():
        folder.mkdir(parents=True)
        subprocess.run(["apt-get", "download", f"fonts-{dice_set.package}"], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "-x", next(folder.glob("*.deb")), folder], check=True)
    return next(folder.rglob(dice_set.font))


def stamp(tile, dice_set, text, height, rise=0.0, degrees=0.0):
    """Lengths are in edges of a d6, and a tile is two of them wide."""
    layer, scale = Image.new("L", tile.size), TILE / 2
    font, middle = ImageFont.truetype(str(font_file(dice_set)), 100), TILE / 2
    glyphs = Image.new("L", (400, 300))
    ImageDraw.Draw(glyphs).text((50, 50), text, 255, font)
    glyphs = glyphs.crop(glyphs.getbbox())
    tall = round(height * scale)
    wide = min(round(tall * glyphs.width / glyphs.height), round(1.3 * tall))
    left, top = round(middle - wide / 2), round(middle - rise * scale - tall / 2)
    layer.paste(glyphs.resize((wide, tall), Image.LANCZOS), (left, top))
    pen, thick, foot = ImageDraw.Draw(layer), tall / 7, top + tall
    if text in "69" and dice_set.mark == ".":
        pen.ellipse((left + wide + 1, foot - 1.3 * thick, left + wide + 1 + 1.3 * thick, foot), 255)
    elif text in "69":
        pen.rectangle((left, foot + thick * 0.7, left + wide, foot + thick * 1.4), 255)
    tile.paste(dice_set.ink, mask=layer.rotate(degrees, Image.BICUBIC))


def faces_of(corners):
    """Each face's outward normal and its corners, the farthest from its centre first."""
    planes = np.unique(ConvexHull(corners).equations.round(2) + 0.0, axis=0)
    groups = {tuple(np.flatnonzero(np.abs(corners @ p[:3] + p[3]) < 0.02)) for p in planes}
    for group in sorted(groups):
        own = corners[list(group)]
        normal = np.linalg.svd(own - own.mean(0))[2][2]
        order = np.argsort(-np.linalg.norm(own - own.mean(0), axis=1).round(3), kind="stable")
        yield normal * np.sign(normal @ own.mean(0)), own[order]


def painted_face(dice_set, sides, index, flat, tips):
    cloud = np.random.default_rng((sides, index)).random((12, 12)).astype(np.float32)
    cloud = np.clip(cv2.resize(cloud, (TILE, TILE), interpolation=cv2.INTER_CUBIC), 0, 1)[..., None]
    tile = Image.fromarray((cloud * dice_set.body + (1 - cloud) * dice_set.vein).astype(np.uint8))
    height = SOLIDS[sides][2] * (0.8 if dice_set.ornate else 1)
    if sides == 4:
        for (x, y), value in zip(flat, tips, strict=True):
            rise = -0.19 if dice_set.at_base else 0.3
            stamp(tile, dice_set, str(value), height, rise, np.degrees(np.arctan2(-x, y)))
        return tile
    text = {10: str((index + 1) % 10), TENS: f"{(index + 1) % 10}0"}.get(sides, str(index + 1))
    stamp(tile, dice_set, text, height)
    if dice_set.ornate:
        pen = ImageDraw.Draw(tile)
        outline = cv2.convexHull((TILE / 2 * (1 + flat * (0.86, -0.86))).astype(np.float32))[:, 0]
        pen.polygon(outline.ravel().tolist(), outline=dice_set.ink, width=2)
        for x, y in TILE / 2 * (1 + flat * (0.62, -0.62)):
            pen.arc((x - 4, y - 4, x + 4, y + 4), 0, 290, dice_set.ink, 2)
    return tile


@cache
def die_mesh(dice_set, sides):
    """Its faces are shrunk a little, and the hull round them bevels its edges."""
    corners = np.array(SOLIDS[sides][0], float)
    corners *= SOLIDS[sides][1] / np.linalg.norm(corners, axis=1).max()
    faces, charts, tiles = list(faces_of(corners)), [], []
    for index, (normal, own) in enumerate(faces):
        centre = own.mean(0)
        up = np.roll(normal, 1) if sides == 6 else own[0] - centre
        axes = np.array([np.cross(up, normal), up]) / np.linalg.norm(up)
        tips = [1 + np.linalg.norm(corners - each, axis=1).argmin() for each in own]
        charts.append((centre, axes))
        tiles.append(painted_face(dice_set, sides, index, (own - centre) @ axes.T, tips))
    normals = np.array([normal for normal, _ in faces])
    hull = ConvexHull(np.vstack([own.mean(0) + 0.92 * (own - own.mean(0)) for _, own in faces]))
    points, uvs = [], []
    for triangle, plane in zip(hull.points[hull.simplices], hull.equations, strict=True):
        outward = np.cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) @ plane[:3] > 0
        points.append(triangle if outward else triangle[::-1])
        index = (normals @ plane[:3]).argmax()
        x, y = ((points[-1] - charts[index][0]) @ charts[index][1].T).T
        uvs.append(np.c_[(index + (1 + x) / 2) / len(faces), (1 - y) / 2])
    texture = (np.hstack(tiles).astype(np.float32) / 255) ** 2.2
    properties = mitsuba.Properties()
    paint = {"type": "bitmap", "bitmap": mitsuba.Bitmap(texture), "raw": True}
    properties["bsdf"] = mitsuba.load_dict(
        {"type": "principled", "roughness": dice_set.rig.roughness**0.5, "base_color": paint}
    )
    return np.vstack(points), np.vstack(uvs), corners if sides == 4 else normals, properties


def posed(dice_set, sides, value, x, y, spin):
    points, _, ups, _ = die_mesh(dice_set, sides)
    turn = Rotation.from_euler("z", spin) * Rotation.align_vectors([[0, 0, 1]], [ups[value - 1]])[0]
    points = turn.apply(points)
    return points + np.array([x, y, -points[:, 2].min()])


def placed_die(dice_set, rig, *die):
    points, (_, uvs, _, properties) = posed(dice_set, *die), die_mesh(dice_set, die[0])
    mesh = mitsuba.Mesh(
        "die", len(points), len(points) // 3, props=properties, has_vertex_texcoords=True
    )
    parts = mitsuba.traverse(mesh)
    parts["vertex_positions"] = points.astype("f4").ravel()
    parts["vertex_texcoords"] = uvs.astype("f4").ravel()
    parts["faces"] = np.arange(len(points), dtype="u4")
    parts.update()
    return mesh


def throw(rng, dice_set, faces, floor=FLOOR):
    """Many dice touch, or lie by a wall."""
    dice, outlines = [], []
    while len(dice) < len(faces):
        place = rng.uniform(-0.5, 0.5, 2) * floor
        if dice and rng.random() < 0.4:
            place = dice[rng.integers(len(dice))][2:4] + rng.normal(0, 1, 2)
        die = (*faces[len(dice)], *place.tolist(), rng.uniform(0, 2 * np.pi))
        outline = cv2.convexHull(posed(dice_set, *die)[:, :2].astype(np.float32))
        clear = all(cv2.intersectConvexConvex(outline, each)[0] <= 0 for each in outlines)
        if clear and (np.abs(outline) < floor / 2).all():
            dice.append(die)
            outlines.append(outline)
    return dice


def scene(dice_set, name, rng, faces, pitch=0):
    """The picture, and each die's kind, value and place in it."""
    rig = replace(dice_set.rig, pitch=pitch)
    # From a seat, the near wall would hide the dice that lay against it.
    dice = throw(rng, dice_set, faces, FLOOR - (2, 3) if pitch else FLOOR)
    shown = picture(rig, f"{dice_set.package}-{name}", dice, partial(placed_die, dice_set), WIDTH)

    def truth(sides, value, x, y, _):
        face = ("tens", value % 10 * 10) if sides == TENS else (f"d{sides}", value)
        # The reader points to a d4's centre, and to any other die's top.
        return *face, *rig.pixel_of((x, y, 0.3 if sides == 4 else 1), WIDTH)

    return shown, [truth(*die) for die in dice]


def showings(dice_set):
    """Every face of the set, once."""
    faces = [(sides, value) for sides in SEVEN[:-1] for value in range(1, sides + 1)]
    for index in range(3):
        rng = np.random.default_rng((SETS.index(dice_set), index, 1))
        yield scene(dice_set, f"showing-{index}", rng, faces[index::3])


def rolls(dice_set, count):
    for index in range(count):
        rng = np.random.default_rng((SETS.index(dice_set), index))
        sides = rng.choice(SEVEN[:-1], rng.integers(5, 16)).tolist()
        yield scene(dice_set, f"roll-{index}", rng, [(s, int(rng.integers(s)) + 1) for s in sides])


def rolls_from_a_seat(dice_set, count):
    """The usual seven dice, from 25 to 55 degrees from overhead."""
    for index in range(count):
        rng = np.random.default_rng((SETS.index(dice_set), index, 2))
        faces = [(s, int(rng.integers(10 if s == TENS else s)) + 1) for s in SEVEN]
        yield scene(dice_set, f"seat-{index}", rng, faces, pitch=25 + index % 4 * 10)
