"""SAMSARA d12: contests on one die."""
