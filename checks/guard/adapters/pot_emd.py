"""mixbound guard distance --kind KIND --space SPACE -- python3 pot_emd.py KIND SPACE [unscaled]"""

import sys

import numpy as np
import ot
from mixbound_guard import Answer, Array, serve_line, serve_matrix

KIND, SPACE = sys.argv[1:3]
UNSCALED = sys.argv[3:] == ["unscaled"]


def probabilities(weights: Array, atoms: int) -> Array:
    """POT leaves it to the caller to give it two measures of equal, positive mass."""
    if len(weights) != atoms or weights.sum() == 0:
        raise ValueError("no probability measure on these atoms")
    return np.asarray(weights / weights.sum())


def on_matrix(cost: Array, a: Array, b: Array) -> Answer:
    if KIND == "kr":
        cost = np.minimum(cost, 2)
    a, b = probabilities(a, cost.shape[0]), probabilities(b, cost.shape[1])
    # emd stops short of the optimum if all costs are tiny, so those are scaled up.
    unit = 1.0 if UNSCALED else min(float(cost.max()), 1.0) or 1.0
    plan, log = ot.emd(a, b, cost / unit, log=True)
    return {"value": log["cost"] * unit, "coupling": plan}


def on_line(x: Array, a: Array, y: Array, b: Array) -> Answer:
    if KIND == "kr":
        return on_matrix(np.abs(x[:, None] - y), a, b)
    a, b = probabilities(a, len(x)), probabilities(b, len(y))
    return float(ot.emd2_1d(x, y, a, b, metric="cityblock"))


if SPACE == "line":
    serve_line(on_line)
else:
    serve_matrix(on_matrix)
