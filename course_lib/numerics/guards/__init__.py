"""The checks and the numerical care that wrap each public formula."""

from course_lib.numerics.guards import (
    classifiers,
    costs,
    descent,
    features,
    least_squares,
    penalized,
    scores,
    unsupervised_and_maze,
)
from course_lib.numerics.guards.wrapping import guarded

__all__ = [
    "classifiers",
    "costs",
    "descent",
    "features",
    "guarded",
    "least_squares",
    "penalized",
    "scores",
    "unsupervised_and_maze",
]
