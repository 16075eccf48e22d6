"""The live view of a quiz: ordinary buttons and text boxes, so that the keyboard just works."""

from dataclasses import replace
from functools import partial
from typing import Any

from ipywidgets import Button, HBox, HTMLMath, Text, VBox

from course_lib.practice import record
from course_lib.practice.answers import judge_letter, judge_typed
from course_lib.practice.display import AMBER, BLUE, GREEN, Feedback, folded, html, inline
from course_lib.practice.questions import Choice, Numeric

STYLE = f"""<style>
.quiz-question {{ border-left: 4px solid {BLUE}; padding: 0.2em 0.9em; max-width: 56em;
  box-sizing: border-box; overflow: visible }}
.quiz-question + .quiz-question {{ margin-top: 1em }}
.quiz-question .widget-htmlmath {{ font-size: var(--jp-content-font-size1); margin: 0;
  color: var(--jp-content-font-color1); min-width: 0 }}
.quiz-question .widget-htmlmath > .widget-htmlmath-content {{ line-height: 1.5 }}
.quiz-question code {{ font-family: var(--jp-code-font-family); padding: 1px 4px;
  background: var(--jp-layout-color2) }}
.quiz-row {{ position: relative; align-items: center; gap: 0.6em; overflow: visible }}
.quiz-row .widget-button {{ flex: none; width: auto; min-width: 3.4em; overflow: visible;
  font-weight: bold; border: 1px solid var(--jp-border-color1); border-radius: 4px }}
.quiz-row .widget-button:focus-visible {{ outline: 2px solid {BLUE} !important }}
.quiz-row .widget-text {{ width: 16em }}
.quiz-option .widget-button {{ position: static }}
.quiz-option .widget-button::after {{ content: ""; position: absolute; inset: 0; z-index: 1 }}
.quiz-row .quiz-correct {{ border: 2px solid {GREEN} }}
.quiz-row .quiz-incorrect {{ border: 2px solid {AMBER} }}
</style>"""


class QuestionView(VBox):
    """A question, the controls that answer it, and the reply to the latest answer."""

    def __init__(self, question: Choice | Numeric) -> None:
        self.question, self.reply = question, HTMLMath()
        prompt = HTMLMath(STYLE + html(f"**Question.** {question.prompt}"))
        rows = self._options(question) if isinstance(question, Choice) else self._entry(question)
        super().__init__([prompt, *rows, self.reply], _dom_classes=["quiz-question"])

    def _options(self, question: Choice) -> list[HBox]:
        def choose(letter: str, button: Button) -> None:
            feedback = judge_letter(question, letter)
            button.description = f"{letter} {'✓' if feedback else '✗'}"
            button.add_class(f"quiz-{feedback.status}")
            self._respond(feedback, folded("Every option", html(question.reasons)) * bool(feedback))

        rows = []
        for option in question.options:
            button = Button(description=option.letter)
            button.on_click(partial(choose, option.letter))
            text = HTMLMath(inline(option.text))
            rows.append(HBox([button, text], _dom_classes=["quiz-row", "quiz-option"]))
        return rows

    def _entry(self, question: Numeric) -> list[HBox]:
        entry = Text(
            description="Answer", continuous_update=False, style={"description_width": "4em"}
        )
        button = Button(description="Check")

        def submit(_: Any) -> None:
            feedback = judge_typed(question, entry.value)
            if feedback:
                self._respond(replace(feedback, diagnosis=question.reasons))
            else:
                self._respond(feedback, folded("Show the answer", html(question.reasons)))

        entry.observe(submit, "value")
        button.on_click(submit)
        return [HBox([entry, button], _dom_classes=["quiz-row"])]

    def _respond(self, feedback: Feedback, more: str = "") -> None:
        if feedback.status != "not_attempted":
            remark = record.save("questions", self.question.id, done=bool(feedback))
            feedback = replace(feedback, footer=remark)
        self.reply.value = feedback.boxed(more)


def live_view(questions: list[Choice | Numeric]) -> VBox:
    return VBox([QuestionView(question) for question in questions])
