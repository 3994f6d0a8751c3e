// The display's frame. It holds the display by its outline, and so needs none of its screw holes.
include <../shapes.scad>

// Bevelled, so that its edge hides nothing from those who watch a reveal from the side.
module window() hull() {
    along_z(-nudge, 0) rounded(screen + [4, 4], 1);
    along_z(bezel_thickness, bezel_thickness + nudge) offset(bezel_thickness) rounded(screen + [4, 4], 1);
}

on_bed("bezel") on_screen() {
    difference() {
        along_z(0, bezel_thickness) difference() { bezel_outline(); at(bezel_screws) circle(d = m3_clear); }
        window();
    }
    along_z(clamp_z, 1) at(clamp_screws) difference() { rounded([12, 8], 1); circle(d = m3_pilot); }
}
