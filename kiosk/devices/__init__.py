"""Cameras, buttons, the display and sound. Devices only post events to the loop."""
