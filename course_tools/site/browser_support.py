"""Which exercises can be done in the page: those whose solution passes with NumPy alone."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from course_tools.authoring import cells

# Run beside the page's own archive, where only the page's packages can be imported.
TRIAL = """
import json, sys

class Absent:
    def find_spec(self, name, *_):
        own = {"course_lib", "browser_api", "numpy", "contourpy", "mistune"}
        own |= sys.stdlib_module_names
        if name.partition(".")[0] not in own and not name.startswith("_"):
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Absent())
import browser_api

solved = json.load(sys.stdin)
passed = lambda code: browser_api.run_cell(code, dict(browser_api.NAMESPACE))["status"] == "correct"
print(json.dumps([id for id, code in solved.items() if passed(code)]))
"""


def runnable_in_browser(ids: list[str], archive: Path) -> set[str]:
    """The ids of the exercises whose solutions pass with only the browser's packages."""
    job = json.dumps({id: cells.exercise_code(id, solved=True) for id in ids})
    with tempfile.TemporaryDirectory() as folder, ZipFile(archive) as course:
        course.extractall(folder)
        command, env = [sys.executable, "-c", TRIAL], os.environ | {"COURSE_PROGRESS": "off"}
        done = subprocess.run(
            command, input=job, capture_output=True, text=True, cwd=folder, env=env
        )
    if done.returncode:
        raise ValueError(f"The exercises do not run with NumPy alone.\n{done.stderr}")
    return set(json.loads(done.stdout))
