"""Unistat: piles of mixed dice that change hands."""
