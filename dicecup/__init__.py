"""Dicecup's Python API. Importing it starts no display and touches no device."""

from dicecup.advice import Advice, BidOdds, advise
from dicecup.errors import InputError
from dicecup.reader import Die, Reader, Reading

__all__ = ["Advice", "BidOdds", "Die", "InputError", "Reader", "Reading", "advise"]
