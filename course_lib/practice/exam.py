"""The final exam: answers are handed in unseen, and marked together at the learner's word.

Its tasks are ordinary exercises. Their verdicts wait in the progress record until the marking.
"""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from course_lib import lessons
from course_lib.common.wording import counted, listed
from course_lib.lessons import folder
from course_lib.practice import catalogue, record
from course_lib.practice.display import BLUE, Feedback, Note, box, folded, html, shows_itself
from course_lib.practice.exercises import Exercise
from course_lib.practice.record_format import History, Try

LESSON = "17"
NO_HELP = "This is an exam task. Its hints and its solution open once the exam has been marked."
# Faults in an answer's form say nothing of whether it is right, so they are told at once.
UNREADABLE = {"wrong_kind", "wrong_form", "wrong_length", "not_a_letter", "gaps", "unknown_column"}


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
    return exercise in TASKS and not record.switched_off() and not _is_marked(record.load()[0])


def _is_marked(history: History) -> bool:
    return history.exam.get("marked") is True


def _veiled(answers: dict[str, dict[str, Any]]) -> str:
    """The verdicts in a form that a learner who opens the progress file will not read by chance."""
    return b64encode(json.dumps(answers).encode()).decode()


def _unveiled(text: str) -> Any:
    try:
        return json.loads(b64decode(text))
    except ValueError:
        return None


def _handed_in(history: History) -> dict[str, dict[str, Any]]:
    """For each answer: whether it is `right`, the `cause` if not, and what the check `said`."""
    answers = history.exam.get("answers")
    if isinstance(answers, str):
        answers = _unveiled(answers)
    pairs = answers.items() if isinstance(answers, dict) else ()
    return {id: verdict for id, verdict in pairs if isinstance(verdict, dict)}


def waiting(history: History) -> int:
    """How many answers are handed in, and not yet marked."""
    return 0 if _is_marked(history) else len(_handed_in(history))


def hand_in(exercise: Exercise, feedback: Feedback) -> Feedback:
    """Put the feedback on an answer away, and give a receipt that does not depend on it."""
    if feedback.status == "not_attempted":
        return feedback
    if feedback.cause in UNREADABLE:
        footer = "It has not been handed in. Mend its form, and run the cell again."
        return replace(feedback, footer=footer)
    verdict = {"right": bool(feedback), "cause": feedback.cause, "said": feedback.diagnosis}

    def keep(history: History) -> None:
        history.exam["answers"] = _veiled(_handed_in(history) | {exercise.id: verdict})

    words = "To change your answer, run the cell again before the exam is marked."
    return Feedback("handed_in", words, footer=record.change(keep))


def _mark(history: History) -> None:
    if _handed_in(history) and not _is_marked(history):
        history.exam.update(marked=True, answers=_handed_in(history))
        for id, verdict in _handed_in(history).items():
            history.add("exercises", id, Try(verdict.get("right") is True, verdict.get("cause")))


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
    answers, remark = _handed_in(history), remark or trouble
    if _is_marked(history):
        return _result(tasks, answers, remark)
    missing = [f"*{task.title}*" for task in tasks if task.id not in answers]
    words = f"**Not marked yet.** You have handed in {len(tasks) - len(missing)} of {len(tasks)}"
    words += f" tasks. Still blank: {listed(missing, most=len(tasks))}." if missing else " tasks."
    if len(missing) == len(tasks):
        words = "**Not marked yet.** Nothing has been handed in, so there is nothing to mark."
    else:
        words += "\n\nWhen you have finished, run `mark_exam(finished=True)`. That is final."
    return _note(f"{words}\n\n{remark}")


def _result(tasks: list[Exercise], answers: dict[str, dict[str, Any]], remark: str) -> Note:
    right = {task for task in tasks if answers.get(task.id, {}).get("right") is True}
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
    parts += ["**You have shown that you can:**", "\n".join(shown)] * bool(shown)
    parts += ["**More often than not, you can:**", "\n".join(nearly)] * bool(nearly)
    parts += ["**What to revisit.**", "\n".join(weak)] * bool(weak)
    parts += ["`check`, `hint` and `solution` now work as in the lessons. This result stands."]
    details = "".join(_detail(task, answers.get(task.id), task in right) for task in tasks)
    return _note("\n\n".join([*parts, remark]), folded("Task by task", details))


def _detail(task: Exercise, verdict: dict[str, Any] | None, right: bool) -> str:
    word = "right" if right else "wrong" if verdict else "blank"
    said = html(str(verdict.get("said", ""))) if verdict else ""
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
