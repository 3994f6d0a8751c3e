"""Reads six-sided dice with pips."""
