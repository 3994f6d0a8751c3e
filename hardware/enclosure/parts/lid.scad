// The cup's lid. It is hinged by the handle, so that in the hood it stands between dice and doorway.
include <../shapes.scad>

knuckle_x = knuckle_width / 2 + fit;
peg = peg_at(0);

module plate() along_z(rim_z, rim_z + wall) hull() {
    rounded(cup, tray_corner + wall);
    spanning([-cup.x / 2, hinge[0] - knuckle_radius], [cup.x / 2, 0], 3);
}

module knuckle() along_x(knuckle_x, knuckle_x + 7) difference() {
    hull() {
        translate(hinge) circle(knuckle_radius);
        translate([hinge[0] - knuckle_radius, rim_z]) square([2 * knuckle_radius, 1]);
    }
    translate(hinge) circle(d = m3_clear);
}

module peg() {
    module tab() translate([peg[0] - peg_radius, rim_z]) square([2 * peg_radius, wall]);
    along_x(cup.x / 2 - 1, bay_x + 1) tab();
    along_x(bay_x, bay_x + peg_length) hull() { translate(peg) circle(peg_radius, $fn = 32); tab(); }
}

// With the lid open, it leaves no ledge by the hinge for a poured die to stop on.
module rib() along_x(-tray.x / 2 + tray_corner, tray.x / 2 - ledge_width)
    translate([-tray.y / 2 + 1.6, rim_z]) polygon([[0, 1], [0, -4], [2, -4], [8, 1]]);

on_bed("lid") {
    difference() { plate(); lid_lettering(1); }
    rib();
    both_sides() { knuckle(); peg(); }
}
