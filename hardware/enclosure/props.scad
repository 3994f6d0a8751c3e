// What makes the pictures lifelike. None of it is printed.
include <shapes.scad>

pips = [
    [[0, 0]], [[-1, -1], [1, 1]], [[-1, -1], [0, 0], [1, 1]], [[-1, -1], [1, 1], [-1, 1], [1, -1]],
    [[-1, -1], [1, 1], [-1, 1], [1, -1], [0, 0]], [for (x = [-1, 1], y = [-1, 0, 1]) [x, y]]
];

module pips(value, edge) at(pips[value - 1] * edge / 4) circle(edge / 10, $fn = 16);

module die(colour, value) translate([0, 0, 8]) {
    sides = [for (side = [1:3]) if (side != min(value, 7 - value)) side];
    faces = [
        [value, [0, 0, 0]], [sides[0], [90, 0, 0]], [7 - sides[0], [-90, 0, 0]],
        [sides[1], [0, 90, 0]], [7 - sides[1], [0, -90, 0]]
    ];
    color(colour) hull() for (x = [-6, 6], y = [-6, 6], z = [-6, 6]) translate([x, y, z]) sphere(2);
    color(colour == "white" ? "black" : "white")
        for (face = faces) rotate(face[1]) along_z(7, 8.05) pips(face[0], 16);
}

module hand() {
    color("#2a52be") along_z(-felt, 0) translate(felt_centre) rounded(felt_size, tray_corner);
    dice = [
        ["#c62828", 6, [-44, 22], 10], ["white", 3, [-14, 28], 50], ["#222", 4, [18, 18], 25],
        ["#c62828", 5, [40, 32], 70], ["white", 1, [-36, -12], 35], ["#222", 2, [-4, -6], 5],
        ["white", 4, [34, -18], 60], ["#c62828", 3, [6, -32], 20]
    ];
    for (die = dice) translate(die[2]) rotate(die[3]) die(die[0], die[1]);
}

// Seat 1's, cell by cell inside its border.
module paper_mark() on_mark() {
    white_cells = [[0, 0, 0, 0], [1, 1, 1, 1], [1, 0, 0, 1], [1, 0, 1, 0]];
    color("white") along_z(0, 0.1) square(mark_paper, center = true);
    color("black") along_z(0, 0.2) square(mark, center = true);
    color("white") along_z(0, 0.3) for (row = [0:3], column = [0:3]) if (white_cells[row][column])
        translate([column - 2, 1 - row] * mark / 6) square(mark / 6);
}

module words(text, size) text(text, size = size, font = "Inter:style=Bold", valign = "center");

module screen_picture() {
    color("#bda1ff") along_z(0, 0.1) translate([0, 27]) square([screen.x, 8], center = true);
    color("#181226") along_z(0, 0.2) translate([-52, 27]) words("Your bid", 4);
    for (i = [0:4]) translate([-46 + 13 * i, 14]) {
        color(i % 3 == 1 ? "#444" : "white") along_z(0, 0.1) rounded([11, 11], 2);
        color(i % 3 == 1 ? "white" : "black") along_z(0, 0.2) pips([6, 4, 3, 3, 2][i], 11);
    }
    rows = [["Good 9", "white"], ["Mixed 10", "#f6c85f"], ["Bad 6", "white"]];
    for (i = [0:2]) color(rows[i][1]) along_z(0, 0.1) translate([-52, -11 * i]) words(rows[i][0], 5);
}

module boards() translate([0, 0, head_z + board_lift]) {
    translate(pi_corner) {
        color("#2f8f5b") cube([pi_board.x, pi_board.y, 1.6]);
        color("silver") at([[2, 68], [20, 68], [38, 66]]) cube([15, 19, 16]);
        color("#222") translate([1, 7]) cube([5, 51, 10]);
        color("silver") translate([12, 12]) cube([38, 42, 9]);
    }
    translate(pico_corner) {
        color("#b98a4a") cube([pico_board.x, pico_board.y, 1.6]);
        color("#2f8f5b") translate([14.5, 19, 10]) cube([21, 51, 1]);
        color("#222") at([[14.5, 19], [33, 19]]) cube([2.5, 51, 10]);
        color("silver") translate([21, 65, 11]) cube([8, 6, 3]);
    }
}
