"""Karmaic Influences: devotion to ten gods, on top of a d20 game."""
