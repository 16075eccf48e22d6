"""The markup for exercises and questions. The scripts in `web/` make it interactive."""

from html import escape

from course_lib.practice import catalogue, shuffled_lines
from course_lib.practice.display import html, inline
from course_lib.practice.questions import Choice
from course_lib.practice.quizzes import Asked
from course_tools.authoring import cells
from course_tools.site.markup import blocks, fenced, folded, raw

NEEDS_MORE = "This exercise needs more than NumPy. [Install the course](#run-it) to do it."


def exercise(id: str, live: bool, note: str = "", helped: bool = True) -> str:
    """An exercise, with an editor if it is `live`, and with hints and a solution if `helped`."""
    item = catalogue.find("exercises", id)
    if live:
        cell = fenced("python", cells.exercise_code(id))
        code = blocks(raw(f'<div class="live-cell" data-id="{id}">'), cell, raw("</div>"))
    else:
        code = fenced("python", item.stub) if "\n" in item.stub.strip() else ""
    hints = [folded(f"Hint {i}", hint) for i, hint in enumerate(item.hints, start=1)]
    if lines := shuffled_lines.shuffled_lines(item):
        hints.append(folded(shuffled_lines.HEADING, shuffled_lines.ADVICE, fenced("python", lines)))
    solution = folded("Solution", fenced("python", item.solution), item.reasoning)
    remark = fenced("{container} page-note", note) if note else ""
    inside = blocks(item.prompt, code, remark, *([*hints, solution] if helped else []))
    options = f":class: exercise\n:name: exercise-{id}"
    return fenced(f"{{admonition}} {item.heading}", f"{options}\n\n{inside}")


def question(id: str) -> str:
    """A question. The reply to each option is written out, so that a click needs no Python."""
    item = catalogue.find("questions", id)
    if isinstance(item, Choice):
        controls = "".join(_option(Asked(item, answer=o.letter), o.text) for o in item.options)
    else:
        entry = '<label>Answer <input autocomplete="off" spellcheck="false"></label>'
        controls = f"<form hidden>{entry} <button>Check</button></form>"
    prompt = html(f"**Question.** {item.prompt}")
    key = f"<details><summary>Show the answer</summary>{html(item.reasons)}</details>"
    return raw(f'<div class="question" data-id="{id}">{prompt}{controls}{key}</div>')


def _option(asked: Asked, text: str) -> str:
    about = (
        f'value="{asked.answer}" data-text="{escape(text)}" data-gives="{asked.feedback.status}"'
    )
    return (
        f'<button class="option" {about}><b>{asked.answer}</b><span>{inline(text)}</span></button>'
        f"<template>{asked.reply(announce=True)}</template>"
    )
