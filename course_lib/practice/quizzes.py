"""`quiz`: questions that are live with a kernel, and readable without one."""

from typing import Any

from course_lib.practice import catalogue
from course_lib.practice.display import BLUE, box, folded, html
from course_lib.practice.questions import Choice, Numeric

WIDGET = "application/vnd.jupyter.widget-view+json"


def _lines(question: Choice | Numeric) -> list[str]:
    options = question.options if isinstance(question, Choice) else []
    return [f"**Question.** {question.prompt}", *(f"**{o.letter}.** {o.text}" for o in options)]


class Quiz:
    """Questions that show themselves when they are the last line of a cell."""

    def __init__(self, questions: list[Choice | Numeric]) -> None:
        self.questions = questions

    def __repr__(self) -> str:
        texts = ("\n".join(_lines(question)) for question in self.questions)
        return "\n\n".join(texts).replace("**", "")

    def _repr_html_(self) -> str:
        return "".join(
            box(html("\n\n".join(_lines(q))) + folded("Show the answer", html(q.reasons)), BLUE)
            for q in self.questions
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from course_lib.practice.quiz_widgets import live_view

        live = live_view(self.questions)._repr_mimebundle_()[WIDGET]
        return {"text/plain": repr(self), "text/html": self._repr_html_(), WIDGET: live}


def quiz(*ids: str) -> Quiz:
    """Show quiz questions. Answer with the mouse, or with Tab and Enter.

    >>> quiz("line_through_means")
    Question. In one class ...
    """
    if not ids:
        raise ValueError('Name at least one question, as in quiz("slope_units").')
    return Quiz([catalogue.find("questions", id) for id in ids])
