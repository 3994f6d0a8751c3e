"""Samsara, by Daniel Bayn: karma dice, secret bids and pushes."""
