"""How long the exact odds of a roll take at the limits, in processor time."""

import time
from contextlib import suppress
from random import Random

from rules.notation.odds import chances, chances_of_at_least
from rules.notation.parsing import parse
from rules.refusal import RuleError

AT_THE_LIMITS = ["30d20", "20d20kh19+5d100", "5d100kh4+15d20kl14", "6d20!+5d100+14d20kh13"]
AT_THE_LIMITS += ["d100!+d20!+4d100+19d20dl1", "20d6!+5d100", "30d20!cs>=10", "5d100!cs>50+20d20"]
AT_THE_LIMITS += ["5d20!+20d20kh19+2d100", "{10d20kh9,10d20kh9}kh1*2-5d100", "2d20!!kh1+2d100b2"]
RANDOM_ROLLS = 150


def _random_dice(chance):
    sides = chance.choice([4, 6, 10, 20, 66, 100])
    count = chance.randint(1, 3 if sides > 20 else 15)
    options = [["ro1", "rr<3"], ["!", "!!", "x>2", "xx>2"], ["mi3"], ["kh2", "dl1"], ["cs>3f1"]]
    chosen = (chance.choice(each) for each in options if chance.random() < 0.35)
    return f"{count}d{sides}{''.join(chosen)}"


def _random_rolls(chance):
    forms = [
        "A",
        "A+A",
        "A-A+A",
        "A*A",
        "A*7+A",
        "(A)>(A)",
        "{A,A}kh1",
        "{A,A,A}kh2",
        "{A,A,A,A}kl1",
    ]
    while True:
        first, *rest = chance.choice(forms).split("A")
        with suppress(RuleError):
            yield parse(first + "".join(_random_dice(chance) + each for each in rest))


def _seconds(expression):
    began = time.process_time()
    chances_of_at_least(expression)
    return time.process_time() - began, str(expression)


def figures():
    chances(parse("d6"))
    rolls = _random_rolls(Random(1))
    for name, expressions in {
        "Odds, the slowest roll at the limits": map(parse, AT_THE_LIMITS),
        f"Odds, the slowest of {RANDOM_ROLLS} large rolls": (
            next(rolls) for _ in range(RANDOM_ROLLS)
        ),
    }.items():
        seconds, roll = max(map(_seconds, expressions))
        yield name, f"{seconds:.2f} s, {roll}", "0.5 s"
