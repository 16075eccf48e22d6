"""What each step of the capstone found, in plain sentences.

Each function yields `Finding`s. One that finds that the project cannot go on raises ValueError.
"""

from course_lib.project.findings.features import on_features
from course_lib.project.findings.prediction import on_model, on_new_row, on_prediction
from course_lib.project.findings.residuals import on_residuals
from course_lib.project.findings.rows import on_rows, on_split, on_table
from course_lib.project.findings.scores import on_baseline, on_choice, on_test, score_table

__all__ = [
    "on_baseline",
    "on_choice",
    "on_features",
    "on_model",
    "on_new_row",
    "on_prediction",
    "on_residuals",
    "on_rows",
    "on_split",
    "on_table",
    "on_test",
    "score_table",
]
