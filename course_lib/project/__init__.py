"""The plumbing of the capstone lesson, and the sentences in which it reports what it finds.

The steps themselves (split, cross-validate, fit, test) are in the notebook's own cells.
"""

from course_lib.project import findings, pictures
from course_lib.project.columns import independent_columns
from course_lib.project.interval import interval_margin
from course_lib.project.models import Mean, TunedRidge, WithDots
from course_lib.project.settings import example_row, options_for, usable_features
from course_lib.project.steps import Project
from course_lib.project.wording import unit_of

__all__ = [
    "Mean",
    "Project",
    "TunedRidge",
    "WithDots",
    "example_row",
    "findings",
    "independent_columns",
    "interval_margin",
    "options_for",
    "pictures",
    "unit_of",
    "usable_features",
]
