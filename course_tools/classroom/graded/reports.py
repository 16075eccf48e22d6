"""The instructor's pages: what needs a look, and the written answers."""

import os
from pathlib import Path
from statistics import mean, median
from urllib.parse import quote

from course_lib.common.wording import counted, listed
from course_lib.lessons.skills import SKILLS
from course_lib.practice.display import folded, html
from course_tools.classroom.graded.calculations import calculations
from course_tools.classroom.graded.collecting import Sent
from course_tools.classroom.graded.feedback import as_typed
from course_tools.classroom.graded.plan import Plan, Slot, points_text
from course_tools.classroom.graded.results import Result
from course_tools.classroom.graded.roster import Roster, file_name
from course_tools.classroom.page_frame import bullets, course_text, document, table, text

REPORT, WRITTEN_PAGE, FEEDBACK = "index.html", "written.html", "feedback"
LONGEST_PATH = 400
BESIDE = """<style>
.beside { display: grid; grid-template-columns: 1fr 2.4fr; gap: 2.5em; align-items: start }
.beside aside { position: sticky; top: 0; max-height: 100vh; overflow: auto }
</style>"""


def topic(slot: Slot) -> str:
    """What a task tests, for the instructor."""
    if slot.kind == "case":
        return " + ".join(SKILLS[skill].title for skill in slot.topic.split("+"))
    if slot.topic in calculations():
        return f"Lesson {calculations()[slot.topic].lesson}: {slot.topic.replace('_', ' ')}"
    return "You mark this one" if slot.kind == "written" else slot.topic


def report_page(
    plan: Plan, roster: Roster, results: list[Result], uncounted: list[tuple[Path, str]]
) -> bytes:
    def who(id: str) -> str:
        details = listed([value for value in roster[id].values() if value][:2], last=", ")
        return f"{_link(id)} {text(details, 80)}"

    sent = [one for one in results if one.files]
    sections = {
        "Missing": ("", [who(one.id) for one in results if not one.files]),
        "Late": (
            "Canvas called these late, or you gave them with --late. "
            "For a penalty, type under <code>adjustment</code> in the sheet.",
            [f"{who(one.id)}: {_path(one.files[0].path)}" for one in sent if one.late],
        ),
        "Handed in more than once": (
            "The newest file that is not late counts. To count another, move the rest away.",
            [who(one.id) + _files(one.files) for one in sent if len(one.files) > 1],
        ),
        "One id, sent by several people": (
            "Check that the file that counts came from the right person.",
            [
                f"{who(one.id)}: sent by {text(listed(one.senders))}. "
                f"{_path(one.files[0].path)} counts."
                for one in sent
                if len(one.senders) > 1
            ],
        ),
        "Answers that fit another learner's data": (
            "They were marked against the learner's own data. A match does not show how it came "
            "about, or that the other learner knew. Ask before you decide.",
            [
                f"{who(one.id)}: {listed(tasks)}, for the data of {who(other)}"
                for one in sent
                for other, tasks in one.fits.items()
            ],
        ),
        "Written answers that changed after you marked them": (
            "Your mark still stands. This is reported only once.",
            [who(one.id) for one in sent if one.rewritten],
        ),
        "Files that count for nobody": (
            "",
            [f"{_path(path)}: {text(reason, LONGEST_PATH)}" for path, reason in uncounted],
        ),
    }
    parts = [_opening(plan, results, sent)]
    for heading, (advice, lines) in sections.items():
        if lines:
            parts += [f"<h2>{heading}</h2>", f"<p>{advice}</p>" if advice else "", bullets(lines)]
    tasks = [_task_row(slot, sent) for slot in plan.slots]
    everyone = [[who(one.id), f"{one.points:g}", one.status] for one in results]
    parts += ["<h2>Tasks</h2>", table(["Task", "Tests", "Mean points", "Out of"], tasks)]
    parts += ["<h2>Learners</h2>", table(["Learner", "Points", "Status"], everyone)]
    return document(f"{plan.options.title}: grades", parts)


def written_page(plan: Plan, results: list[Result]) -> bytes:
    """The answers beside the rubric, which stays in view. Learners appear by id alone."""
    options = plan.options
    aside = f"<h2>Question</h2><p>{course_text(options.written)}</p><h2>Rubric</h2>"
    aside += as_typed(options.rubric or "There is none. To add one, run assign with --rubric.")
    aside += (
        f"<p>Type each mark, out of {points_text(options.written_points)}, under <code>written"
        "</code> in <code>grades.csv</code>. Save it, and run <code>grade</code> again.</p>"
    )
    rows = [
        [
            _link(one.id),
            as_typed(one.written) + _truths(one),
            "To&nbsp;mark" if one.to_mark else f"{one.typed.written:g}",
        ]
        for one in results
        if one.written
    ]
    answers = table(["Id", "Answer", "Mark"], rows)
    body = f'<div class="beside"><aside>{aside}</aside>{answers}</div>'
    return document(f"{options.title}: written answers", [BESIDE, body])


def _opening(plan: Plan, results: list[Result], sent: list[Result]) -> str:
    words = f"{len(sent)} of {counted(len(results), 'learner')} handed in."
    if sent:
        middle = median(one.points for one in sent)
        words += f" Their median is {middle:g} of {points_text(plan.out_of)}."
    if plan.options.written:
        left = counted(sum(one.to_mark for one in sent), "written answer")
        words += f' <a href="{WRITTEN_PAGE}">{left} to mark</a>.'
    return f"<p>{words} This page is for you alone.</p>"


def _task_row(slot: Slot, sent: list[Result]) -> list[str]:
    """A task's cells in the table. It has no mean while an answer to it is still to mark."""
    marks = [one.points_for(slot.name) for one in sent]
    average = f"{mean(mark or 0 for mark in marks):.1f}" if marks and None not in marks else ""
    return [slot.heading, topic(slot), average, f"{slot.points:g}"]


def _truths(result: Result) -> str:
    """What was in this learner's cases, since their answer may speak of it."""
    lines = [
        html(f"**{name}.** {planted.truth}")
        for name, key in result.key.cases.items()
        for planted in key.planted
    ]
    return folded("What was in their data", "".join(lines)) if lines else ""


def _link(id: str) -> str:
    return f'<a href="{FEEDBACK}/{quote(file_name(id))}.html">{text(id)}</a>'


def _path(path: Path) -> str:
    shown = path.relative_to(os.getcwd()) if path.is_relative_to(os.getcwd()) else path
    return f"<code>{text(str(shown), LONGEST_PATH)}</code>"


def _files(files: list[Sent]) -> str:
    lines = []
    for place, one in enumerate(files):
        changed = text(one.hand_in.changed[:16].replace("T", " "))
        line = f"{_path(one.path)}, last changed {changed} UTC by the learner's clock"
        line += ", late." if one.late else "."
        lines.append(line if place else f"{line} <strong>This one counts.</strong>")
    return bullets(lines)
