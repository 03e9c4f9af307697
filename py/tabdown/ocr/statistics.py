"""Averages that a few wild measurements do not move."""

import numpy as np
from numpy.typing import ArrayLike


def weighted_median(values: ArrayLike, weights: ArrayLike) -> float:
    order = np.argsort(values, kind="stable")
    totals = np.asarray(weights)[order].cumsum()
    return float(np.asarray(values)[order[np.searchsorted(totals, totals[-1] / 2)]])
