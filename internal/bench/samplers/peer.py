"""Time a Numba sampler: peer.py SAMPLER TARGET DIM...

Prints a JSON list: the least CPU seconds per coordinate update in each dimension.
Only the steps are timed, and not compilation, starting points or any estimator.
"""

import json
import math
import sys
import time
from collections.abc import Callable

import numba
import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Factor = Callable[[float], tuple[float, float]]
# A walk takes a start, sigma and a number of steps, and returns the last log density.
Walk = Callable[[np.random.Generator, Vector, float, int], float]

UPDATES = 5_000_000
REPEATS = 8

native = numba.njit(fastmath=True, error_model="numpy")


def normal(x: float) -> tuple[float, float]:
    """The log density and its derivative."""
    return -0.5 * x * x, -x


def logistic(x: float) -> tuple[float, float]:
    """The log density and its derivative, in the cheapest form, which overflows below -709."""
    odds = math.exp(-x)
    return -x - 2.0 * math.log(1.0 + odds), (odds - 1.0) / (odds + 1.0)


def rwm(factor: Factor) -> Walk:
    """Random-walk Metropolis on a product of one factor."""

    def walk(
        rng: np.random.Generator, state: Vector, sigma: float, steps: int
    ) -> float:
        proposal = np.empty_like(state)
        level = 0.0
        for x in state:
            level += factor(x)[0]
        for _ in range(steps):
            for i in range(state.size):
                proposal[i] = state[i] + sigma * rng.standard_normal()
            new_level = 0.0
            for i in range(state.size):
                new_level += factor(proposal[i])[0]
            if new_level - level + rng.standard_exponential() > 0.0:
                state, proposal = proposal, state
                level = new_level
        return level

    return walk


def mala(factor: Factor) -> Walk:
    """MALA on a product of one factor."""

    def walk(
        rng: np.random.Generator, state: Vector, sigma: float, steps: int
    ) -> float:
        proposal, noise = np.empty_like(state), np.empty_like(state)
        slope, new_slope = np.empty_like(state), np.empty_like(state)
        level = 0.0
        for i in range(state.size):
            value, slope[i] = factor(state[i])
            level += value
        for _ in range(steps):
            for i in range(state.size):
                noise[i] = rng.standard_normal()
                proposal[i] = (
                    state[i] + sigma * noise[i] + 0.5 * sigma * sigma * slope[i]
                )
            new_level, hastings = 0.0, 0.0
            for i in range(state.size):
                value, new_slope[i] = factor(proposal[i])
                new_level += value
            for i in range(state.size):
                back = noise[i] + 0.5 * sigma * (slope[i] + new_slope[i])
                hastings += noise[i] * noise[i] - back * back
            if new_level - level + 0.5 * hastings + rng.standard_exponential() > 0.0:
                state, proposal, slope, new_slope = proposal, state, new_slope, slope
                level = new_level
        return level

    return walk


# Each sampler's power of the dimension in sigma, and its optimal scale on each target.
SAMPLERS = {
    "rwm": (rwm, -1 / 2, {"normal": 2.38, "logistic": 4.12}),
    "mala": (mala, -1 / 6, {"normal": 1.65, "logistic": 2.47}),
}
TARGETS = {
    "normal": (normal, np.random.Generator.normal),
    "logistic": (logistic, np.random.Generator.logistic),
}


def timings(sampler: str, target: str, dims: list[int]) -> list[float]:
    """The least CPU seconds per coordinate update in each dimension."""
    build, power, scales = SAMPLERS[sampler]
    factor, draw = TARGETS[target]
    walk = native(build(native(factor)))
    rng = np.random.Generator(np.random.SFC64(0))

    def once(dim: int) -> float:
        state, steps = np.asarray(draw(rng, size=dim)), max(UPDATES // dim, 100)
        began = time.process_time()
        level = walk(rng, state, scales[target] * dim**power, steps)
        spent = time.process_time() - began
        if not math.isfinite(level):
            sys.exit(f"{sampler} on {target} ended at log density {level}")
        return spent / (steps * dim)

    return [min(once(dim) for _ in range(REPEATS)) for dim in dims]


if __name__ == "__main__":
    print(
        json.dumps(
            timings(sys.argv[1], sys.argv[2], [int(dim) for dim in sys.argv[3:]])
        )
    )
