"""Reads the dice in the photos that are named on the command line."""

import sys

import dicecup

reader = dicecup.Reader()
for photo in sys.argv[1:]:
    try:
        reading = reader.read(photo, kind="pips")
    except dicecup.InputError as error:
        print("Cannot read it:", error)
        continue
    print(", ".join(f"{die.colour} {die.value}" for die in reading.dice))
    if reading.sure:
        print("Total:", sum(die.value for die in reading.dice))
    else:
        print(reading.advice)
