"""The pages of Roll-off. In a real game, this folder is kiosk/games/NAME."""
