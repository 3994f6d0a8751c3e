// Hides the screen from either side, and flares for tall and short users.
// For a reveal it swings up and rests on the head. Its own weight holds it in either place.
include <../shapes.scad>

skin = 1.6;

module tube(grow, beyond) translate([0, 0, bezel_thickness]) hull() {
    along_z(-beyond, nudge) offset(grow) rounded(visor_throat, 3);
    along_z(visor_depth - nudge, visor_depth + beyond) offset(grow) rounded(visor_mouth, 8);
}

module ear() along_x(visor_ear_x[0], visor_ear_x[1]) difference() {
    hull() {
        translate(visor_axis) circle(knuckle_radius);
        translate([visor_throat.y / 2, bezel_thickness]) square([6, 17]);
    }
    translate(visor_axis) circle(d = m3_pilot);
}

on_bed("visor") on_screen() difference() {
    union() {
        tube(skin, 0);
        along_z(bezel_thickness, bezel_thickness + 2) offset(6) rounded(visor_throat, 3);
        both_sides() ear();
    }
    tube(0, nudge);
}
