"""Draws dice, for training and for the simulator. Canvases are linear-light float32 BGR."""
