"""mixbound guard kernel --sampler mala --target all -- python3 numpy_mala.py"""

import numpy as np
from mixbound_guard import Array, Target, serve_kernel


def mala(x: Array, target: Target, sigma: float, steps: int, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    for _ in range(steps):
        noise = rng.standard_normal(x.shape)
        y = x + sigma**2 / 2 * target.gradient(x) + sigma * noise
        back = (x - y - sigma**2 / 2 * target.gradient(y)) / sigma
        log_ratio = target.log_density(y) - target.log_density(x)
        log_ratio += (noise**2 - back**2).sum(axis=1) / 2
        accept = -rng.exponential(size=len(x)) < log_ratio  # NaN rejects
        x = np.where(accept[:, None], y, x)
    return x


with np.errstate(over="ignore", invalid="ignore"):
    serve_kernel(mala)
