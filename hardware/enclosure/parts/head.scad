// The cover over the Pi and the Pico. The bezel closes its front.
include <../shapes.scad>

foot = [front_y + bezel_thickness, head_z];
peak = foot + (bezel_span[1] - bezel_span[0]) * [sin(screen_tilt), cos(screen_tilt)];
eave = [back_y, peak[1] - (back_y - peak[0]) * tan(screen_tilt)];

module outline() polygon([foot, [back_y, head_z], eave, peak]);

module shell() difference() {
    along_x(-half_width, half_width) outline();
    along_x(-head_bay_x, head_bay_x) hull() at([[0, 0], [0, -20], [-20, 20 * tan(screen_tilt)]])
        offset(delta = -wall) outline();
}

// Open to the deck, so that the head lifts off with everything plugged in.
module notch(middle, width, height) translate([middle, head_z]) rounded([width, 2 * height], 2);

module back_holes() along_y(back_y - wall - 1, back_y + 1) {
    notch(pi_corner.x + pi_board.x / 2, pi_board.x - 1, board_lift + 19);
    notch(pico_corner.x + pico_board.x / 2, 16, board_lift + 18);
    notch(0, 16, 10);  // the wires from the base
    translate(power_socket) circle(d = power_socket_hole);
    at(rest_screws) circle(d = m3_pilot);
}

module vents() on_screen() along_y(bezel_span[1] - wall - 1, bezel_span[1] + 1)
    for (x = [-56:8:56]) translate([x, -54]) square([3, 40], center = true);

on_bed("head") difference() {
    shell();
    back_holes();
    vents();
    head_lettering(1);
    along_x(head_bay_x - 1, half_width + 1) notch(pi_corner.y + 11.2, 15, board_lift + 8);  // USB-C
    along_x(-half_width - 1, half_width + 1) translate(head_screw) circle(d = m3_clear);
    along_z(head_z - 1, head_z + m3_head[1]) at(deck_screws) circle(d = m3_head[0]);
    on_screen() along_z(-11, 1) at(bezel_screws) circle(d = m3_pilot);
}
