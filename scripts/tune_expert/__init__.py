"""Fits the expert's networks by self-play. It needs Numba, which the site itself does not."""

import os

# Each worker has a core of its own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
