"""A question as one learner has answered it: judged, recorded, recalled and shown."""

from dataclasses import dataclass, replace

from course_lib.practice import record
from course_lib.practice.answers import judge_letter, judge_typed
from course_lib.practice.display import BLUE, Feedback, box, code, folded, html
from course_lib.practice.questions import Choice, Numeric
from course_lib.practice.record_format import Entry, Try


@dataclass
class Asked:
    """A question as it stands before one learner. `answer` is a letter, a typed number or ""."""

    question: Choice | Numeric
    remember: bool = True
    answer: str = ""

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

    def give(self, answer: str) -> str:
        """Answer, and record it. Returns the reply, as HTML."""
        self.answer, question = answer, self.question
        feedback, remark = self.feedback, ""
        if feedback.status != "not_attempted":
            options = question.options if isinstance(question, Choice) else []
            option = next((o.text for o in options if o.letter == answer), None)
            kept = (option or answer) if self.remember else None
            new = Try(bool(feedback), feedback.cause, kept, option)
            remark = record.save("questions", question.id, new)
        return self.reply(remark, announce=True)

    def forget(self) -> None:
        self.answer = ""
        if self.remember:
            record.change(lambda history: history.forget_answers([self.question.id]))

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
            yours = f"You answered {code(self.answer)}. To try afresh, click **Resume here**."
            below = html(yours) + self.reply()
        return box(html("\n\n".join(self.lines)) + below, BLUE)
