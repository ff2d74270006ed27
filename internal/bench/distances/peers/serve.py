"""Times POT and networkx. Each line of input is a request, answered with the least CPU time and the value.

    cloud FILE kr|w1 N DIM SAME   FILE holds float64: points, weights, points, weights
    line FILE N                   W1 on the line, from the same kind of file
    exact FILE                    FILE holds integers: n, supplies, demands, costs
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import networkx as nx
import numpy as np
import ot
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

Array = NDArray[np.float64]
Job = Callable[[], float]


def read(path: str, n: int, dim: int) -> tuple[Array, Array, Array, Array]:
    x, a, y, b = np.split(np.fromfile(path), np.cumsum([n * dim, n, n * dim]))
    return x.reshape(n, dim), a / a.sum(), y.reshape(n, dim), b / b.sum()


def cloud(path: str, kind: str, n: str, dim: str, same: str) -> Job:
    measures = read(path, int(n), int(dim))

    def job() -> float:
        x, a, y, b = measures
        if same == "true":  # only the positive part has to move, to the negative part
            net = a - b
            x, a, y, b = x[net > 0], net[net > 0], y[net < 0], -net[net < 0]
        cost = cdist(x, y)
        if kind == "kr":
            np.minimum(cost, 2, out=cost)
        mass = a.sum()
        return float(mass * ot.emd2(a / mass, b / b.sum(), cost, numItermax=10**9, check_marginals=False))

    return job


def line(path: str, n: str) -> Job:
    x, a, y, b = read(path, int(n), 1)
    return lambda: float(ot.emd2_1d(x[:, 0], y[:, 0], a, b, metric="cityblock"))


def exact(path: str) -> Job:
    n, *numbers = map(int, Path(path).read_text().split())
    graph = nx.DiGraph()
    for v in range(2 * n):
        graph.add_node(v, demand=-numbers[v] if v < n else numbers[v])
    for k, cost in enumerate(numbers[2 * n :]):
        graph.add_edge(k // n, n + k % n, weight=cost)
    return lambda: int(nx.network_simplex(graph)[0])


def main() -> None:
    jobs: dict[str, Callable[..., Job]] = {"cloud": cloud, "line": line, "exact": exact}
    for request in sys.stdin:
        name, *arguments = request.rstrip("\n").split("\t")
        job = jobs[name](*arguments)
        times: list[float] = []
        while len(times) < 30 and sum(times) < (0.15 if name == "cloud" else 0.6):
            start = time.process_time()
            value = job()
            times.append(time.process_time() - start)
        print(min(times), value, flush=True)


if __name__ == "__main__":
    main()
