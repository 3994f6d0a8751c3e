import json
import re
import runpy
import shlex
import subprocess
import sys
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

import dicecup
from kiosk.cli.main import main
from rules.samsara.advice import equilibrium
from tests.paths import ROOT

HAND = "g6 g3 g3 g1 b4 b2"


def test_the_result_is_frozen_and_equals_the_commands(capsys):
    advice = dicecup.advise(HAND, director=4, allies=["3/2/0"], intent="good", wound=0.25)
    main(["advise", HAND, "--director", "4", "--ally", "3/2/0", "--intent", "good", "--json"])
    assert advice.to_dict() == json.loads(capsys.readouterr().out)
    assert advice in {advice}
    with pytest.raises(FrozenInstanceError):
        advice.bids[0].win = 1


def test_other_spellings_give_the_same_advice():
    typed = dicecup.advise(HAND.upper().split(), np.int64(4), (" 3 / 2 ",), " Good", 0.25)
    assert typed == dicecup.advise(HAND, 4, ["3/2/0"], "good")


def test_many_hands_of_one_pool_cost_one_solve(monkeypatch):
    solved, solve = [], equilibrium.solve
    monkeypatch.setattr(equilibrium, "solve", lambda game: solved.append(game) or solve(game))
    suggested = {dicecup.advise(f"g{n} g4 b1", 3, wound=0.37).suggested for n in range(1, 7)}
    assert (len(solved), len(suggested) > 1) == (1, True)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"hand": "g7 g1"}, "g7"),
        ({"hand": "g6"}, "two dice"),
        ({"hand": None}, "hand"),
        ({"hand": b"g6 g3"}, "hand"),
        ({"hand": "g1 " * 31}, "too many"),
        *(({"director": each}, "director") for each in (-1, 31, 4.5, "4", None, True)),
        *(({"allies": each}, "list of pools") for each in ("3/2/0", None, 3)),
        ({"allies": ["many"]}, "not a pool"),
        ({"allies": [5]}, "not a pool"),
        ({"allies": ["1/0/0"]}, "two dice"),
        ({"allies": ["3/2"] * 8}, "at most 8"),
        *(({"intent": each}, "intent") for each in ("kind", None)),
        *(({"wound": each}, "wound") for each in (-1, 101, float("nan"), "much", None)),
    ],
)
def test_bad_input_names_its_cause(changed, cause):
    with pytest.raises(dicecup.InputError, match=cause):
        dicecup.advise(**{"hand": HAND, "director": 4} | changed)


def test_importing_loads_nothing_heavy():
    heavy = "{'numpy', 'scipy', 'cv2', 'pygame', 'gpiozero', 'kiosk'}"
    check = f"import dicecup, sys; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)


def test_the_example_runs_and_is_the_one_in_the_manual(capsys):
    example = ROOT / "docs/examples/advise_a_hand.py"
    runpy.run_path(example)
    manual = (ROOT / "docs/python.md").read_text()
    assert example.read_text().partition("\n\n")[2] in manual
    assert capsys.readouterr().out in manual


def test_the_commands_in_the_manual_print_what_it_shows(capsys):
    manual = (ROOT / "docs/advice.md").read_text()
    examples = re.findall(r"\$ dicecup (.*?)\n(.*?)  \.\.\.", manual, re.DOTALL)
    for command, shown in examples:
        main(shlex.split(command))
        assert capsys.readouterr().out.startswith(shown)
    assert len(examples) == 2
