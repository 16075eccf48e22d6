"""A learner's page of feedback. It is made from their own result, and shows nobody else's."""

from course_lib.assignments.hand_in_file import MOST_CHARACTERS
from course_lib.assignments.work import renamed
from course_lib.cases import debrief
from course_lib.common.wording import fixed, number
from course_lib.practice.display import folded, html, preformatted
from course_tools.classroom.graded.plan import Plan, Slot, points_text
from course_tools.classroom.graded.results import Result
from course_tools.classroom.page_frame import course_text, document, table, text

STYLE = "<style>img { display: inline; margin-right: 1em } h2 { margin-top: 1.6em }</style>"


def feedback_page(plan: Plan, result: Result) -> bytes:
    parts = [STYLE, f"<p><strong>{_total(plan, result)}</strong></p>"]
    if result.late:
        parts.append("<p>Your file arrived after the deadline.</p>")
    if result.typed.comment:
        parts.append(f"<p>From your instructor:</p>{as_typed(result.typed.comment)}")
    if result.files:
        parts.append(_marks(plan, result))
        parts += [_task(plan, slot, result) for slot in plan.slots]
    else:
        parts.append("<p>No file from you was counted. If you sent one, tell your instructor.</p>")
    return document(f"{plan.options.title}: feedback for {result.id}", parts)


def as_typed(words: str) -> str:
    """Anyone's words as HTML, with their line breaks."""
    style = "white-space:pre-wrap;overflow-wrap:anywhere;border-left:3px solid #ccc;padding:0 0.8em"
    return f'<p style="{style}">{text(words, MOST_CHARACTERS)}</p>'


def _total(plan: Plan, result: Result) -> str:
    total = f"You have {result.points:g} of {points_text(plan.out_of)}"
    return (
        f"{total} so far. Your written answer is not marked yet." if result.to_mark else f"{total}."
    )


def _marks(plan: Plan, result: Result) -> str:
    rows = []
    for slot in plan.slots:
        points = result.points_for(slot.name)
        rows.append(
            [slot.heading, "Not marked" if points is None else f"{points:g}", f"{slot.points:g}"]
        )
    if result.typed.adjustment:
        rows.append(["Your instructor's adjustment", number(result.typed.adjustment), ""])
    return table(["Task", "Points", "Out of"], rows)


def _task(plan: Plan, slot: Slot, result: Result) -> str:
    mark = result.marks[slot.name]
    parts = [f"<h2>{slot.heading}</h2>"]
    problem = html(mark.problem)
    if slot.kind == "written":
        parts += [f"<p>{course_text(plan.options.written)}</p>", problem or as_typed(mark.answer)]
    elif slot.kind == "question":
        key = result.key.questions[slot.name]
        parts.append(f"<p>{course_text(key.prompt)}</p>")
        verdict = "Right" if mark.points else "Not right"
        parts.append(problem or html(f"**{verdict}.** You answered {number(mark.answer, 10)}."))
        parts.append(html(f"For your table, the answer is {fixed(key.answer, key.decimals)}."))
        parts.append(folded("Worked code", preformatted(key.worked_code)))
    else:
        case = result.key.cases[slot.name]
        if mark.verdict:
            page = debrief(case, mark.verdict, address=lambda lesson: None).page
        else:
            truths = "".join(html(planted.truth) for planted in case.planted)
            page = problem + truths + folded("Worked code", preformatted(case.solution))
        parts.append(renamed(page, slot.name))
    return "".join(parts)
