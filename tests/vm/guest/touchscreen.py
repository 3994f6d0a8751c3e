"""A touch screen, made with uinput. Each line "X Y" written to /run/touch is one tap on it."""

import fcntl
import os
import struct
import sys
import time
from pathlib import Path

# From linux/uinput.h and linux/input-event-codes.h.
DEV_CREATE, DEV_SETUP, ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
SET_EVBIT, SET_KEYBIT, SET_PROPBIT = 0x40045564, 0x40045565, 0x4004556E
EV_SYN, EV_KEY, EV_ABS, BTN_TOUCH, PROP_DIRECT, BUS_I2C = 0, 1, 3, 0x14A, 1, 0x18
X, Y, MT_SLOT, MT_X, MT_Y, MT_TRACKING_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39

width, height = map(int, sys.argv[1:])
device = os.open("/dev/uinput", os.O_WRONLY)
for request, bit in (
    (SET_EVBIT, EV_KEY),
    (SET_EVBIT, EV_ABS),
    (SET_KEYBIT, BTN_TOUCH),
    (SET_PROPBIT, PROP_DIRECT),
):
    fcntl.ioctl(device, request, bit)
sizes = {X: width, Y: height, MT_X: width, MT_Y: height, MT_SLOT: 5, MT_TRACKING_ID: 65536}
for axis, size in sizes.items():
    fcntl.ioctl(device, ABS_SETUP, struct.pack("H6i", axis, 0, 0, size - 1, 0, 0, 0))
fcntl.ioctl(device, DEV_SETUP, struct.pack("4H80sI", BUS_I2C, 0, 0, 0, b"Touch panel", 0))
fcntl.ioctl(device, DEV_CREATE)


def report(*events):
    for event in (*events, (EV_SYN, 0, 0)):
        os.write(device, struct.pack("llHHi", 0, 0, *event))


def tap(finger, x, y):
    position = {MT_TRACKING_ID: finger, MT_X: x, MT_Y: y, X: x, Y: y}
    report(*((EV_ABS, axis, value) for axis, value in position.items()), (EV_KEY, BTN_TOUCH, 1))
    time.sleep(0.05)
    report((EV_ABS, MT_TRACKING_ID, -1), (EV_KEY, BTN_TOUCH, 0))


os.mkfifo("/run/touch")
with Path("/run/touch").open("rb+", buffering=0) as lines:
    for finger, line in enumerate(lines):
        tap(finger, *map(int, line.split()))
