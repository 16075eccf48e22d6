"""The final exam: answers get no verdict until the learner asks for the whole exam to be marked.

Its tasks are ordinary exercises. Their verdicts wait in the progress record until the marking.
"""

from dataclasses import dataclass, replace
from html import escape

from course_lib import lessons
from course_lib.common.wording import counted, listed
from course_lib.lessons import folder
from course_lib.practice import catalogue, fingerprints, record
from course_lib.practice.display import BLUE, Feedback, Note, box, folded, html, shows_itself
from course_lib.practice.exam_sittings import Sitting, Verdict
from course_lib.practice.exercises import Exercise
from course_lib.practice.record_format import History, Try
from course_lib.practice.tries import timestamp

LESSON = "17"
NO_HELP = "This is an exam task. Its hints and its solution open once the exam has been marked."
# Faults in an answer's form say nothing of whether it is right, so they are told at once.
UNREADABLE = {
    "gap_left",
    "empty_plot",
    "wrong_kind",
    "wrong_form",
    "wrong_length",
    "not_a_letter",
    "gaps",
    "unknown_column",
}


@dataclass(frozen=True)
class Task:
    """What an exercise examines, and the sections that teach it, each as "07: Its heading"."""

    skill: str
    sections: tuple[str, ...]


TASKS: dict[Exercise, Task] = {}


def examines(exercise: Exercise, skill: str, *sections: str) -> None:
    """Make an exercise a task of the exam. `skill` finishes the sentence "You can ..."."""
    TASKS[exercise] = Task(skill, sections)


def is_sealed(exercise: Exercise) -> bool:
    """Whether this is a task of an exam that is yet to be marked. With no record, none is."""
    if exercise not in TASKS or record.switched_off():
        return False
    return latest_sitting(record.load()[0]).result is None


def _latest_number(history: History) -> int:
    return max(history.sittings(), default=1)


def latest_sitting(history: History) -> Sitting:
    """The last sitting begun, without the answers to tasks whose numbers have since changed."""
    sitting = history.sittings().get(_latest_number(history), Sitting())
    answers = {
        id: verdict
        for id, verdict in sitting.answers.items()
        if fingerprints.is_current(verdict.fingerprint, "exercises", id)
    }
    return replace(sitting, answers=answers)


def waiting(history: History) -> int:
    """How many answers are handed in, and not yet marked."""
    sitting = latest_sitting(history)
    return len(sitting.answers) if sitting.result is None else 0


def hand_in(exercise: Exercise, feedback: Feedback) -> Feedback:
    """Store the verdict on an answer, and return a receipt that does not show it."""
    if feedback.status == "not_attempted":
        return feedback
    if feedback.cause in UNREADABLE:
        footer = "It has not been handed in. Mend its form, and run the cell again."
        return replace(feedback, footer=footer)
    fingerprint = fingerprints.current("exercises", exercise.id)
    verdict = Verdict(timestamp(), bool(feedback), feedback.cause, fingerprint, feedback.diagnosis)

    def keep(history: History) -> None:
        history.add_to_sitting(_latest_number(history), Sitting({exercise.id: verdict}))

    words = "To change your answer, run the cell again before the exam is marked."
    return Feedback("handed_in", words, footer=record.change(keep))


def _mark(history: History) -> None:
    sitting = latest_sitting(history)
    if sitting.answers and sitting.result is None:
        marked = Sitting(result=sitting.answers, marked_at=timestamp())
        history.add_to_sitting(_latest_number(history), marked)
        for id, verdict in sitting.answers.items():
            history.add("exercises", id, Try(verdict.right, verdict.cause))


def _note(markdown: str, more: str = "") -> Note:
    return Note(markdown.replace("**", "").strip(), box(html(markdown) + more, BLUE))


@shows_itself
def mark_exam(finished: bool = False) -> Note:
    """Show which tasks of the final exam are handed in or, with `finished=True`, mark it.

    Marking is final. From then on this shows your result, and hints and solutions are open.
    """
    if record.switched_off():
        return _note("The exam needs the progress record, and `COURSE_PROGRESS` has turned it off.")
    tasks = list(catalogue.load(lessons.lesson(LESSON), "exercises").values())
    remark = record.change(_mark) if finished is True else ""
    history, trouble = record.load()
    sitting, remark = latest_sitting(history), remark or trouble
    if sitting.result is not None:
        return _result(tasks, sitting.result, remark)
    missing = [f"*{task.title}*" for task in tasks if task.id not in sitting.answers]
    words = f"**Not marked yet.** You have handed in {len(tasks) - len(missing)} of {len(tasks)}"
    words += f" tasks. Still blank: {listed(missing, most=len(tasks))}." if missing else " tasks."
    if len(missing) == len(tasks):
        words = "**Not marked yet.** Nothing has been handed in, so there is nothing to mark."
    else:
        words += "\n\nWhen you have finished, run `mark_exam(finished=True)`. That is final."
    return _note(f"{words}\n\n{remark}")


def _result(tasks: list[Exercise], answers: dict[str, Verdict], remark: str) -> Note:
    right = {task for task in tasks if answers.get(task.id, Verdict()).right}
    skills: dict[str, list[Exercise]] = {}
    for task in tasks:
        skills.setdefault(TASKS[task].skill, []).append(task)
    copies = folder.copies(folder.root(record.notebook_folder()))
    shown, nearly, weak = [], [], []
    for skill, own in skills.items():
        missed = [task for task in own if task not in right]
        sections = sorted({section for task in missed for section in TASKS[task].sections})
        links = "".join(f"\n  - {_link(section, copies)}" for section in sections)
        if not missed:
            shown.append(f"- {skill}")
            continue
        weak.append(f"- To {skill} ({len(own) - len(missed)} of {len(own)} right):{links}")
        if len(missed) < len(own) / 2:
            nearly.append(f"- {skill}")
    parts = [f"**Marked: {len(right)} of {counted(len(tasks), 'task')} right.**"]
    lists = {
        "You have shown that you can:": shown,
        "More often than not, you can:": nearly,
        "What to revisit.": weak,
    }
    for heading, lines in lists.items():
        if lines:
            parts += [f"**{heading}**", "\n".join(lines)]
    parts += ["`check`, `hint` and `solution` now work as in the lessons. This result stands."]
    details = "".join(_detail(task, answers.get(task.id), task in right) for task in tasks)
    return _note("\n\n".join([*parts, remark]), folded("Task by task", details))


def _detail(task: Exercise, verdict: Verdict | None, right: bool) -> str:
    word = "right" if right else "wrong" if verdict else "blank"
    said = html(verdict.said) if verdict else ""
    inside = said + html(f'For a solution, run `solution("{task.id}")`.')
    return folded(f"{escape(task.title)}: <strong>{word}</strong>", box(inside, BLUE))


def _link(section: str, copies: list[folder.Copy]) -> str:
    """A Markdown link to a section, in the learner's own copy of its lesson under any name."""
    number, _, heading = section.partition(": ")
    address = lessons.lesson(number).notebook.name
    own = [copy for copy in copies if copy.number == number]
    if own:
        copy = min(own, key=lambda copy: copy.stamp["edition"] != "learner")
        first_lines = {cell["source"].partition("\n")[0]: cell["id"] for cell in copy.cells}
        address = copy.link(record.notebook_folder(), first_lines.get(f"## {heading}", ""))
    return f"[Lesson {int(number)}: {heading}]({address})"
