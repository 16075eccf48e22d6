"""The `regression-course` command."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

from course_lib import lessons
from course_lib.explorers import saving

EDITIONS = ("learner", "solutions", "live")


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    cut = argv.index("--") if "--" in argv else len(argv)
    options = _parser().parse_args(argv[:cut])
    try:
        if options.command == "build":
            _build(options.lessons)
        elif options.command == "site":
            _site(options.folder)
        else:
            _copy(options.folder.expanduser(), options.edition, options.beside)
    except (ValueError, OSError) as error:
        print(f"regression-course: {error}", file=sys.stderr)
        return 1
    if options.command == "start":
        from jupyterlab.labapp import main as jupyterlab

        jupyterlab(lab_arguments(options.folder.expanduser(), argv[cut + 1 :]))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="regression-course", description="A course in regression."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in {
        "start": "copy the lessons, then open JupyterLab; arguments after -- go to JupyterLab",
        "copy": "put the lessons in a folder, keeping every file that you have changed",
    }.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument(
            "folder", nargs="?", type=Path, default="my-course", help="default: %(default)s"
        )
        command.add_argument("--edition", choices=EDITIONS, default="learner")
        command.add_argument(
            "--beside", action="store_true", help="put newer lessons beside those you changed"
        )
    build = commands.add_parser("build", help="for authors: rebuild notebooks/ from its source")
    build.add_argument("lessons", nargs="*", help="lesson numbers, such as 02; default: all")
    site = commands.add_parser("site", help="for authors: build the website")
    site.add_argument(
        "folder", nargs="?", type=Path, default="build/site", help="default: %(default)s"
    )
    return parser


def _copy(folder: Path, edition: str, beside: bool) -> None:
    from course_lib.publish.copying import copy

    outcome = copy(folder, edition, beside)
    print(f"The {edition} edition is in {folder.resolve()}")
    for name in outcome.added:
        print(f"  added    {name}")
    for name in outcome.updated:
        print(f"  updated  {name}")
    for name in outcome.behind:
        print(f"  kept     {name} (you changed it, and a newer lesson exists)")
    if outcome.behind:
        print("To get the newer lessons beside yours, run:")
        print(f'  regression-course copy "{folder}" --edition {edition} --beside')


def lab_arguments(folder: Path, extra: list[str]) -> list[str]:
    """JupyterLab on the first lesson, on loopback, calling nobody. Those in `extra` win."""
    first = quote(lessons.lessons()[0].notebook.name)
    hook, _, keep_pictures = saving.OPTION.partition("=")
    settings = {
        "--ServerApp.ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/lab/tree/{first}",
        "--LabApp.news_url": "None",
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager": "readonly",
        hook: keep_pictures,
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        settings["--ServerApp.allow_root"] = "True"
    aliases = {"--ip": "--ServerApp.ip", "--notebook-dir": "--ServerApp.root_dir"}
    given = {aliases.get(name, name) for name in (word.partition("=")[0] for word in extra)}
    return [f"{name}={value}" for name, value in settings.items() if name not in given] + extra


def _build(numbers: list[str]) -> None:
    from course_lib.publish.build import rebuild

    if lessons.INSTALLED:
        raise ValueError("Lessons are rebuilt in a clone of the course, with `make notebooks`.")
    chosen = [lessons.lesson(number) for number in numbers] or lessons.lessons()
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for lesson, changed in zip(chosen, pool.map(rebuild, chosen), strict=True):
            print(f"{'rebuilt  ' if changed else 'unchanged'} {lesson.notebook.name}")


def _site(folder: Path) -> None:
    from course_lib.publish.site import build_site

    build_site(folder)
    print(f"Open {folder.resolve() / 'index.html'}")
