"""`paper-exam`: variants of one exam for a supervised room, each with its key.

Every variant has the same questions. Their order, the order of their options and their numbers
differ.
"""

import secrets
from copy import copy
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from random import Random
from string import ascii_uppercase
from typing import TypeVar

from course_lib import lessons
from course_lib.common.wording import counted
from course_lib.practice import catalogue
from course_lib.practice.answer_keys import Option, computed
from course_lib.practice.questions import Choice, Numeric
from course_lib.practice.review_schedule import AGAIN, by_hand_again
from course_tools.classroom.graded.plan import last_lesson, not_skipped
from course_tools.classroom.graded.store import private_folder
from course_tools.classroom.page_frame import course_text, document, table, text

Question = TypeVar("Question", Choice, Numeric)

USUAL_CHOICES, USUAL_CALCULATIONS = 12, 6
CHOICE_POINTS, CALCULATION_POINTS = 1, 2
NOT_EXAMINED = ("00", "11")  # they are about Python, and about the learner's own file
STYLE = """<style>
@page { margin: 18mm 16mm; @bottom-left { content: "Variant LETTER"; font: 9pt sans-serif }
  @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 9pt sans-serif } }
body { max-width: 46em; font-size: 11pt }
@media print { body { margin: 0; padding: 0; max-width: none } }
h1 { font-size: 17pt } h2 { font-size: 13pt; break-after: avoid }
section, tr { break-inside: avoid }
section { margin-bottom: 1.1em } section p { margin: 0.3em 0 }
.option { padding-left: 2.6em; text-indent: -1.4em }
.line { display: inline-block; width: 13em; border-bottom: 1px solid; margin: 0.8em 1.5em 0 0.3em }
section .answer { margin-top: 22mm; text-align: right; max-width: none }
td { font-size: 10pt }
</style>"""


@dataclass(frozen=True)
class Request:
    """The options of `paper-exam`, under the same names."""

    title: str = "Regression exam"
    through: str | None = None
    variants: int = 4
    choices: int | None = None
    calculations: int | None = None
    seed: str | None = None
    leave_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Variant:
    letter: str
    choices: list[tuple[Choice, list[Option]]]  # each with its options as this variant letters them
    calculations: list[Numeric]

    @property
    def points(self) -> int:
        return CHOICE_POINTS * len(self.choices) + CALCULATION_POINTS * len(self.calculations)


def write_exam(folder: Path, request: Request) -> int:
    """Write each variant and its key into a new folder. Returns the points of the exam."""
    if any(folder.glob("[!.]*")):
        raise ValueError(f"{folder} is not empty. Name a new folder, so that no key is replaced.")
    seed = request.seed or secrets.token_hex(6)
    made = variants(request, seed)
    private_folder(folder)
    for one in made:
        (folder / f"exam-{one.letter}.html").write_bytes(_paper(one, request.title))
        (folder / f"key-{one.letter}.html").write_bytes(_key(one, request.title, seed))
    return made[0].points


def variants(request: Request, seed: str) -> list[Variant]:
    if not 1 <= request.variants <= len(ascii_uppercase):
        raise ValueError(f"--variants can be from 1 to {len(ascii_uppercase)}.")
    pool = _pool(last_lesson(request.through))
    if unknown := set(request.leave_out) - {question.id for question in pool}:
        raise ValueError(f"Those lessons have no question {min(unknown)!r}. A key shows each id.")

    def choose(kind: type[Question], option: str, count: int | None, usual: int) -> list[Question]:
        ranked = _spread([one for one in pool if isinstance(one, kind)], seed)
        ranked = [one for one in ranked if one.id not in request.leave_out]
        if count is not None and not 0 <= count <= len(ranked):
            raise ValueError(f"For those lessons, {option} can be from 0 to {len(ranked)}.")
        return ranked[: usual if count is None else count]

    choices = choose(Choice, "--choices", request.choices, USUAL_CHOICES)
    sums = choose(Numeric, "--calculations", request.calculations, USUAL_CALCULATIONS)
    if not choices and not sums:
        raise ValueError("That leaves no question. Name a later lesson, or ask for more questions.")
    versions = [_versions(question, Random(f"{seed} {question.id}")) for question in sums]
    made = []
    for place, letter in enumerate(ascii_uppercase[: request.variants]):
        dice = Random(f"{seed} variant {letter}")
        lettered = [
            (one, _shuffled_options(one, dice)) for one in dice.sample(choices, len(choices))
        ]
        numbered = [each[place % len(each)] for each in dice.sample(versions, len(versions))]
        made.append(Variant(letter, lettered, numbered))
    return made


def _pool(through: str) -> list[Choice | Numeric]:
    """The by-hand tasks whose numbers vary, and the questions of each lesson's closing quiz.

    A lesson's other questions lead into a picture on the screen.
    """
    pool, chosen = [], not_skipped()
    for lesson in lessons.lessons():
        is_taught = lesson.number <= through and lesson.number in chosen
        if is_taught and lesson.number not in NOT_EXAMINED:
            questions = catalogue.load(lesson, "questions")
            quizzes = [part for part in lesson.parts() if part.kind == "quiz"]
            pool += [questions[part.text] for part in quizzes if part.section == "quiz"]
            for id, task in by_hand_again().items():
                if catalogue.holds_any(lesson, "exercises", {id.removesuffix(AGAIN)}):
                    pool.append(copy(task))
                    pool[-1].lesson = lesson.number
    return pool


def _spread(questions: list[Question], seed: str) -> list[Question]:
    """The questions in a random order that takes one from each lesson in turn."""
    by_lesson: dict[str, list[Question]] = {}
    for one in sorted(questions, key=lambda one: Random(f"{seed} order {one.id}").random()):
        by_lesson.setdefault(one.lesson, []).append(one)
    return [one for turn in zip_longest(*by_lesson.values()) for one in turn if one]


def _versions(question: Numeric, dice: Random) -> list[Numeric]:
    """The question with other numbers: one version for each answer but the lesson's own."""
    draws = question.combinations()
    by_answer = {}
    for version in map(question.with_givens, dice.sample(draws, len(draws))):
        version.id, version.lesson = question.id, question.lesson
        by_answer[version.written] = version
    by_answer.pop(question.written)
    return list(by_answer.values()) or [question]


def _shuffled_options(question: Choice, dice: Random) -> list[Option]:
    options = dice.sample(question.options, len(question.options))
    return [one._replace(letter=ascii_uppercase[place]) for place, one in enumerate(options)]


def _paper(variant: Variant, title: str) -> bytes:
    line = '<span class="line"></span>'
    parts = [
        STYLE.replace("LETTER", variant.letter),
        f"<p>Name{line} Id{line}</p>",
        f"<p>This exam is worth {counted(variant.points, 'point')}. You may use a calculator.</p>",
    ]
    if variant.choices:
        parts.append(f"<h2>Circle one letter ({counted(CHOICE_POINTS, 'point')} each)</h2>")
    for number, (choice, options) in enumerate(variant.choices, 1):
        lines = [
            f'<p class="option"><b>{o.letter}</b>&ensp;{course_text(o.text)}</p>' for o in options
        ]
        parts.append(_section(number, choice.prompt, "".join(lines)))
    if variant.calculations:
        parts.append(f"<h2>Show your working ({counted(CALCULATION_POINTS, 'point')} each)</h2>")
    for number, question in enumerate(variant.calculations, len(variant.choices) + 1):
        parts.append(_section(number, question.prompt, f'<p class="answer">Answer{line}</p>'))
    return document(f"{title}, variant {variant.letter}", parts)


def _section(number: int, prompt: str, below: str) -> str:
    return f"<section><p><b>{number}.</b> {course_text(prompt)}</p>{below}</section>"


def _key(variant: Variant, title: str, seed: str) -> bytes:
    answers: list[tuple[Choice | Numeric, str, str]] = []
    for choice, options in variant.choices:
        right = next(option for option in options if option.right)
        answers.append(
            (choice, right.letter, f"<i>{course_text(right.text)}</i><br>{course_text(right.why)}")
        )
    for question in variant.calculations:
        why = course_text(question.filled(question.why)) + _mistakes(question)
        answers.append((question, text(f"{question.written} {question.unit}"), why))
    rows = [
        [number, f"<b>{answer}</b>", why, f"{question.lesson}<br><small>{question.id}</small>"]
        for number, (question, answer, why) in enumerate(answers, 1)
    ]
    rule = (
        f"<p>Out of {variant.points}. A right letter gets {counted(CHOICE_POINTS, 'point')}. A "
        f"calculation gets {CALCULATION_POINTS} if it is right, and half of that for a right "
        f"method with a slip in the arithmetic. Made with <code>--seed {text(seed)}</code>.</p>"
    )
    headings = ["", "Answer", "Why", "Lesson, id"]
    parts = [STYLE.replace("LETTER", f"{variant.letter}: key"), rule, table(headings, rows)]
    return document(f"Key: {title}, variant {variant.letter}", parts)


def _mistakes(question: Numeric) -> str:
    """The wrong answers that the question's author expects, with the cause of each."""
    lines = [
        f"{question.rounded(computed(value))[0]:,.10g} ({cause.replace('_', ' ')})"
        for cause, value, _ in question.mistakes
    ]
    return f"<br><small>Wrong methods give {'; '.join(lines)}.</small>" if lines else ""
