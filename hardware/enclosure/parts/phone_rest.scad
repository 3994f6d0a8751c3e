// A ledge on the head's back for a spare phone, which shows the TV page to those who sit behind.
include <../shapes.scad>

plate = 4;
lip = 5;

module section() polygon([
    [back_y, rest_z - 3], [back_y + rest_depth, rest_z - 3], [back_y + rest_depth + lip + 3, rest_z + lip],
    [back_y + rest_depth + lip, rest_z + lip], [back_y + rest_depth, rest_z], [back_y + plate, rest_z],
    [back_y + plate, rest_z + 22], [back_y, rest_z + 22]
]);

on_bed("phone_rest") difference() {
    along_x(-35, 35) section();
    along_y(back_y - 1, back_y + plate + 1) at(rest_screws) circle(d = m3_clear);
}
