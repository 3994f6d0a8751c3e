// Covers the wires on their way from the platter up the hood's back.
include <../shapes.scad>

depth = loom.y + 2 * wall;

on_bed("spine") difference() {
    along_z(0, deck_z - 14) translate([0, back_y]) difference() {
        translate([-loom.x / 2 - 8, 0]) square([loom.x + 16, depth]);
        translate([-loom.x / 2, -1]) square([loom.x, depth - wall + 1]);
    }
    along_y(back_y - 1, back_y + depth + 1) at(spine_screws) circle(d = m3_clear);
    along_y(back_y + depth - m3_head[1], back_y + depth + 1) at(spine_screws) circle(d = m3_head[0]);
}
