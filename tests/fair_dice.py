"""Simulates tables that look at the test of their dice after every throw."""

import numpy as np

from rules.fairness import Finding, bar, judge


def ever_accused(chances, sets, throws, seed=1):
    """The share of sets that are called uneven at any of their looks.

    `judge` is slow for so many looks, so it is asked only where chi-squared is near its bar.
    """
    rng, faces, accused = np.random.default_rng(seed), len(chances), 0
    thrown = np.arange(1, throws + 1)
    bars = np.array([bar(faces, each) for each in thrown])
    for _ in range(sets):
        counts = np.eye(faces, dtype=np.int32)[rng.choice(faces, throws, p=chances)].cumsum(0)
        chi_squared = np.einsum("ij,ij->i", counts, counts) * faces / thrown - thrown
        near = counts[chi_squared > 0.98 * bars]
        accused += any(judge(each.tolist()).finding is Finding.UNEVEN for each in near)
    return accused / sets
