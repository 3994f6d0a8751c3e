"""Dicecup's Python API. Importing it starts no display and touches no device."""

from dicecup.advice import Advice, BidOdds, advise
from dicecup.errors import InputError
from dicecup.reader import Die, Reader, Reading
from dicecup.rolls import Odds, odds

__all__ = ["Advice", "BidOdds", "Die", "InputError", "Odds", "Reader", "Reading", "advise", "odds"]
