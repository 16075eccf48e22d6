"""The commands `assign`, `grade` and `paper-exam`."""

import argparse
from dataclasses import fields

from course_lib.common.wording import counted, listed
from course_tools.cli.options import Commands, Run, add_command, path

THROUGH = "the last lesson to use, such as 07; default: the last that is released"


def add_commands(commands: Commands) -> None:
    def command(name: str, purpose: str, run: Run, folder: str) -> argparse.ArgumentParser:
        parser = add_command(commands, name, purpose, run, "instructors")
        parser.add_argument("folder", type=path, help=folder)
        return parser

    assign = command(
        "assign", "make each learner an assignment", _assign, "a folder for the assignment"
    )
    option = assign.add_argument
    option("--roster", type=path, required=True, help="a CSV or xlsx file with a column id")
    option("--through", metavar="LESSON", help=THROUGH)
    option("--questions", type=int, metavar="N", help="how many numeric questions; default: 4")
    option("--cases", type=int, metavar="N", help="how many cases; default: 2")
    option("--skills", nargs="+", metavar="SKILL", help="one for each case: leak curve+outliers")
    option("--written", metavar="TEXT", help="a question that you mark yourself")
    option("--rubric", metavar="TEXT", help="how you will mark it; learners do not see this")
    for task, usual in {"question": 2, "case": 10, "written": 5}.items():
        option(f"--{task}-points", type=float, metavar="N", help=f"default: {usual}")
    option("--title", metavar="TEXT", help="default: the folder's name")
    option("--due", metavar="TEXT", help="the deadline, as the notebook should show it")

    grade = command("grade", "mark an assignment", _grade, "the folder that assign made")
    option = grade.add_argument
    option("paths", nargs="+", type=path, help="hand-in files, or folders that hold them")
    option(
        "--late",
        nargs="+",
        action="extend",
        type=path,
        default=[],
        metavar="PATH",
        help="files or folders that reached you after the deadline; later runs remember them",
    )
    option("--out", type=path, required=True, help="the folder for the grades and the feedback")

    exam = command(
        "paper-exam", "make an exam to print, with its keys", _paper_exam, "a new folder for it"
    )
    option = exam.add_argument
    option("--through", metavar="LESSON", help=THROUGH)
    option("--variants", type=int, default=4, metavar="N", help="default: %(default)s")
    option(
        "--choices", type=int, metavar="N", help="how many multiple-choice questions; default: 12"
    )
    option("--calculations", type=int, metavar="N", help="how many calculations; default: 6")
    option("--title", default="Regression exam", metavar="TEXT", help="default: %(default)s")
    option("--seed", help="from an earlier exam's key, to get the same questions")
    option("--leave-out", nargs="+", default=[], metavar="ID", help="questions not to use")


def _assign(options: argparse.Namespace) -> None:
    from course_tools.classroom.graded.assigning import assign
    from course_tools.classroom.graded.plan import Options, last_lesson, points_text
    from course_tools.classroom.graded.reports import topic
    from course_tools.classroom.graded.roster import file_name

    named = {field.name: getattr(options, field.name) for field in fields(Options)}
    given = {name: value for name, value in named.items() if value is not None}
    if "through" in given:
        given["through"] = last_lesson(given["through"])
    done = assign(options.folder, options.roster, given)
    print(f"{done.plan.options.title} is worth {points_text(done.plan.out_of)}:")
    for slot in done.plan.slots:
        print(f"  {slot.name:<12}{points_text(slot.points):<12}{topic(slot)}")
    if done.earlier:
        new = listed(done.new) or "none"
        print(f"Unchanged: {counted(len(done.earlier), 'learner')}. New: {new}.")
    if done.not_listed:
        print(f"Not on this roster, but still in the assignment: {listed(done.not_listed)}.")
    if changed := [f"{file_name(id)}.zip for {id!r}" for id in done.new if file_name(id) != id]:
        print(f"Some ids cannot be the name of a file. Use {listed(changed)}.")
    for note in done.notes:
        print(note)
    print(f"Send each learner only their own file from {done.store.learners.absolute()}")
    print(f"Keep {done.store.key.absolute()} private, and back it up. Marking needs it.")


def _grade(options: argparse.Namespace) -> None:
    from course_tools.classroom.graded import grade_sheet, reports
    from course_tools.classroom.graded.grading import grade

    out = options.out.absolute()
    done = grade(options.folder, options.paths, options.late, out)
    results = done.results
    sent = sum(bool(one.files) for one in results)
    print(f"{sent} of {counted(len(results), 'learner')} handed in.")
    lists = {
        "Missing": [one.id for one in results if not one.files],
        "Had a file in the last run, and have none now": done.lost,
        "Late": [one.id for one in results if one.late],
        "Handed in more than once": [one.id for one in results if len(one.files) > 1],
        "One id, sent by several people": [one.id for one in results if len(one.senders) > 1],
        "Answers that fit another learner's data": [one.id for one in results if one.fits],
        "Written answer changed after marking": [one.id for one in results if one.rewritten],
        "Files that count for nobody": [repr(place.name) for place, _ in done.uncounted],
    }
    for heading, items in lists.items():
        if items:
            print(f"{heading}: {listed(items)}.")
    if done.overwritten:
        print(
            f"Your sheet had other computed marks for {listed(done.overwritten)}. They were "
            f"replaced, and your sheet is kept in {grade_sheet.EARLIER}. To change a learner's "
            "points, type under `adjustment`."
        )
    if left := sum(one.to_mark for one in results):
        print(f"{counted(left, 'written answer')} to mark: read {out / reports.WRITTEN_PAGE},")
        print(f"type the marks under `written` in {grade_sheet.NAME}, and run this again.")
    print(f"The grades are in {out / grade_sheet.NAME}. For details, open {out / reports.REPORT}")


def _paper_exam(options: argparse.Namespace) -> None:
    from course_tools.classroom.graded.paper_exam import Request, write_exam

    request = Request(**{field.name: getattr(options, field.name) for field in fields(Request)})
    points = write_exam(options.folder, request)
    print(f"{counted(request.variants, 'variant')} of an exam worth {counted(points, 'point')}.")
    print(f"Open each exam-*.html in {options.folder.absolute()} in a browser, and print it.")
    print("Read a key-*.html first, and keep the keys to yourself.")
