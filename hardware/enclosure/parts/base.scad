// Stays still under the platter, with a labelled socket facing each seat. Its hollow holds the
// slack that the wires need to turn.
include <../shapes.scad>

floor_z = table_z + base_floor;
inside = base_radius - base_rim;

module dish() difference() {
    along_z(table_z, base_top) circle(base_radius, $fn = 96);
    along_z(floor_z, 0) circle(inside);
}

module bearing() along_z(floor_z - 1, base_top - 2) circle(hub_radius + 3);

module stop() along_z(floor_z - 1, base_top) translate([0, inside - 4]) square([6, 10], center = true);

// Cable ties go under these, to hold the fixed end of the wires.
module tie_bridge() difference() {
    along_z(floor_z - 1, floor_z + 4) square([10, 4], center = true);
    along_z(floor_z, floor_z + 2) square([5, 6], center = true);
}

module socket(bearing, hole) on_base_wall(bearing) {
    along_z(-base_rim - 1, -wall) square(base_height - 2 * base_floor, center = true);
    along_z(-wall - 1, 1) circle(d = hole, $fn = 16);
}

on_bed("base") difference() {
    on_pivot() {
        dish();
        bearing();
        stop();
        at([[-16, 62], [16, 62]]) rotate(90) tie_bridge();
    }
    on_pivot() {
        along_z(hub_z - slide, 0) circle(hub_radius + fit);
        along_z(table_z - 1, 0) circle(d = m3_clear + fit);
        along_z(table_z - 1, table_z + m3_head[1] + 1) circle(d = m3_head[0] + 2 * fit);
    }
    for (bearing = seat_bearings) socket(bearing, seat_socket_hole);
    socket(light_bearing, power_socket_hole);
    // The Pi's lead is laid in from above, since its plug would not pass through a hole.
    on_base_wall(lead_bearing) along_z(-base_rim - 1, 1) translate([-3, -3]) square([6, base_height]);
    base_lettering(1);
}
