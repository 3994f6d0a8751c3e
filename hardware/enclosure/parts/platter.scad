// Carries the hood, and turns on the base. The wires come up beside its hub, where they move least,
// and run to the spine in a channel under the hood's floor.
include <../shapes.scad>

channel = [hub_radius + 4, back_y - pivot.y + loom.y + wall];  // from the pivot

// It meets the base's stop just short of half a turn each way, so the wires never wind up.
module stop() along_z(base_top - 2, platter_z + 1) translate([0, -base_radius + base_rim + 5])
    square([6, 8], center = true);

on_bed("platter") difference() {
    on_pivot() {
        along_z(platter_z, 0) circle(base_radius, $fn = 96);
        along_z(hub_z, platter_z + 1) circle(hub_radius);
        stop();
    }
    on_pivot() {
        along_z(-loom.y, 1) spanning([-loom.x / 2, channel[0]], [loom.x / 2, channel[1]], 2);
        along_z(platter_z - 1, 1) spanning([-loom.x / 2, channel[0]], [loom.x / 2, channel[0] + 18], 2);
        along_z(hub_z - 1, hub_z + 7.5) circle(d = m3_pilot);  // shallow, so the screw cannot clamp
    }
    along_z(platter_z - 1, 1) at(platter_screws) circle(d = m3_clear);
    along_z(platter_z - 1, platter_z + m3_head[1]) at(platter_screws) circle(d = m3_head[0]);
}
