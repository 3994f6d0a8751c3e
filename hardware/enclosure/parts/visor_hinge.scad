// A bar under the bezel's two top screws, from which the visor swings.
include <../shapes.scad>

bar_width = 7;

module ear() along_x(visor_ear_x[1] + fit, visor_ear_x[1] + fit + 5) difference() {
    hull() {
        translate(visor_axis) circle(knuckle_radius);
        translate([visor_axis[0] - bar_width / 2, bezel_thickness]) square([bar_width, 1]);
    }
    translate(visor_axis) circle(d = m3_clear);
}

on_bed("visor_hinge") on_screen() {
    along_z(bezel_thickness, bezel_thickness + hinge_bar) difference() {
        translate([0, visor_axis[0]]) rounded([2 * half_width, bar_width], 2);
        at(bezel_screws) circle(d = m3_clear);
    }
    both_sides() ear();
}
