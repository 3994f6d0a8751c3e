"""Dicecup's Python API. Importing it starts no display and touches no device."""

from dicecup.advice import Advice, BidOdds, advise
from dicecup.errors import InputError

__all__ = ["Advice", "BidOdds", "InputError", "advise"]
