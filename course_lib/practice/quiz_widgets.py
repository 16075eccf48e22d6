"""The live view of a quiz: ordinary buttons and text boxes, which work with the keyboard."""

from collections.abc import Callable
from functools import partial
from typing import Any

from IPython.display import display
from ipywidgets import Button, HBox, HTMLMath, Text, VBox

from course_lib.explorers.save_hook import STILL, WIDGET, widget_view
from course_lib.practice import record
from course_lib.practice.display import AMBER, BLUE, GREEN, html, inline, shell
from course_lib.practice.question_state import Asked
from course_lib.practice.questions import Choice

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
.quiz-question .quiz-afresh {{ width: auto; align-self: flex-start; background: none; padding: 0;
  text-decoration: underline; box-shadow: none }}
</style>"""


class QuestionView(VBox):
    """A question, the controls that answer it, and the reply to the latest answer."""

    def __init__(self, asked: Asked) -> None:
        self.asked, self.reply, self.buttons = asked, HTMLMath(), dict[str, Button]()
        self.entry: Text | None = None
        self.afresh = Button(description="Try afresh", _dom_classes=["quiz-afresh"])
        self.afresh.on_click(self._clear)
        question = asked.question
        prompt = HTMLMath(STYLE + html(f"**Question.** {question.prompt}"))
        rows = self._options(question) if isinstance(question, Choice) else self._entry()
        self._show(asked.reply() if asked.answer else "")
        super().__init__([prompt, *rows, self.reply, self.afresh], _dom_classes=["quiz-question"])

    def _options(self, question: Choice) -> list[HBox]:
        rows = []
        for option in question.options:
            button = self.buttons[option.letter] = Button(description=option.letter)
            button.on_click(partial(self._answer, option.letter))
            text = HTMLMath(inline(option.text))
            rows.append(HBox([button, text], _dom_classes=["quiz-row", "quiz-option"]))
        return rows

    def _entry(self) -> list[HBox]:
        entry = self.entry = Text(
            self.asked.answer,
            description="Answer",
            continuous_update=False,
            style={"description_width": "4em"},
        )
        button = Button(description="Check")
        entry.observe(lambda _: self._answer(entry.value) if entry.value else None, "value")
        button.on_click(lambda _: self._answer(entry.value))
        return [HBox([entry, button], _dom_classes=["quiz-row"])]

    def _answer(self, answer: str, _: object = None) -> None:
        if answer != self.asked.answer or not answer:  # typing, then clicking Check, is one try
            self._show(self.asked.give(answer))

    def _show(self, reply: str) -> None:
        if button := self.buttons.get(self.asked.answer):
            feedback = self.asked.feedback
            button.description = f"{self.asked.answer} {'✓' if feedback else '✗'}"
            button.add_class(f"quiz-{feedback.status}")
        self.afresh.layout.display = None if self.asked.answer else "none"
        self.reply.value = reply

    def _clear(self, _: object) -> None:
        self.asked.forget()
        for letter, button in self.buttons.items():
            button.description, button._dom_classes = letter, ()
        if self.entry:
            self.entry.value = ""
        self._show("")
        (self.entry or self.buttons["A"]).focus()


def live_view(questions: list[Asked], still: Callable[[], str]) -> dict[str, Any]:
    """The widget, as part of an output. `still` gives what a saved notebook shows in its place."""
    views = [QuestionView(asked) for asked in questions]
    if shell() and not record.switched_off():
        saved = display({STILL: {}}, raw=True, display_id=True)
        for view in views:
            view.reply.observe(
                lambda _: saved.update({STILL: {"text/html": still()}}, raw=True), "value"
            )
    return {WIDGET: widget_view(VBox(views).model_id)}
