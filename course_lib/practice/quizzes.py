"""Quizzes in a notebook."""

from course_lib.practice import catalogue
from course_lib.practice.display import Note, html


def quiz(*ids: str) -> Note:
    """Show questions."""
    text = "\n\n".join(catalogue.find("questions", id).prompt for id in ids)
    return Note(text, html(text))
