"""`grade`: from hand-in files to a sheet of grades and a page of feedback for each learner."""

from dataclasses import dataclass
from pathlib import Path

from course_tools.classroom.graded import grade_sheet, reports
from course_tools.classroom.graded.collecting import collect
from course_tools.classroom.graded.feedback import feedback_page
from course_tools.classroom.graded.marking import mark
from course_tools.classroom.graded.matches import find_matches
from course_tools.classroom.graded.progress import with_progress
from course_tools.classroom.graded.results import Result
from course_tools.classroom.graded.roster import file_name
from course_tools.classroom.graded.store import Store, private_folder


@dataclass(frozen=True)
class Graded:
    results: list[Result]
    uncounted: list[tuple[Path, str]]
    overwritten: list[str]  # the ids in whose rows the instructor had changed a computed mark
    lost: list[str]  # the ids for which the last run counted a file, and this one found none


def grade(folder: Path, paths: list[Path], late_paths: list[Path], out: Path) -> Graded:
    store = Store(folder)
    plan, roster = store.read()
    if any(out.glob("[!.]*")) and not (out / grade_sheet.MEMORY).exists():
        raise ValueError(f"{out} holds files that `grade` did not write. Name a new folder.")
    sheet = grade_sheet.GradeSheet(out, plan, roster)
    ours = [out, folder, store.key, store.learners]
    late_paths = sheet.remember_late(late_paths, on_time=paths)
    collected = collect(plan, roster, paths, late_paths, ignoring=ours)
    lost = [id for id in roster if sheet.had_a_file(id) and id not in collected.files]
    results = {}
    for id in with_progress(roster, "Marking"):
        key, files = store.read_key(id), collected.files.get(id, [])
        marks = mark(plan, key, files[0].hand_in.answers if files else {})
        result = Result(id, key, files, collected.senders.get(id, []), marks, sheet.typed[id])
        is_marked = bool(files) and result.typed.written is not None
        result.rewritten = is_marked and sheet.written_changed(id, result.written)
        results[id] = result
    for id, fits in find_matches(plan, results).items():
        results[id].fits = fits
    everyone = list(results.values())

    private_folder(out)
    columns = {one.id: one.columns(plan.out_of) for one in everyone}
    sheet.write(columns, written={one.id: one.written for one in everyone if one.files})
    (out / reports.FEEDBACK).mkdir(exist_ok=True)
    for one in with_progress(everyone, "Writing feedback"):
        (out / reports.FEEDBACK / f"{file_name(one.id)}.html").write_bytes(feedback_page(plan, one))
    report = reports.report_page(plan, roster, everyone, collected.uncounted)
    (out / reports.REPORT).write_bytes(report)
    if plan.options.written:
        (out / reports.WRITTEN_PAGE).write_bytes(reports.written_page(plan, everyone))
    return Graded(everyone, collected.uncounted, sheet.overwritten, lost)
