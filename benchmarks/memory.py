"""Measure the peak memory of a function call."""

import tracemalloc
from collections.abc import Callable


def peak_bytes(job: Callable[[], object]) -> int:
    """The most that `tracemalloc` sees held during the job, which includes NumPy's arrays."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
