"""Phones at the table, and the table view."""
