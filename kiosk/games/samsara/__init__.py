"""Samsara at the kiosk: its screens and its files."""
