// The felt-lined tray that a player shakes, and slides into the hood by its handle.
include <../shapes.scad>

chamfer = 1.6;  // rides over the hood's sill

module body() hull() {
    along_z(hood_floor, rim_z) offset(-chamfer) rounded(cup, tray_corner + wall);
    along_z(hood_floor + chamfer, rim_z) rounded(cup, tray_corner + wall);
}

// It ends in a fin, to pinch with the cup flat on the table.
module handle() {
    end = -cup.y / 2 - handle_length;
    along_z(hood_floor, hood_floor + 4) hull() {
        translate([0, -cup.y / 2]) square([knuckle_width, 2], center = true);
        translate([0, end + 11]) circle(11);
    }
    along_x(-3, 3) hull() {
        translate([end + 2, hood_floor]) square([handle_length - 1, 10]);
        translate([end + 12, hood_floor + 18]) circle(10);
    }
}

module knuckle() along_x(-knuckle_width / 2, knuckle_width / 2) difference() {
    hull() {
        translate(hinge) circle(knuckle_radius);
        translate([-cup.y / 2, hinge[1] - 10]) square([1, 10 + knuckle_radius]);
    }
    translate(hinge) circle(d = m3_pilot);
}

// It holds the mark above the tops of the dice, and too near the shut lid for one to get on it.
module ledge() along_y(-tray.y, tray.y) polygon([
    [tray.x / 2 - ledge_width, 0], [tray.x / 2, 0], [tray.x / 2, rim_z],
    [tray.x / 2 - ledge_width, rim_z - ledge_drop]
]);

// Two grooves show where the paper goes.
module mark_guides() on_mark() along_z(-0.5, 1) for (side = [-1, 1])
    translate([0, side * (mark_paper / 2 + 0.6)]) square([mark_paper + 2, 0.8], center = true);

on_bed("cup") difference() {
    union() { body(); handle(); knuckle(); }
    difference() { along_z(felt_z - felt, rim_z + 1) rounded(tray, tray_corner); ledge(); }
    mark_guides();
}
