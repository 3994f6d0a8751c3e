// Shapes that several parts use.
include <placements.scad>
use <../../kiosk/ui/fonts/Inter-Bold.otf>

nudge = 0.01;  // keeps a cut from ending exactly on a face

module rounded(size, radius) offset(radius) square([size.x, size.y] - [2, 2] * radius, center = true);
module spanning(low, high, radius = 1) translate((low + high) / 2) rounded(high - low, radius);
module at(places) for (place = places) translate(place) children();
module on_left() mirror([1, 0, 0]) children();
module both_sides() { children(); on_left() children(); }

// Each extrudes an outline along one axis. The outline is drawn in the other two, in order.
module along_z(from, to) translate([0, 0, from]) linear_extrude(to - from, convexity = 6) children();
module along_x(from, to) rotate([90, 0, 90]) along_z(from, to) children();
module along_y(from, to) rotate([90, 0, 0]) along_z(-to, -from) children();

module bezel_outline() spanning([-half_width, bezel_span[0]], [half_width, bezel_span[1]], 2);

module lettering(words, size)
    text(words, size = size, font = "Inter:style=Bold", halign = "center", $fn = 8);

// What is engraved beside each of the base's sockets. The wall curves, so the cuts start deep.
module base_lettering(proud) {
    module label(bearing, words, size)
        on_base_wall(bearing) along_z(-0.9, proud) translate([0, -size / 2]) lettering(words, size);
    for (seat = [0:8]) label(seat_bearings[seat] + 6.5, seat == 0 ? "D" : str(seat), 8);
    label(light_bearing + 8, "LIGHT", 3.6);
    label(lead_bearing + 6.5, "PI", 6);
}

// What is engraved over the openings in the head.
module head_lettering(proud) {
    labels = [
        ["USB", pi_corner.x + pi_board.x / 2], ["LIGHT", power_socket[0]],
        ["PICO", pico_corner.x + pico_board.x / 2]
    ];
    along_y(back_y - 0.6, back_y + proud) for (label = labels)
        translate([label[1], head_z + 30]) mirror([1, 0]) lettering(label[0], 5);
    along_x(half_width - 0.6, half_width + proud)
        translate([pi_corner.y + 11.2, head_z + 18]) lettering("POWER", 5);
}

// It reads the right way up from the side that opens.
module lid_lettering(proud) along_z(rim_z + wall - 0.4, rim_z + wall + proud)
    translate([0, tray.y / 2 - 6]) rotate(180) lettering("LOOK FROM THIS SIDE", 6);

// What is engraved in the button panel, up to `proud` above its faces.
module panel_lettering(proud) {
    on_shelf() along_z(-0.6, proud) for (i = [0:4])
        translate(button_places[i] + [0, button_flange / 2 + 4]) lettering(button_labels[i], 4.6);
    along_y(front_y - proud, front_y + 0.6) translate([0, (shelf_top[1] + deck_z) / 2 - 5])
        lettering("Dicecup", 15);
}
