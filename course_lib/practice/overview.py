"""`progress`: what is done, lesson by lesson, and what comes next."""

from html import escape
from typing import Any

from course_lib import lessons
from course_lib.practice import catalogue, record
from course_lib.practice.display import BLUE, Note, box, html

HEADINGS = ("Lesson", "Exercises", "Questions", "Next")


def _count(items: list[Any], states: dict[str, Any]) -> tuple[str, list[Any]]:
    """How many are done, in words, and those that are not."""
    left = [item for item in items if states.get(item.id) != "done"]
    return f"{len(items) - len(left)} of {len(items)}" if items else "", left


def _rows(saved: dict[str, Any]) -> list[tuple[str, str, str, str]]:
    exercises, questions = catalogue.exercises().values(), catalogue.questions().values()
    titles = lessons.titles()
    rows = []
    for lesson in sorted({item.lesson for item in [*exercises, *questions]}):
        solved, unsolved = _count([e for e in exercises if e.lesson == lesson], saved["exercises"])
        answered, open_ = _count([q for q in questions if q.lesson == lesson], saved["questions"])
        if unsolved:
            again = unsolved[0].id in saved["exercises"]
            next_ = unsolved[0].title + " (started)" * again
        else:
            next_ = f'quiz("{open_[0].id}")' if open_ else "Done"
        rows.append((f"{lesson} {titles.get(lesson, '')}".strip(), solved, answered, next_))
    return rows


def _html_row(tag: str, row: tuple[str, ...]) -> str:
    cells = (f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in row)
    return f"<tr>{''.join(cells)}</tr>"


def progress() -> Note:
    """Show what you have done in each lesson, and what comes next.

    The record is one small file beside your notebooks, and is sent nowhere.

    >>> progress()
    Lesson  Exercises  Questions  Next
    ...
    """
    saved, remark = record.load()
    rows = _rows(saved)
    onward = next(
        (f"**Next:** {row[3]}, in lesson {row[0][:2]}." for row in rows if row[3] != "Done"),
        "Every exercise and question is done.",
    )
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in [HEADINGS, *rows]]
    body = "".join(_html_row("td", row) for row in rows)
    table = f"<thead>{_html_row('th', HEADINGS)}</thead><tbody>{body}</tbody>"
    page = f'<table style="margin:0.4em 0">{table}</table>' + html(f"{onward}\n\n{remark}")
    return Note("\n".join([*lines, onward.replace("**", ""), remark]).strip(), box(page, BLUE))
