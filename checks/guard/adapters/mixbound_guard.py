"""Serve a Python function to `mixbound guard`.

Call serve_line, serve_matrix or serve_kernel at the end of a script. Arguments
arrive as the guard sent them: weights are not yet divided by their sum. An
exception becomes the reply {"error": ...}, and whatever is printed, by compiled
code too, goes to standard error.
"""

from __future__ import annotations

import json
import os
import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# A value, or a dict with "value" and, to have them checked, "potential" and "coupling".
Answer = float | Mapping[str, Any]


@dataclass(frozen=True)
class Target:
    """A product target. Its methods take one state, or an array with one state a row."""

    name: str
    _log: Callable[[Array], Any]
    _slope: Callable[[Array], Any]

    def log_density(self, x: Array) -> Any:
        """Return the log density up to a constant: -inf outside the support."""
        with np.errstate(all="ignore"):
            return np.sum(self._log(x), axis=-1)

    def gradient(self, x: Array) -> Array:
        """Return the gradient of the log density, in the shape of x."""
        with np.errstate(all="ignore"):
            return np.asarray(self._slope(x))


def _log_beta(x: Array) -> Array:
    return np.where((x > 0) & (x < 1), np.log(x) + 2 * np.log1p(-x), -np.inf)


TARGETS = {
    target.name: target
    for target in (
        Target("normal", lambda x: -x * x / 2, lambda x: -x),
        Target("shifted", lambda x: -x * x / 2 - 1000, lambda x: -x),
        Target("logistic", lambda x: -x - 2 * np.logaddexp(0, -x), lambda x: -np.tanh(x / 2)),
        Target("gumbel", lambda x: -x - np.exp(-x), lambda x: np.expm1(-x)),
        Target("beta", _log_beta, lambda x: 1 / x - 2 / (1 - x)),
    )
}


def serve_line(distance: Callable[[Array, Array, Array, Array], Answer]) -> None:
    """Serve distance(x, a, y, b), for weights a at points x and weights b at points y."""
    _serve("x", "distance --space line", lambda r: distance(*_arrays(r, "x", "a", "y", "b")))


def serve_matrix(distance: Callable[[Array, Array, Array], Answer]) -> None:
    """Serve distance(cost, a, b), for weights a and b under a square matrix of costs."""
    _serve("cost", "distance --space matrix", lambda r: distance(*_arrays(r, "cost", "a", "b")))


def serve_kernel(kernel: Callable[[Array, Target, float, int, int], Array]) -> None:
    """Serve kernel(states, target, sigma, steps, seed), which advances one chain a row."""

    def answer(request: dict[str, Any]) -> Answer:
        (states,) = _arrays(request, "states")
        target, sigma = TARGETS[request["target"]], float(request["sigma"])
        return {"states": kernel(states, target, sigma, request["steps"], request["seed"])}

    _serve("states", "kernel", answer)


def _arrays(request: dict[str, Any], *names: str) -> list[Array]:
    return [np.array(request[name], dtype=np.float64) for name in names]


def _serve(member: str, usage: str, answer: Callable[[dict[str, Any]], Answer]) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    for line in sys.stdin:
        request = json.loads(line)
        if member not in request:
            sys.exit(f"this script is for: mixbound guard {usage}")
        try:
            result = answer(request)
            fields = result if isinstance(result, Mapping) else {"value": result}
            if any(x is None for x in fields.values()):
                raise TypeError("the function returned None")
            reply = {name: np.asarray(x, dtype=np.float64).tolist() for name, x in fields.items()}
        except Exception as error:  # noqa: BLE001 - the guard decides whether an error was due
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
            where = "".join(f"\n  at {f.filename}:{f.lineno}, in {f.name}" for f in reversed(frames))
            reply = {"error": f"{type(error).__name__}: {error}{where}"}
        print(json.dumps(reply, separators=(",", ":")), file=replies, flush=True)
