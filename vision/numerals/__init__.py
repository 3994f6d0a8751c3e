"""Reads polyhedral dice with numerals."""
