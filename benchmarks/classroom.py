"""Try the JupyterHub recipe on loopback, and measure the memory that a learner needs.

    sudo .venv/bin/python -m benchmarks.classroom --create-accounts

It needs Linux, root, npm and /usr/bin/python3. It installs into a temporary folder and makes
system accounts with random passwords. It removes both when it ends, and it ends by itself.
"""

import argparse
import json
import os
import re
import signal
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NoReturn

import psutil

from benchmarks.classroom_hub import Learner, accounts, install, processes, running_hub, set_up
from course_lib.explorers.save_hook import WIDGET
from course_lib.lessons import lesson, lessons

MOST_LEARNERS = 30
MINUTES = 20
SHARED_LESSON = lesson("06").notebook.name
UNTOUCHED_LESSON = lesson("00").notebook.name
MORE_LESSONS = ("02", "08", "11")
EDIT, NEWS = "A learner wrote this.", "The update added this."


def confirm(claim: str, holds: object) -> None:
    if not holds:
        raise RuntimeError(f"Not true: {claim}.")
    print(f"ok  {claim}", flush=True)


def run_lesson(learner: Learner, name: str) -> dict[str, Any]:
    """Run All, and return the notebook with its new outputs."""
    notebook = learner.read(name)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    learner.execute(code)
    for output in (output for cell in code for output in cell["outputs"]):
        if output["output_type"] == "error":
            raise RuntimeError(f"{name} raised {output['ename']}: {output['evalue']}")
    return notebook


def memory(process: psutil.Process) -> tuple[float, float]:
    """In MB: what the process holds alone now, and the most that it has held, shared or not."""
    peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
    return process.memory_full_info().uss / 1e6, int(peak) * 1024 / 1e6


def report(what: str, measured: list[psutil.Process]) -> None:
    own, peak = zip(*map(memory, measured), strict=True)
    spread = f"{statistics.median(own):.0f} MB ({min(own):.0f} to {max(own):.0f})"
    print(f"    {what}: own memory {spread}, peak resident {max(peak):.0f} MB", flush=True)


def running(program: str, learners: list[Learner]) -> list[psutil.Process]:
    """These learners' processes of one kind, oldest first."""
    theirs = [process for learner in learners for process in processes(learner.name)]
    found = [process for process in theirs if program in " ".join(process.cmdline())]
    return sorted(found, key=psutil.Process.create_time)


def hold_class(learners: list[Learner], passwords: dict[str, str]) -> None:
    """Everyone logs in and runs one lesson at once. Then the first learner saves, and goes on."""
    pool = ThreadPoolExecutor(len(learners))  # not joined, so that the time limit can interrupt
    list(pool.map(lambda one: one.open_lab(passwords[one.name]), learners))
    copies = [{file["name"] for file in one.api("GET", "contents")["content"]} for one in learners]
    course = {one.notebook.name for one in lessons()}
    confirm("each learner has the lessons at first login", all(copy == course for copy in copies))
    notebook, *_ = pool.map(lambda one: run_lesson(one, SHARED_LESSON), learners)
    kernels = running("ipykernel", learners)
    owners = {kernel.username() for kernel in kernels}
    confirm(f"{len(learners)} accounts ran {SHARED_LESSON} at once", len(owners) == len(learners))
    report("server", running("jupyterhub-singleuser", learners))
    report("kernel", kernels)
    for process in psutil.Process().children(recursive=True):
        if process.uids().real == 0:
            report(Path(process.cmdline()[1]).name, [process])

    first = learners[0]
    had_widgets = WIDGET in json.dumps(notebook)
    notebook["cells"][0]["source"] += f"\n\n{EDIT}"
    first.api("PUT", f"contents/{SHARED_LESSON}", {"type": "notebook", "content": notebook})
    saved = json.dumps(first.read(SHARED_LESSON))
    confirm("explorers are saved as pictures", had_widgets and WIDGET not in saved)
    for number in MORE_LESSONS:
        run_lesson(first, lesson(number).notebook.name)
        report(f"another kernel, for lesson {number}", running("ipykernel", [first])[-1:])


def try_privacy(one: Learner, other: Learner, homes: Path) -> None:
    listing = "import os; os.listdir({!r})"
    cells: list[dict[str, Any]] = [
        {"source": listing.format(str(homes / learner.name / "my-course"))}
        for learner in (one, other)
    ]
    cells.append({"source": "get_ipython().kernel.parent.transport"})
    one.execute(cells)
    own, theirs, transport = (json.dumps(cell["outputs"]) for cell in cells)
    confirm("a learner can list their own folder", SHARED_LESSON in own)
    confirm("a learner cannot list another's folder", "PermissionError" in theirs)
    confirm("a learner cannot open another's server", one.get(other.path).status_code == 403)
    confirm("kernels listen on private sockets", "'ipc'" in transport)


def update_course(scratch: Path) -> None:
    for name in (SHARED_LESSON, UNTOUCHED_LESSON):
        file = scratch / "source" / "notebooks" / name
        notebook = json.loads(file.read_bytes())
        notebook["cells"][0]["source"].append(f"\n\n{NEWS}")
        file.write_text(json.dumps(notebook), "utf-8")
    install(scratch)


def try_update(learner: Learner) -> None:
    names = [file["name"] for file in learner.api("GET", "contents")["content"]]
    opening = {name: str(learner.read(name)["cells"][:2]) for name in names if ".ipynb" in name}
    confirm("an edit survives an update", EDIT in opening[SHARED_LESSON])
    confirm("the edited lesson is updated", NEWS in opening[SHARED_LESSON])
    confirm("an untouched lesson is updated", NEWS in opening[UNTOUCHED_LESSON])


def trial(scratch: Path, count: int) -> None:
    allowed = scratch / "hub" / "learners.txt"
    with accounts(count + 1, scratch / "home") as passwords:
        unlisted, *names = passwords
        allowed.write_text("\n".join(names))
        with running_hub(scratch) as address:
            confirm("a wrong password is refused", Learner(address, names[0]).log_in("no") == 403)
            status = Learner(address, unlisted).log_in(passwords[unlisted])
            confirm("an account that is not listed is refused", status == 403)
            learners = [Learner(address, name) for name in names]
            hold_class(learners, passwords)
            try_privacy(learners[1], learners[0], scratch / "home")

        update_course(scratch)
        allowed.write_text(names[0])
        with running_hub(scratch) as address:
            status = Learner(address, names[1]).log_in(passwords[names[1]])
            confirm("a learner taken off the list is refused", status == 403)
            returning = Learner(address, names[0])
            returning.open_lab(passwords[names[0]])
            try_update(returning)


def _stop(number: int, _: object) -> NoReturn:
    raise SystemExit(f"Stopped by {signal.Signals(number).name}; the limit is {MINUTES} minutes.")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Try the classroom recipe on loopback.")
    parser.add_argument("--create-accounts", action="store_true", help="allow throwaway accounts")
    parser.add_argument("--learners", type=int, default=10, help="default: %(default)s")
    options = parser.parse_args(argv)
    if not 2 <= options.learners <= MOST_LEARNERS:
        parser.error(f"--learners must be from 2 to {MOST_LEARNERS}.")
    if not options.create_accounts:
        parser.error(
            "the trial makes and removes system accounts. Allow it with --create-accounts."
        )
    if sys.platform != "linux" or os.geteuid() != 0:
        parser.error("the trial needs root on Linux.")

    for event in (signal.SIGALRM, signal.SIGTERM, signal.SIGHUP):
        signal.signal(event, _stop)
    signal.alarm(60 * MINUTES)
    os.umask(0o022)
    with tempfile.TemporaryDirectory(prefix="class") as folder:
        set_up(Path(folder))
        trial(Path(folder), options.learners)
    print("The accounts and the installation are removed.")


if __name__ == "__main__":
    main()
