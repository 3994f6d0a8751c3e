"""The rules of Roll-off. In a real game, this folder is rules/NAME."""
