"""The reviewer of the capstone lesson.

The modelling is plain scikit-learn, in the notebook's own cells. `Project` reads the learner's
file, comments on the results of each step, and writes the report.
"""

from course_lib.project.steps import Project

__all__ = ["Project"]
