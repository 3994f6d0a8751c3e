"""Frames in, dice out. Knows no game and no device."""
