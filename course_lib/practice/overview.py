"""What is done, lesson by lesson."""

from course_lib.practice.display import Note


def progress() -> Note:
    """Show what is done."""
    return Note("", "")
