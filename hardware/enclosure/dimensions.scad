// Every dimension that two parts share, in millimetres and degrees.
// The origin is under the lens, at the hood's foot. X runs to the user's right, Y away from them.

/* Printer */
wall = 2.4;
fit = 0.4;          // between parts that are screwed together
slide = 0.8;        // on each side of a part that moves
m3_pilot = 2.6;     // screws cut their own thread
m3_clear = 3.4;
m3_head = [6.2, 3.2];
m25_pilot = 2.2;
m2_pilot = 1.7;
$fa = 7.5;
$fs = 0.8;

/* Cup */
tray = [132, 96];   // at the rim
tray_depth = 30;    // a 16 mm die can turn over (27.7), but two cannot stack (32)
tray_corner = 6;
felt = 1;
cup_floor = 2;
handle_length = 58;
hood_floor = 1.6;
cup = tray + [2, 2] * wall;
felt_z = hood_floor + cup_floor + felt;
rim_z = felt_z + tray_depth;

/* The cup's mark: paper, on a ledge along the wall opposite the chute */
mark = 12;          // the ArUco square, with its black border
mark_paper = 16;
ledge_slope = 40;   // a poured die slides off
ledge_width = mark_paper * cos(ledge_slope);
ledge_drop = mark_paper * sin(ledge_slope);
felt_size = tray - [ledge_width, 0];
felt_centre = [-ledge_width / 2, 0];

/* Lid: a peg on each side rides up a quarter circle in the hood's wall */
lid_open = 80;      // short of upright, so that its own weight shuts it
knuckle_radius = 3.2;
knuckle_width = 44;
hinge = [-cup.y / 2 - knuckle_radius - 1, rim_z - knuckle_radius - fit];  // Y and Z
peg_radius = 3;
peg_length = 5;
peg_arm = [28, rim_z + wall - peg_radius - hinge[1]];
function peg_at(angle) = hinge + [[cos(angle), -sin(angle)], [sin(angle), cos(angle)]] * peg_arm;
cam_radius = peg_at(lid_open)[1] - peg_at(0)[1];
cam_centre = peg_at(lid_open) - [cam_radius, 0];

/* Camera Module 3 */
field_of_view = [66, 41];
nearest_focus = 100;
view_margin = 4;    // round the rim, for a camera that is not quite square
camera_board = [25, 24, 1.1];
camera_holes = [for (x = [-10.5, 10.5], y = [0, 12.5]) [x, y]];  // from the lens
camera_board_offset = 2.4;
lens_block = [11, 11, 7.6];
// The lowest that shows the whole rim and can focus on it. Lower means more pixels on a die.
camera_height = ceil(tray_depth + max(
    nearest_focus,
    (tray.x / 2 + view_margin) / tan(field_of_view.x / 2),
    (tray.y / 2 + view_margin) / tan(field_of_view.y / 2)
));
lens_z = felt_z + camera_height;
camera_well_radius = 23;
camera_screws = [[-17.8, 0], [17.8, 0]];

/* Light */
ring = [66, 52, 3.4];  // outer and inner diameters, and thickness
ring_lift = 4;         // room for the wires under it
diffuser_skin = 0.8;
light_depth = 22;

/* Hood */
bay_x = cup.x / 2 + slide;
peg_bay_x = bay_x + peg_length + slide;
half_width = max(peg_bay_x + 5, 80);
bay_back = cup.y / 2;
back_y = bay_back + 5;
bulkhead_y = hinge[0] - 4;  // stops a flung lid before it is upright
front_y = bulkhead_y - 15;
porch_y = front_y - 44;
deck_z = lens_z + light_depth;
deck_thickness = 3;
head_z = deck_z + deck_thickness;
deck_screws = [for (x = [-1, 1], y = [-44, bay_back - 6]) [x * (half_width - 4.4), y]];
diffuser_span = [[-bay_x + slide, bulkhead_y + slide], [bay_x - slide, bay_back - slide]];
diffuser_screws = [
    for (x = [0, 1], y = [0, 1]) [diffuser_span[x].x + 3.5 - 7 * x, diffuser_span[y].y + 3.5 - 7 * y]
];

/* Chute: on the left, clear of the Pi's power lead */
port_width = 56;
port_z = [rim_z + 2, rim_z + 60];
chute_depth = 42;
chute_top = deck_z - 14;
chute_mouth = 76;
chute_screws = [for (y = [-1, 1], z = [chute_top - 62, chute_top - 10]) [y * (chute_mouth / 2 + 7), z]];

/* Buttons: 24 mm arcade buttons, which snap in */
button_hole = 24.2;
button_flange = 27;
button_depth = 32;
button_labels = ["LEFT", "RIGHT", "OK", "BACK", "PEEK"];  // as at the foot of the screen
button_pitch = 29.2;
shelf_z = hinge[1] + 37;
shelf_slope = 25;
shelf_edge = [porch_y, shelf_z + 28];
shelf_top = shelf_edge + (front_y - porch_y) * [1, tan(shelf_slope)];
panel_outline = [
    [porch_y, shelf_z], [bulkhead_y, shelf_z], [bulkhead_y, deck_z], [front_y, deck_z],
    shelf_top, shelf_edge
];
panel_screws = [[porch_y + 4, shelf_z + 4], [bulkhead_y - 4, shelf_z + 4], [front_y + 4, deck_z - 12]];

/* Touch Display 2, 5-inch, as Raspberry Pi documents it.
   In the screen's frame, Z is towards the user and 0 is the glass. */
display = [143.5, 91.5, 16];
screen = [110.5, 62];
screen_tilt = 20;
bezel_span = [-67, 59];
bezel_thickness = 3;
bezel_screws = [for (x = [-1, 1], y = [-54, 50]) [x * (half_width - 4.4), y]];
clamp_screws = [for (x = [-58, 58], y = [-1, 1]) [x, y * (display.y / 2 + fit + 4)]];
clamp_z = -display.z - 1;  // foam tape takes up the rest
clamp_thickness = 3;
visor_depth = 134;
visor_throat = screen + [6, 8];
visor_mouth = [visor_throat.x, 112];
visor_axis = [bezel_screws[1].y, bezel_thickness + 14];  // Y and Z
visor_ear_x = [44, 52];
hinge_bar = 3;

/* Head */
head_bay_x = half_width - 7.4;
head_screw = [-38, head_z + 5];  // Y and Z
board_lift = 6;
pi_board = [56, 85];
pi_corner = [head_bay_x - 1 - pi_board.x, back_y - wall - 1 - pi_board.y];
pi_holes = [for (x = [3.5, 52.5], y = [3.5, 61.5]) pi_corner + [x, y]];
pico_board = [50, 70];  // the prototyping board that carries the Pico
pico_corner = [-head_bay_x + 12, back_y - wall - 1 - pico_board.y];
pico_holes = [for (x = [2, 48], y = [2, 68]) pico_corner + [x, y]];
power_socket = [1, head_z + 22];  // X and Z, for a kiosk with no turntable
power_socket_hole = 8.2;
rest_screws = [[-20, head_z + 62], [20, head_z + 62]];
rest_z = head_z + 46;
rest_depth = 18;

/* Turntable: the base stays still, with every lead in it, and the platter slides round on it */
pivot = [0, (porch_y + back_y) / 2];
base_radius = 100;
base_rim = 12;
base_floor = 2;
base_height = 16;
glide = 1;
loom = [24, 7];     // the channel for the wires, in the platter and up the spine
platter_thickness = loom.y + 1.6;
platter_z = -platter_thickness;
base_top = platter_z - glide;
table_z = base_top - base_height;
hub_radius = 8;
hub_z = table_z + 8;
platter_screws = [for (x = [-1, 1], y = [-35, 35]) pivot + [x * (half_width - 5), y]];
spine_screws = [for (x = [-1, 1], z = [20, deck_z - 34]) [x * (loom.x / 2 + 4), z]];
socket_z = table_z + base_height / 2;
seat_socket_hole = 6.3;
// Bearings are in degrees from the user, clockwise from above, as seats go round a table.
seat_bearings = [for (seat = [0:8]) (seat < 5 ? seat : seat - 9) * 32];
light_bearing = 158;
lead_bearing = -165;

/* Seat buttons */
seat_box = [44, 70, 38];
seat_button_y = -13;
seat_lamp_y = 12;
seat_screws = [[-17, 29], [17, 29], [-17, -30], [17, -30]];
