"""The simulator's throws, and the script language."""
