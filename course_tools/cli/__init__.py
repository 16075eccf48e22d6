"""The `regression-course` command."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from course_lib import lessons
from course_lib.lessons.folder import USUAL
from course_tools.cli import classroom, graded

EDITIONS = ("learner", "solutions", "live")


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    cut = argv.index("--") if "--" in argv else len(argv)
    options = _parser().parse_args(argv[:cut])
    status = 0
    try:
        if "run" in options:
            options.run(options)
        elif options.command == "build":
            _build(options.lessons)
        elif options.command == "lint":
            status = _lint(options.lessons, options.quick)
        elif options.command == "site":
            _site(options.folder, options.lessons)
        elif options.command == "serve":
            _serve(options.folder, options.port)
        elif options.command == "bring":
            status = _bring(options.file.expanduser(), options.folder.expanduser())
        else:
            status = _deliver(options)
    except (ValueError, OSError) as error:
        print(f"regression-course: {error}", file=sys.stderr)
        return 1
    if options.command == "start":
        from jupyterlab.labapp import main as jupyterlab

        from course_tools.workspace.launch import lab_arguments

        print('To go on from where you stopped, click "Resume here" above the lesson.', flush=True)
        jupyterlab(lab_arguments(options.folder.expanduser(), argv[cut + 1 :]))
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="regression-course", description="A course in regression."
    )
    parser.add_argument("--version", action="version", version=version("regression-course"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in {
        "start": "copy the lessons, then open JupyterLab; arguments after -- go to JupyterLab",
        "copy": "put the lessons in a folder, keeping every file that you have changed",
        "update": "get today's lessons, with your answers, notes and edits carried into them",
        "reset": "get a clean copy of one lesson or lab, and keep the earlier file",
    }.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        if name == "reset":
            command.add_argument("lesson", help="its number, such as 06, or 06b for the lab")
        command.add_argument(
            "folder", nargs="?", type=Path, default=USUAL, help="default: %(default)s"
        )
        command.add_argument(
            "--edition", choices=EDITIONS, help="default: the folder's own, or else learner"
        )
        if name != "reset":
            command.add_argument(
                "--lessons",
                help="such as 00-04 or 00-04,07 or all, which the folder remembers; or released, "
                "to follow the course; default: the folder's own choice, or else released",
            )
    classroom.add_commands(commands)
    graded.add_commands(commands)
    build = commands.add_parser("build", help="for authors: rebuild notebooks/ from its source")
    build.add_argument("lessons", nargs="*", help="lesson numbers, such as 02; default: all")
    lint = commands.add_parser("lint", help="for authors: list all that is wrong with a lesson")
    lint.add_argument("lessons", nargs="*", help="lesson numbers, such as 02; default: all")
    lint.add_argument("--quick", action="store_true", help="run neither cells nor answers")
    site = commands.add_parser("site", help="for authors: build the website")
    site.add_argument("--lessons", nargs="+", default=[], help="a quick site of only these")
    serve = commands.add_parser("serve", help="serve the built website to this computer")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    bring = commands.add_parser("bring", help="take in the work that you saved on the website")
    bring.add_argument(
        "file",
        nargs="?",
        type=Path,
        default="site-work.json",
        help="default: %(default)s, and its numbered copies",
    )
    for command, usual in [(site, "build/site"), (serve, "build/site"), (bring, "my-course")]:
        command.add_argument(
            "folder", nargs="?", type=Path, default=usual, help="default: %(default)s"
        )
    return parser


def _deliver(options: argparse.Namespace) -> int:
    """Run `copy`, `start`, `update` or `reset`. The status is 1 if a lesson had to be skipped."""
    from course_tools.workspace.copying import Course
    from course_tools.workspace.messages import heading, report

    course = Course(options.folder.expanduser(), options.edition, getattr(options, "lessons", None))
    replacing = options.command in ("update", "reset")
    if replacing and not course.exists:
        raise ValueError(f"There are no lessons in {course.path}. Name your course's folder.")
    if options.command == "reset":
        outcomes = course.reset(lessons.lesson(options.lesson))
    else:
        outcomes = course.bring_up_to_date(carry_work=replacing)
    print(heading(course))
    events = report(outcomes, course.path)
    if replacing and not events:
        print("Every lesson is up to date.")
    return int(replacing and bool(events & {"open", "newer"}))


def _build(numbers: list[str]) -> None:
    from course_tools.authoring.build import rebuild

    if lessons.INSTALLED:
        raise ValueError("Lessons are rebuilt in a clone of the course, with `make notebooks`.")
    chosen = [lessons.lesson(number) for number in numbers] or lessons.lessons()
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for lesson, changed in zip(chosen, pool.map(rebuild, chosen), strict=True):
            print(f"{'rebuilt  ' if changed else 'unchanged'} {lesson.notebook.name}")


def _lint(numbers: list[str], quick: bool) -> int:
    from course_tools.authoring.lint import report

    return report(numbers, quick)


def _site(folder: Path, numbers: list[str]) -> None:
    from course_tools.site import build_site
    from course_tools.workspace.messages import command

    build_site(folder, numbers)
    print(f"The site is in {folder.resolve()}. To see it live, run:")
    print(f"  {command('serve', folder)}")


def _serve(folder: Path, port: int) -> None:
    from course_tools.site.local_server import serve

    serve(folder, port)


def _bring(file: Path, folder: Path) -> int:
    from course_tools.workspace.site_work import bring

    return bring(file, folder)
