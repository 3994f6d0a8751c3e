"""Roll-off: the worked example of docs/adding-a-game.md. Only the tests register it."""
