// The guide's pictures, from the built meshes. Choose one with -D 'scene="opening"'.
include <shapes.scad>
use <props.scad>

scene = "kiosk";
printed = "../print/";
bought = "../../build/hardware/bought/";
ivory = "#fffbf2";
slate = "#626b88";
violet = "#9b7fe6";
colours = [
    ["hood", ivory], ["deck", ivory], ["diffuser", "white"], ["button_panel", ivory],
    ["cup", "#4a5166"], ["lid", "white"], ["chute", violet], ["head", slate], ["bezel", slate],
    ["visor", slate], ["display_clamps", violet], ["camera_mount", "#30323a"],
    ["visor_hinge", violet], ["phone_rest", violet], ["base", slate], ["platter", violet],
    ["spine", violet], ["phone", "#181226"], ["seat_box", slate], ["seat_base", ivory],
    ["display", "#181226"], ["buttons", violet], ["seat_button", violet],
    ["camera", "#2f8f5b"], ["ring", "#ffd36b"], ["sockets", "#202020"],
];

module show(names) for (entry = colours, name = names) if (entry[0] == name) color(entry[1]) {
    if (is_undef(placement(name))) import(str(bought, name, ".stl"), convexity = 6);
    else multmatrix(placement(name)) import(str(printed, name, ".stl"), convexity = 6);
}

// How far out the cup is when the lid stands at this angle.
function out_at(angle) = let (peg = peg_at(angle))
    peg[0] - cam_centre[0] - sqrt(max(0, cam_radius ^ 2 - (cam_centre[1] - peg[1]) ^ 2));

module cup_of_dice(angle) {
    show(["cup"]);
    paper_mark();
    translate([0, 0, felt_z]) hand();
    translate([0, hinge[0], hinge[1]]) rotate([angle, 0, 0]) translate([0, -hinge[0], -hinge[1]]) {
        show(["lid"]);
        color(slate) lid_lettering(0.05);
    }
}

module seat() {
    show(["seat_box", "seat_base", "seat_button"]);
    color("#ffd36b") translate([0, seat_lamp_y, seat_box.z + wall + 1]) sphere(d = 5);
}

module button_panel() {
    show(["button_panel", "buttons"]);
    color(slate) panel_lettering(0.05);
}

module display() { show(["display"]); on_screen() screen_picture(); }

module base() {
    show(["base"]);
    color("white") base_lettering(0.05);
    color("#c9a74e") for (bearing = concat(seat_bearings, light_bearing)) on_base_wall(bearing)
        along_z(-1, 2) difference() { circle(d = 9); circle(d = 3.6); }
}

module visor(angle) on_screen() translate([0, visor_axis[0], visor_axis[1]]) rotate([-angle, 0, 0])
    translate([0, -visor_axis[0], -visor_axis[1]]) multmatrix(undo(screen_frame)) show(["visor"]);

module kiosk(visor_angle = 0) {
    show(["hood", "chute", "deck", "head", "bezel", "visor_hinge", "platter", "spine", "phone_rest"]);
    color("white") head_lettering(0.05);
    visor(visor_angle);
    button_panel();
    display();
}

// Tinted, so that the white lid shows against it.
module cutaway(name, colour) color(colour) render(convexity = 6) intersection() {
    multmatrix(placement(name)) import(str(printed, name, ".stl"));
    translate([-200, -200, -1]) cube([200, 400, 400]);
}

if (scene == "kiosk") {
    kiosk();
    base();
    translate([0, -95, 0]) cup_of_dice(0);
    translate([-205, -150, table_z - hood_floor]) rotate(-200) cup_of_dice(100);
    translate([170, -170, table_z]) seat();
}

if (scene == "reveal") {
    on_pivot() rotate(-35) translate(-pivot) kiosk(visor_angle = 152);
    base();
}

if (scene == "back") {
    kiosk();
    base();
    show(["sockets"]);
    boards();
}

if (scene == "opening") for (step = [[0, 0, 95], [1, 35, out_at(35)], [2, lid_open, 0]])
    translate([0, step[0] * 235, 0]) {
        cutaway("hood", "#c3b4ee");
        cutaway("button_panel", violet);
        cutaway("diffuser", "white");
        cutaway("deck", violet);
        show(["camera_mount", "ring"]);
        translate([0, -step[2], 0]) cup_of_dice(step[1]);
    }

if (scene == "exploded") {
    show(["hood"]);
    translate([0, 0, -70]) show(["platter"]);
    translate([0, 0, -150]) base();
    translate([0, 130, 0]) show(["spine"]);
    translate([0, -70, 0]) button_panel();
    translate([-190, 0, 0]) show(["chute"]);
    translate([0, -260, 0]) cup_of_dice(35);
    translate([0, 0, 50]) show(["diffuser"]);
    translate([0, 0, 95]) show(["ring"]);
    translate([0, 0, 130]) show(["camera_mount"]);
    translate([0, 0, 160]) show(["camera"]);
    translate([0, 0, 190]) show(["deck"]);
    translate([0, 0, 195]) boards();
    translate([0, 0, 270]) {
        show(["head"]);
        translate([0, -40, 14]) show(["display_clamps"]);
        translate([0, -80, 29]) display();
        translate([0, -140, 51]) show(["bezel"]);
        translate([0, -165, 60]) show(["visor_hinge"]);
        translate([0, -200, 73]) show(["visor"]);
    }
}
