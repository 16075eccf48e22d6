"""Guards: functions that check the input of each public formula, and keep its result accurate."""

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
