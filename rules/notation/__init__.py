"""The usual dice notation, such as `2d20kh1+5`: reading it, totalling real dice, and its odds."""
