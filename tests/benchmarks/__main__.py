"""make bench: prints each figure beside its target. Run it on an idle machine."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tests.benchmarks import game, reader

for subject in (reader, game):
    for name, measured, target in subject.figures():
        print(f"{name:48}{measured:>38}   {target}", flush=True)
