"""Add a release's cells to course_lib/lessons/released_cells.json.

Run it on the commit that is being released:  python scripts/list_released_cells.py NAME
"""

import json
import sys

from course_lib.lessons import known_cells, lessons, notebook_format
from course_tools.cli.workspace import EDITIONS
from course_tools.workspace.delivery import delivered


def add_release(name: str) -> None:
    listed = json.loads(known_cells.FILE.read_bytes())
    for lesson in lessons():
        for edition in EDITIONS:
            cells = delivered(lesson, edition)["cells"]
            ids = " ".join(cell["id"] for cell in cells)
            listed["cells"][f"{name} {lesson.number} {edition}"] = ids
            for cell in cells:
                if role := notebook_format.given_role(cell):
                    listed["roles"].setdefault(cell["id"], role)
    known_cells.FILE.write_text(json.dumps(listed, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    add_release(sys.argv[1])
