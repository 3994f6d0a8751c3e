"""Path-traces the camera's view inside the built hood, and gives it to the reader.

python -m tests.hardware.studies.camera_view [ROLLS]
"""

import sys

import cv2
import numpy as np
from manifold3d import Manifold

from kiosk.devices.picamera import FRAME_WIDTH
from tests.hardware.built.model import BUILT, cup, kiosk, lid, lid_angle, size, together
from tests.hardware.studies.felts import DICE, linear, score
from tests.soak.path_traced import Move, Rig, mitsuba, placed_die, rgb
from tests.trays import calibration_of
from vision.render.lens import develop
from vision.tray import TrayReader

FELT = "Royal blue"
WHITE_PLASTIC, DARK_PLASTIC = 0.75, 0.05
GLOSSY = Rig("hood", felt=(), wall=(), roughness=0.06)


def matt(solid, colour, edge):
    """Mitsuba's dice are one unit wide and rest at height 0, so the hood is scaled to suit."""
    shape = solid.translate((0, 0, -size.felt_z)).scale((1 / edge,) * 3).to_mesh()
    properties = mitsuba.Properties()
    properties["bsdf"] = mitsuba.load_dict({"type": "diffuse", "reflectance": rgb(colour)})
    mesh = mitsuba.Mesh("part", len(shape.vert_properties), len(shape.tri_verts), props=properties)
    arrays = mitsuba.traverse(mesh)
    arrays["vertex_positions"] = shape.vert_properties.astype("f4").ravel()
    arrays["faces"] = shape.tri_verts.astype("u4").ravel()
    arrays.update()
    return mesh


def paper_mark(seat):
    marks = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    black_cells = np.argwhere(cv2.aruco.generateImageMarker(marks, seat, 6) == 0)
    cell = size.mark / 6
    paper = Manifold.cube((size.mark_paper, size.mark_paper, 0.2), center=True)
    ink = together(
        Manifold.cube((cell, cell, 0.15)).translate(((column - 3) * cell, (2 - row) * cell, 0))
        for row, column in black_cells
    )
    return (solid.transform(size.mark_frame[:3]) for solid in (paper, ink))


def throw(rng, colours, edge):
    dice, boxes = [], []
    while len(dice) < len(colours):
        spin = rng.uniform(0, 90)
        reach = np.divide(size.felt_size, 2 * edge) - np.sin(np.radians(spin + 45)) / 2**0.5
        x, y = np.clip(rng.uniform(-1.1, 1.1, 2), -1, 1) * reach
        box, in_corner = ((x, y), (1, 1), spin), (np.abs([x, y]) > reach - 0.2).all()
        if not in_corner and not any(cv2.rotatedRectangleIntersection(box, b)[0] for b in boxes):
            boxes.append(box)
            x += size.felt_centre[0] / edge
            dice.append((str(colours[len(dice)]), int(rng.integers(1, 7)), x, y, spin))
    return dice


def trace(dice, edge):
    """The diffuser is taken to glow evenly, but for the camera's well."""
    height, well = (size.camera_height - 0.5) / edge, size.camera_well_radius
    felt = Manifold.cube((*size.felt_size, 0.1), center=True)
    felt = felt.translate((*size.felt_centre, size.felt_z))
    paper, ink = paper_mark(seat=1)
    scene = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 5},
        "camera": {
            "type": "perspective",
            "fov": size.field_of_view[0],
            "near_clip": 0.5,
            "to_world": Move().look_at([0, 0, height], [0, 0, 0], [0, 1, 0]),
            "film": {"type": "hdrfilm", "width": FRAME_WIDTH, "height": FRAME_WIDTH * 9 // 16},
            "sampler": {"type": "multijitter", "sample_count": 9},
        },
        "diffuser": {
            "type": "rectangle",
            "to_world": Move()
            .translate([0, 0, height])
            .scale([*np.divide(size.tray, 2 * edge), 1])
            .rotate([1, 0, 0], 180),
            "emitter": {"type": "area", "radiance": rgb([4.2] * 3)},
        },
        "well": matt(
            Manifold.cylinder(0.1, well).translate((0, 0, size.lens_z - 1)),
            [DARK_PLASTIC] * 3,
            edge,
        ),
        "hood": matt(kiosk() + lid(lid_angle(0)), [WHITE_PLASTIC] * 3, edge),
        "cup": matt(cup(), [DARK_PLASTIC] * 3, edge),
        "paper": matt(paper, [WHITE_PLASTIC] * 3, edge),
        "ink": matt(ink, [DARK_PLASTIC] * 3, edge),
        "felt": matt(felt, linear(FELT)[::-1], edge),
    }
    scene |= {f"die{index}": placed_die(GLOSSY, *die) for index, die in enumerate(dice)}
    light = np.array(mitsuba.render(mitsuba.load_dict(scene)))[..., ::-1]
    return cv2.medianBlur(develop(light), 3)  # so few samples are far noisier than a sensor


def calibrate(rng, edge):
    samples = {colour: trace(throw(rng, [colour] * 4, edge), edge) for colour in DICE}
    return calibration_of(trace([], edge), samples)


def main(rolls=8):
    folder = BUILT / "camera-view"
    folder.mkdir(exist_ok=True)
    for edge in (16, 12):
        rng, results = np.random.default_rng(edge), []
        calibration = calibrate(rng, edge)
        reader = TrayReader(calibration=calibration)
        for index in range(rolls):
            dice = throw(rng, rng.choice(DICE, rng.integers(4, 15)), edge)
            picture = trace(dice, edge)
            cv2.imwrite(str(folder / f"{edge}mm-{index}.png"), picture)
            results.append((reader.read(picture), sorted(die[:2] for die in dice)))
        right, sure, wrong = score(results)
        print(f"{edge} mm: of {rolls} rolls, {right} right, {sure} sure, {wrong} sure but wrong")
        problems = {problem.value for seen, _ in results for problem in seen.problems}
        print(*calibration.warnings(), *sorted(problems), sep="; ", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
