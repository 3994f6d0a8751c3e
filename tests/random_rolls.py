"""Random rolls from the whole grammar, each with its odds worked out by plain enumeration."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import product

FACES = {"2": [1, 2], "3": [1, 2, 3], "4": [1, 2, 3, 4], "6": [1, 2, 3, 4, 5, 6], "F": [-1, 0, 1]}
TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_LONGEST_CHAIN = 10


def combined(work_out, *parts):
    """Each part gives a chance to each of its values."""
    chances = Counter()
    for landing in product(*(part.items() for part in parts)):
        chance = Fraction(1)
        for _, each in landing:
            chance *= each
        chances[work_out(*(value for value, _ in landing))] += chance
    return chances


def _evenly(values):
    return {value: Fraction(1, len(values)) for value in values}


def _chains(first, faces, top):
    """Every run of throws that one exploding die can make."""
    chains, open_chains = Counter(), {(value,): chance for value, chance in first.items()}
    while open_chains:
        chain, chance = open_chains.popitem()
        if chain[-1] == top and len(chain) < _LONGEST_CHAIN:
            open_chains |= {(*chain, face): chance / len(faces) for face in faces}
        else:
            chains[chain] += chance
    return chains


def _dice(chance):
    sides, count = chance.choice(list(FACES)), chance.randint(1, 3)
    faces, text = FACES[sides], f"d{sides}"
    die, explosion = _evenly(faces), chance.choice(["", "", "", "!", "!!"])
    if reroll := chance.choice(["", "", "ro", "rr"]):
        text += f"{reroll}<{faces[1]}"
        once = combined(lambda first, second: second if first == faces[0] else first, die, die)
        die = once if reroll == "ro" else _evenly(faces[1:])
    chains = _chains(die, faces, faces[-1] if explosion else None)
    count = min(count, 2) if explosion else count
    least, most = chance.choice([None, None, 1]), chance.choice([None, None, 3])
    text += explosion + (f"mi{least}" if least else "") + (f"ma{most}" if most else "")
    keep = chance.choice(["", "kh", "kl", "dh", "dl"]) if count > 1 and explosion != "!" else ""
    test, fails = chance.choice([None, None, *TESTS]), chance.random() < 0.3
    text += f"{keep and keep + '1'}{f'cs{test}2' + 'f1' * fails if test else ''}"

    def total(*thrown):
        values = sorted(map(sum, thrown) if explosion == "!!" else sum(thrown, ()))
        kept = {"kh": values[-1:], "kl": values[:1], "dh": values[:-1], "dl": values[1:]}
        values = [min(max(v, least or v), most or 99) for v in kept.get(keep, values)]
        return sum(TESTS[test](v, 2) - (fails and v == 1) if test else v for v in values)

    label = chance.choice(["", "", "[fire]", "[red]", "[blue]"])
    return f"{count}{text}{label}", combined(total, *[chains] * count)


def random_roll(chance, depth=2):
    """Its notation, and the chance of each total."""
    form = chance.choice(["dice", "+", "-", "*", "/", "test", "group", "number"]) if depth else ""
    if form in ("", "dice"):
        return _dice(chance)
    text, odds = random_roll(chance, depth - 1)
    if form == "/":
        return f"({text})/2", combined(lambda total: total // 2, odds)
    if form == "number":
        return f"3-({text})[part]", combined(lambda total: 3 - total, odds)
    other, its_odds = _dice(chance)
    if form == "group":
        keep, pick = chance.choice(
            [("kh1", max), ("kl1", min), ("dl1", max), ("kh2", operator.add)]
        )
        return f"{{{text},{other}}}{keep}", combined(pick, odds, its_odds)
    sign = chance.choice(list(TESTS)) if form == "test" else form
    work_out = (TESTS | {"+": operator.add, "-": operator.sub, "*": operator.mul})[sign]
    return f"({text}){sign}({other})", combined(lambda a, b: int(work_out(a, b)), odds, its_odds)
