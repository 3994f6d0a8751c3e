"""Dicecup's Python API. Importing it starts no display and touches no device."""

from dicecup.errors import InputError

__all__ = ["InputError"]
