"""Exercises that name your mistake, quizzes, and a record of what you have done."""

from course_lib.practice import catalogue, current_cell
from course_lib.practice.exam import exam_question
from course_lib.practice.exam_marking import mark_exam, sit_exam_again
from course_lib.practice.progress_report import progress
from course_lib.practice.quizzes import quiz
from course_lib.practice.spaced_review import review
from course_lib.practice.tutor import check, hint, solution

__all__ = [
    "catalogue",
    "check",
    "exam_question",
    "hint",
    "mark_exam",
    "progress",
    "quiz",
    "review",
    "sit_exam_again",
    "solution",
]

current_cell.watch()  # from now, since a plot is drawn before its check is called
