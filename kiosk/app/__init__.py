"""Wires the parts together, runs the loop, and explains what stops play."""
