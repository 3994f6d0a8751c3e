"""The one roll flow: ask, read, check, correct, accept."""
