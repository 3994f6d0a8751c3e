"""Where the tests' own files lie."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
JOURNEYS = ROOT / "tests" / "journeys"
