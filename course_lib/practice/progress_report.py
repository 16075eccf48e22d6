"""`progress`: what is done, lesson by lesson, what to revisit, and where to go on."""

from dataclasses import dataclass
from html import escape
from textwrap import shorten
from typing import Any

from course_lib import lessons
from course_lib.common.wording import counted
from course_lib.lessons import folder
from course_lib.practice import catalogue, exam, record
from course_lib.practice.display import BLUE, Note, box, html, inline, shows_itself
from course_lib.practice.record_format import KINDS, Entry, History
from course_lib.practice.skill_standing import skills_note

HEADINGS = ("Lesson", "Exercises", "Questions", "Right first time", "Right at last", "Next")
MOST_TO_REVISIT = 5


@dataclass
class Item:
    """An exercise or a question, with the learner's results."""

    kind: str
    content: Any
    entry: Entry

    @property
    def name(self) -> str:
        return self.content.title if self.kind == "exercises" else f'quiz("{self.content.id}")'

    @property
    def role(self) -> str:
        return f"{'exercise' if self.kind == 'exercises' else 'quiz'} {self.content.id}"


def _row(title: str, items: list[Item]) -> tuple[str, ...]:
    def done(kind: str) -> str:
        results = [item.entry.done for item in items if item.kind == kind]
        return f"{sum(results)} of {len(results)}" if results else ""

    firsts = [item.entry.right_first for item in items if item.entry.done]
    split = [str(firsts.count(first)) if first in firsts else "" for first in (True, False)]
    left = (f"{item.name} (started)" if item.entry.tries else item.name for item in _open(items))
    return title, done("exercises"), done("questions"), *split, next(left, "Done")


def _open(items: list[Item]) -> list[Item]:
    return [item for item in items if not item.entry.done]


def _to_revisit(items: list[Item]) -> list[Item]:
    """Those still wrong, then those that were missed at first: in each group, most tries first."""
    shaky = [i for i in items if i.entry.right_last is False or i.entry.right_first is False]
    return sorted(shaky, key=lambda item: (bool(item.entry.right_last), -item.entry.tries))


def _result(entry: Entry) -> str:
    if entry.right_last:
        return "right at last"
    return "wrong last time" if entry.done else "not right yet"


def _advice(items: list[Item], history: History) -> list[tuple[str, str]]:
    """The lines under the table, each as text and as HTML with a link to the learner's cell."""
    here = record.notebook_folder()
    tried = any(item.entry.tries for item in items)
    copies = folder.copies(folder.root(here)) if tried else []

    def line(label: str, item: Item, more: str = "") -> tuple[str, str]:
        name, number = item.name, item.content.lesson
        page = escape(name)
        if item.kind == "questions":
            name = shorten(item.content.text, 90, placeholder=" …")
            page = inline(name if name.count("$") % 2 == 0 else name.rpartition("$")[0] + "…")
        if copy := next((copy for copy in copies if copy.number == number), None):
            page = f'<a href="{escape(copy.link(here, copy.cell_for(item.role)))}">{page}</a>'
        where = f" ({'lab' if number.endswith('b') else 'lesson'} {number}{more})"
        return f"{label} {name}{where}", f"<strong>{label}</strong> {page}{where}"

    exercises = {item.content.id: item for item in items if item.kind == "exercises"}
    tried_lately = [exercises[id] for _, id, _ in history.latest("exercises") if id in exercises]
    lines = []
    if waiting := exam.waiting(history):
        words = f"Exam: {counted(waiting, 'answer')} handed in, to be counted once it is marked."
        lines.append((words, words))
    if tried_lately:
        lines.append(line("Last tried:", tried_lately[0]))
    if not_done := _open(items):
        lines.append(line("Next:", not_done[0]))
    else:
        words = "Every exercise and question is done."
        lines.append((words, words))
    for item in _to_revisit(items)[:MOST_TO_REVISIT]:
        lines.append(line("Revisit:", item, f", {_result(item.entry)}"))
    return lines


def _html_row(tag: str, row: tuple[str, ...]) -> str:
    cells = (f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in row)
    return f"<tr>{''.join(cells)}</tr>"


@shows_itself
def progress() -> Note:
    """Show what you have done in each lesson, what to revisit, and what comes next.

    The record is one small file in your course folder, and is sent nowhere.

    >>> progress()
    Lesson  Exercises  Questions  Right first time  Right at last  Next
    ...
    """
    history, remark = record.load()
    items = [
        Item(kind, content, history.entry(kind, id))
        for kind in KINDS
        for id, content in getattr(catalogue, kind)().items()
    ]
    items.sort(key=lambda item: item.content.lesson)
    rows = [
        _row(f"{number} {title}", own)
        for number, title in lessons.titles().items()
        if (own := [item for item in items if item.content.lesson == number])
    ]
    skills = skills_note(history)
    texts, pages = zip(*_advice(items, history), strict=True)
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in [HEADINGS, *rows]]
    body = "".join(_html_row("td", row) for row in rows)
    table = f"<thead>{_html_row('th', HEADINGS)}</thead><tbody>{body}</tbody>"
    advice = "".join(f'<p style="margin:0.25em 0">{page}</p>' for page in pages)
    page = f'<table style="margin:0.4em 0">{table}</table>'
    page += skills.page + advice + html(remark)
    return Note("\n".join([*lines, skills.message, *texts, remark]).strip(), box(page, BLUE))
