"""`quiz`: questions that are live with a kernel, readable without one, and remember the answer."""

from typing import Any

from course_lib.practice import catalogue, record
from course_lib.practice.display import shows_itself
from course_lib.practice.question_state import Asked
from course_lib.practice.questions import Choice, Numeric


class Quiz:
    """Questions that show themselves in a notebook.

    With `remember=False` they start blank, and their answers are counted but not shown again.
    """

    def __init__(self, questions: list[Choice | Numeric], remember: bool = True) -> None:
        self.questions = questions
        self.asked = [Asked(question, remember) for question in questions]
        if remember:
            history = record.load()[0]
            for asked in self.asked:
                asked.recall(history.entry("questions", asked.question.id))

    def __repr__(self) -> str:
        return "\n\n".join("\n".join(asked.lines) for asked in self.asked).replace("**", "")

    def _repr_html_(self) -> str:
        return "".join(asked.still() for asked in self.asked)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from course_lib.practice.quiz_widgets import live_view

        live = live_view(self.asked, self._repr_html_)
        return {"text/plain": repr(self), "text/html": self._repr_html_(), **live}


@shows_itself
def quiz(*ids: str) -> Quiz:
    """Show quiz questions. Answer with the mouse, or with Tab and Enter.

    >>> quiz("line_through_means")
    Question. In one class ...
    """
    if not ids:
        raise ValueError('Name at least one question, as in quiz("slope_units").')
    return Quiz([catalogue.find("questions", id) for id in ids])
