"""One learner's answer to a quiz question: judging it, recording it and showing it again."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from course_lib.practice import catalogue, record
from course_lib.practice.answers import NOT_A_NUMBER, judge_letter, judge_typed
from course_lib.practice.display import BLUE, Feedback, box, code, folded, html
from course_lib.practice.questions import Choice, Numeric
from course_lib.practice.record_format import Entry, History, Try
from course_lib.practice.tries import parse_time, timestamp


@dataclass
class Asked:
    """A question, and the learner's answer to it. `answer` is a letter, a typed number or "".

    A review gives `details`. Its answers are then stored in them, and do not replace the answer
    that the question shows in its own lesson.
    """

    question: Choice | Numeric
    answer: str = ""
    details: dict[str, Any] = field(default_factory=dict)

    def recall(self, entry: Entry) -> None:
        """Take up the recorded answer. Options go by their text, since letters can change."""
        question = self.question
        if isinstance(question, Numeric):
            self.answer = question.written if entry.answer is None else entry.answer
        elif entry.answer is None:  # a record of version 1, which says only that it was right
            self.answer = question.right_option.letter
        else:
            self.answer = next((o.letter for o in question.options if o.text == entry.answer), "")

    @property
    def feedback(self) -> Feedback:
        if isinstance(self.question, Choice):
            return judge_letter(self.question, self.answer)
        feedback = judge_typed(self.question, self.answer)
        return replace(feedback, diagnosis=self.question.reasons) if feedback else feedback

    def as_try(self, when: str) -> Try | None:
        """The answer as a try to record, or None if it is blank or cannot be read."""
        feedback = self.feedback
        if feedback.status == "not_attempted" or feedback.cause == NOT_A_NUMBER:
            return None
        options = self.question.options if isinstance(self.question, Choice) else []
        option = next((o.text for o in options if o.letter == self.answer), None)
        new = Try(bool(feedback), feedback.cause, option or self.answer, option, when=when)
        if self.details:
            return replace(new, answer=None, details=self.details | {"answer": new.answer})
        return new

    def give(self, answer: str) -> str:
        """Answer, and record it. Returns the reply, as HTML."""
        self.answer = answer
        new = self.as_try(timestamp())
        remark = record.save("questions", self.question.id, new) if new else ""
        return self.reply(remark, announce=True)

    def forget(self) -> None:
        """Make the question blank again. Its results stay in the record."""
        self.answer, now = "", timestamp()
        if not self.details:
            record.change(lambda history: history.forget_answers([self.question.id], now))

    def reply(self, remark: str = "", announce: bool = False) -> str:
        """The verdict on the answer and its explanation, as HTML."""
        feedback, reasons = self.feedback, html(self.question.reasons)
        if isinstance(self.question, Choice):
            more = folded("Every option", reasons) if feedback else ""
        else:
            more = "" if feedback else folded("Show the answer", reasons)
        return replace(feedback, footer=remark).boxed(more, announce)

    @property
    def lines(self) -> list[str]:
        options = self.question.options if isinstance(self.question, Choice) else []
        prompt = f"**Question.** {self.question.prompt}"
        return [prompt, *(f"**{option.letter}.** {option.text}" for option in options)]

    def still(self) -> str:
        """The question as a page shows it without a kernel."""
        below = folded("Show the answer", html(self.question.reasons))
        if self.answer:
            yours = f"You answered {code(self.answer)}. To try afresh, run this cell."
            below = html(yours) + self.reply()
        return box(html("\n\n".join(self.lines)) + below, BLUE)


def count_site_events(history: History, events: list[list[str]]) -> None:
    """Add what a visitor did on the site while its Python was not running.

    An event is [id, answer, time, what]. `what` is "answer", "hint" or "solution", and a blank
    answer means "Try afresh". The same events always give the same tries, so a join finds no more.
    """
    for id, answer, time, what in events:
        when = timestamp(parse_time(time))
        if what != "answer":
            history.add_help("exercises", id, what, when)
        elif not answer:
            history.forget_answers([id], when)
        else:
            with suppress(ValueError):  # a question that the course no longer has
                if new := Asked(catalogue.find("questions", id), answer=answer).as_try(when):
                    history.add("questions", id, new)
