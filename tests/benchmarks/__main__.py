"""make bench: prints each figure beside its target. Run it on an idle machine.

`python -m tests.benchmarks game` runs one subject.
"""

import os
import sys
from importlib import import_module

os.environ["OPENBLAS_NUM_THREADS"] = "1"

for subject in sys.argv[1:] or (
    "reader",
    "game",
    "advice",
    "party",
    "scenes",
    "trust",
    "phones",
    "appliance",
):
    for name, measured, target in import_module(f"tests.benchmarks.{subject}").figures():
        print(f"{name:48}{measured:>38}   {target}", flush=True)
