"""The games and their advice. Pure: no I/O, clock, hardware or randomness of its own."""
