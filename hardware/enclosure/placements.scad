// Where each part goes, from how it lies on the printer's bed.
include <dimensions.scad>

function move(by) = [[1, 0, 0, by.x], [0, 1, 0, by.y], [0, 0, 1, by.z], [0, 0, 0, 1]];
function pitch(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function roll(a) = [[cos(a), 0, sin(a), 0], [0, 1, 0, 0], [-sin(a), 0, cos(a), 0], [0, 0, 0, 1]];
function undo(m) =
    [for (i = [0:3]) [for (j = [0:3]) i < 3 && j < 3 ? m[j][i] : i == j ? 1 : 0]]
    * move([for (i = [0:2]) -m[i][3]]);

screen_frame = move([0, front_y + bezel_thickness, head_z]) * pitch(90 - screen_tilt)
    * move([0, -bezel_span[0], 0]);
shelf_frame = move([0, shelf_edge[0], shelf_edge[1]]) * pitch(shelf_slope);
mark_frame = move([(tray.x - ledge_width) / 2, 0, rim_z - ledge_drop / 2]) * roll(-ledge_slope);
button_places = [for (i = [-2:2]) [i * button_pitch, 21]];

placements = [
    ["cup", move([0, 0, hood_floor])],
    ["lid", move([0, 0, rim_z + wall]) * roll(180)],
    ["hood", move([0, 0, 0])],
    ["chute", move([0, 0, chute_top]) * roll(180)],
    ["button_panel", move([-peg_bay_x + fit / 2, 0, 0]) * roll(90)],
    ["deck", move([0, 0, deck_z])],
    ["camera_mount", move([0, 0, lens_z])],
    ["diffuser", move([0, 0, lens_z])],
    ["head", screen_frame * move([0, bezel_span[1], 0]) * pitch(90)],
    ["bezel", screen_frame * move([0, 0, bezel_thickness]) * roll(180)],
    ["display_clamps", screen_frame * move([0, 0, clamp_z - clamp_thickness])],
    ["visor", screen_frame * move([0, 0, bezel_thickness])],
    ["visor_hinge", screen_frame * move([0, 0, bezel_thickness])],
    ["phone_rest", move([0, back_y, 0]) * pitch(-90)],
    ["base", move([0, 0, table_z])],
    ["platter", roll(180)],
    ["spine", move([0, back_y + loom.y + 2 * wall, 0]) * pitch(90)],
    ["seat_box", move([0, 0, seat_box.z + wall]) * roll(180)],
    ["seat_base", move([0, 0, wall]) * roll(180)],
];

function placement(name) = [for (entry = placements) if (entry[0] == name) entry[1]][0];

module on_bed(name) multmatrix(undo(placement(name))) children();
module on_screen() multmatrix(screen_frame) children();
module on_mark() multmatrix(mark_frame) children();
module on_pivot() translate(pivot) children();
// Outside the base's wall at this bearing, with Z outwards and Y up.
module on_base_wall(bearing) on_pivot() rotate(-bearing)
    translate([0, -base_radius, socket_z]) rotate([90, 0, 0]) children();
module on_shelf() multmatrix(shelf_frame) children();
