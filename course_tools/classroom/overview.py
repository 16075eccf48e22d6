"""The overview's front page: what to teach again, who is where, and every item's counts."""

from datetime import datetime
from itertools import groupby

from course_lib import lessons
from course_lib.common.wording import counted
from course_lib.lessons.skills import SKILLS
from course_lib.practice import exam_marking, exam_tasks
from course_lib.practice.skill_standing import PASSES_FOR_SOLID
from course_tools.classroom.page_frame import bullets, course_text, document, table, text
from course_tools.classroom.results import Item, Key, Learner, Tally, tally
from course_tools.classroom.submissions import Found

MOST_AGAIN, MOST_CAUSES, MOST_PROBLEMS = 10, 3, 5
HEADINGS = ["Done", "Stuck", "Not started", "Wrong at first", "Commonest causes and wrong options"]
ABOUT = (
    "The records are self-reported: each learner can edit theirs, and can read every solution. "
    "Use them to teach, not to grade. <b>Done</b> means right at least once, and <b>stuck</b> "
    "means tried and never right. The exam counts as it was marked. "
    '<a href="class.csv">class.csv</a> has a row for each item tried.'
)
ABOUT_GRID = (
    "How many of each lesson's exercises and questions are done, linked to the work. "
    "<b>After the solution</b> counts those that were first right after the learner had asked for "
    "the solution. <b>Solutions edition</b> means that their files hold that edition of the lesson."
)
ABOUT_SKILLS = (
    f"Only the first submission to a case counts. <b>Solid</b> means {PASSES_FOR_SOLID} or more "
    "cases passed, including the latest. <b>Shaky</b> means tried, and not solid yet. "
    "A skill that nobody has tried is not listed."
)


def _link(learner: Learner, words: str = "", lesson: str = "") -> str:
    place = f"#lesson-{lesson}" if lesson in learner.lessons and lesson else ""
    return f'<a href="{learner.folder}/index.html{place}">{words or text(learner.name, 60)}</a>'


def _cause(item: Item, cause: str) -> str:
    """A cause that the course does not list comes from a learner's file, so it stays plain text."""
    listed = {mistake.cause for mistake in getattr(item.content, "mistakes", [])}
    return course_text(item.meaning(cause)) if cause in listed else text(item.meaning(cause))


def _option(item: Item, option: str) -> str:
    return course_text(option) if option in item.options else text(option)


def _count(learners: list[Learner], lesson: str = "") -> str:
    """How many they are, which unfolds to show their names."""
    names = ", ".join(_link(one, lesson=lesson) for one in learners)
    return f"<details><summary>{len(learners)}</summary>{names}</details>" if learners else "0"


def _item_row(result: Tally, size: int) -> list[object]:
    item, stuck = result.item, _count(result.stuck, result.item.content.lesson)
    causes, options = (one.most_common(MOST_CAUSES) for one in (result.causes, result.options))
    remarks = [f"{count}: {_cause(item, cause)}" for cause, count in causes]
    remarks += [f"{count} chose “{_option(item, option)}”" for option, count in options]
    if result.unmarked:
        remarks.append(f"{result.unmarked} handed in, not yet marked")
    done = str(result.done)
    if result.after_solution:
        done += f"<br><small>{result.after_solution} after the solution</small>"
    if result.with_solutions_edition:
        done += f"<br><small>{result.with_solutions_edition} with the solutions edition</small>"
    where = f"{item.content.lesson}, {item.kind[:-1]} {item.content.id}"
    name = f"{course_text(item.title)}<br><small>{text(where)}</small>"
    not_started = size - result.done - len(result.stuck) - result.unmarked
    return [name, done, stuck, not_started, result.wrong_first, bullets(remarks)]


def _items(results: list[Tally], size: int) -> str:
    return table(["Exercise or question", *HEADINGS], (_item_row(one, size) for one in results))


def _exam_square(learner: Learner) -> str:
    """The result of each marked sitting, and how far an unmarked one has got."""
    marked = learner.sittings
    lines = [f"Sitting {number}: {exam_marking.outcome(one)}" for number, one in marked.items()]
    if learner.unmarked:
        lines.append(f"{len(learner.unmarked)}/{learner.exam_tasks} handed in, not marked")
    if not lines:
        return "<td></td>"
    todays = [one for one in marked.values() if not exam_tasks.is_of_earlier_exam(one)]
    look = "done" if any(map(exam_marking.has_passed, todays)) else "stuck" if todays else "begun"
    if exam_tasks.LESSON in learner.solved_for_them:
        look, lines = "helped", [*lines, "solutions edition"]
    return f'<td class="{look}">{_link(learner, "<br>".join(lines), exam_tasks.LESSON)}</td>'


def _square(learner: Learner, lesson: str, keys: list[Key]) -> str:
    if lesson == exam_tasks.LESSON:
        return _exam_square(learner)
    tried = [learner.entries[key].done for key in keys if key in learner.entries]
    if not tried:
        return "<td></td>"
    done, stuck = sum(tried), tried.count(False)
    look = "stuck" if stuck else "done" if done == len(keys) else "begun"
    words = f"{done}/{len(keys)}"
    if stuck:
        words += f", {stuck} stuck"
    if lesson in learner.solved_for_them:
        look, words = "helped", f"{words}, solutions edition"
    elif helped := sum(map(learner.after_solution, keys)):
        look, words = "stuck" if stuck else "helped", f"{words}, {helped} after the solution"
    return f'<td class="{look}">{_link(learner, words, lesson)}</td>'


def _grid(learners: list[Learner], keys: dict[str, list[Key]], titles: dict[str, str]) -> str:
    head = "".join(f'<th title="{text(titles[lesson])}">{lesson}</th>' for lesson in keys)
    rows = []
    for learner in learners:
        times = [time for entry in learner.entries.values() if (time := entry.time)]
        last = f"<td><span>{max(times).date() if times else ''}</span></td>"
        squares = "".join(_square(learner, *lesson) for lesson in keys.items())
        rows.append(f'<tr><th scope="row">{_link(learner)}</th>{last}{squares}</tr>')
    head = f"<thead><tr><th>Learner</th><th>Last try</th>{head}</tr></thead>"
    return (
        f'<div class="grid" tabindex="0"><table>{head}<tbody>{"".join(rows)}</tbody></table></div>'
    )


def _skills(learners: list[Learner]) -> str:
    rows = []
    for name, skill in SKILLS.items():
        solid = [one for one in learners if one.skills.get(name) == "solid"]
        shaky = [one for one in learners if one.skills.get(name) == "shaky"]
        if solid or shaky:
            title = f"{text(skill.title)}<br><small>lesson {skill.lesson}, skill {name}</small>"
            untried = len(learners) - len(solid) - len(shaky)
            rows.append([title, _count(solid), _count(shaky), untried])
    return table(["Skill", "Solid", "Shaky", "Untried"], rows)


def _not_counted(found: Found) -> list[str]:
    lines = [
        f"{path.name}: {one.name} also sent {one.source.name}, which counts."
        for one in found.submissions
        for path in one.superseded
    ]
    lines += [f"{path.name}: it is not a zip file or a learner's folder." for path in found.strays]
    return [text(line, 600) for line in lines]


def page(learners: list[Learner], items: list[Item], found: Found) -> bytes:
    size, titles = len(learners), lessons.titles()
    results = [tally(item, learners) for item in items]
    by_lesson = {n: list(own) for n, own in groupby(results, lambda one: one.item.content.lesson)}
    keys = {lesson: [one.item.key for one in own] for lesson, own in by_lesson.items()}
    missed = [one for one in results if one.wrong_first]
    again = sorted(missed, key=lambda one: (-one.wrong_first, -len(one.stuck)))
    parts = [
        f"<p>{counted(size, 'learner')}, read on {datetime.now():%Y-%m-%d at %H:%M}. {ABOUT}</p>"
    ]
    if again:
        parts += ["<h2>What to teach again</h2>", _items(again[:MOST_AGAIN], size)]
    parts += [
        "<h2>Learners and lessons</h2>",
        f"<p>{ABOUT_GRID}</p>",
        _grid(learners, keys, titles),
    ]
    if any(learner.skills for learner in learners):
        parts += ["<h2>Skills in cases</h2>", f"<p>{ABOUT_SKILLS}</p>", _skills(learners)]
    if troubled := [learner for learner in learners if learner.problems]:
        lines = (
            f"{_link(one)}: {text(' '.join(one.problems[:MOST_PROBLEMS]), 900)}" for one in troubled
        )
        parts += ["<h2>Missing or unreadable</h2>", bullets(lines)]
    if not_counted := _not_counted(found):
        parts += ["<h2>Files that were not counted</h2>", bullets(not_counted)]
    parts.append("<h2>Every exercise and question</h2>")
    for lesson, own in by_lesson.items():
        summary = f"<summary>{lesson} {text(titles[lesson])}</summary>"
        parts.append(f"<details>{summary}{_items(own, size)}</details>")
    return document("The class", parts)
