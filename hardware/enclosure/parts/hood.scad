// The walls round the cup. They guide it in, lift its lid, and carry everything else.
include <../shapes.scad>

sill = 14;

module side_outline() polygon([
    [porch_y, 0], [back_y, 0], [back_y, deck_z], [front_y, deck_z], shelf_top, shelf_edge
]);

// The pegs pass over its level part, then climb the curve.
module cam_outline() {
    radius = cam_radius + peg_radius + 0.1;
    difference() {
        translate([porch_y, 0]) square([back_y - porch_y, deck_z]);
        hull() at([cam_centre, [porch_y, cam_centre[1]], [cam_centre[0], deck_z], [porch_y, deck_z]])
            circle(radius, $fn = 96);
    }
}

module lead_in() along_z(hood_floor, rim_z)
    polygon([[bay_x - 1, porch_y - 1], [peg_bay_x, porch_y - 1], [bay_x - 1, porch_y + 20]]);

module side() {
    along_x(peg_bay_x, half_width) side_outline();
    difference() {
        along_x(bay_x, peg_bay_x + 1) intersection() { cam_outline(); side_outline(); }
        lead_in();
    }
}

module floor_plate() along_x(-half_width, half_width) polygon([
    [porch_y - sill, 0], [back_y, 0], [back_y, hood_floor], [porch_y, hood_floor], [porch_y - sill, 0.3]
]);

module port() along_y(-port_width / 2, port_width / 2) polygon([
    [bay_x - 1, port_z[0] - 1], [half_width + 1, port_z[0] + half_width + 1 - bay_x],
    [half_width + 1, port_z[1]], [bay_x - 1, port_z[1]]
]);

on_bed("hood") difference() {
    union() {
        both_sides() side();
        floor_plate();
        along_y(bay_back, back_y) translate([-half_width, 0]) square([2 * half_width, deck_z]);
    }
    on_left() port();
    along_x(-half_width - 1, half_width + 1) at(panel_screws) circle(d = m3_clear);
    on_left() along_x(bay_x + 0.8, half_width + 1) at(chute_screws) circle(d = m3_pilot);
    along_z(-1, 9) at(platter_screws) circle(d = m3_pilot);
    along_y(bay_back + 0.8, back_y + 1) at(spine_screws) circle(d = m3_pilot);
    along_z(deck_z - 12, deck_z + 1) at(deck_screws) circle(d = m3_pilot);
}
