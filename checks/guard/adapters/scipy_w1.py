"""mixbound guard distance --kind w1 -- python3 scipy_w1.py"""

from mixbound_guard import serve_line
from scipy.stats import wasserstein_distance

serve_line(lambda x, a, y, b: wasserstein_distance(x, y, a, b))
