// The room that each bought part needs, in place. Choose one with -D 'item="pi"'.
include <shapes.scad>

item = "display";
board_z = head_z + board_lift;

module arcade_button() {
    along_z(-button_depth + 10, 0) circle(d = button_hole - fit);
    along_z(-button_depth, 0) square([12, 6], center = true);  // terminals
    along_z(0, 3) circle(d = button_flange);
    hull() { along_z(0, 5) circle(d = 20); along_z(0, 6.5) circle(d = 15); }
}

module board(corner, size, height)
    translate([corner.x, corner.y, board_z]) cube([size.x, size.y, height]);

module bought(item) {
    if (item == "display") on_screen() along_z(-display.z, 0) rounded(display, 3);
    if (item == "buttons") on_shelf() at(button_places) arcade_button();
    if (item == "pi") {
        board(pi_corner, pi_board, 18);
        board(pi_corner + [1, pi_board.y - 1], [pi_board.x - 2, 30], 18);    // plugs
        board(pi_corner + [pi_board.x - 1, 4.7], [30, 13], 7);               // USB-C
        board(pi_corner + [0.5, 7], [6, 51], 36);                            // jumper leads
    }
    if (item == "pico") {
        board(pico_corner, pico_board, 20);
        board(pico_corner + [pico_board.x / 2 - 6, pico_board.y - 1], [12, 30], 16);  // plug
    }
    if (item == "sockets") along_y(back_y - wall - 18, back_y - wall)
        translate(power_socket) circle(d = 12);
    if (item == "base_sockets") for (bearing = concat(seat_bearings, light_bearing))
        on_base_wall(bearing) {
            along_z(-wall - 18, -wall) circle(d = bearing == light_bearing ? 11.5 : 10, $fn = 12);
            along_z(0, 40) circle(d = 11, $fn = 12);  // the plug
        }
    if (item == "phone") along_y(back_y + 7, back_y + 17) translate([-82, rest_z]) square([164, 78]);
    if (item == "camera") translate([0, 0, lens_z]) {
        along_z(0, lens_block.z + 1) square(lens_block.x, center = true);
        along_z(lens_block.z, lens_block.z + camera_board.z + 3) translate([0, camera_board_offset])
            square([camera_board.x, camera_board.y], center = true);
    }
    if (item == "ring") translate([0, 0, lens_z + diffuser_skin + ring_lift]) along_z(0, ring.z)
        difference() { circle(d = ring[0]); circle(d = ring[1]); }
    if (item == "screw_heads") {
        along_z(head_z, head_z + 3) at(concat(deck_screws, diffuser_screws, camera_screws))
            circle(d = 5.5);
        on_screen() {
            for (screw = bezel_screws)
                translate([screw.x, screw.y, bezel_thickness + (screw.y > 0 ? hinge_bar : 0)])
                    cylinder(d = 5.5, h = 3);
            translate([0, 0, clamp_z - clamp_thickness]) along_z(-3, 0) at(clamp_screws)
                circle(d = 5.5);
        }
    }
    if (item == "seat_button") translate([0, seat_button_y, seat_box.z + wall]) arcade_button();
}

bought(item);
