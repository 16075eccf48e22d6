import json
import re
import tarfile
from pathlib import Path

from nbformat import v4

from course_lib.lessons import Lesson
from course_tools.authoring.editions import edition

# A restart, without the wait for imports. Freezing spares %reset two slow collections.
FORGET = v4.new_code_cell("import gc; gc.freeze()\n%reset -f")


def lesson_of(folder, source):
    """Lesson 99, with this source."""
    path = folder / "source" / "99_small" / "lesson.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source, "utf-8")
    return Lesson(path)


def fence(code, settings=""):
    return f"```python {settings}\n{code}\n```\n\n"


def filled_in(lesson):
    """The live edition, with each cell that is left for typing replaced by its call of `fill`."""
    notebook = edition(lesson, "live")
    for cell in notebook.cells:
        if call := re.search(r"^# (fill\(.+\))$", cell.source, re.MULTILINE):
            cell.source = call[1]
    return notebook


def released(edition, folder):
    """Lessons 02, 03 and 11, byte for byte as `regression-course copy` made them at 64babd8."""
    folder.mkdir(parents=True)
    with tarfile.open(Path(__file__).with_name("released.tar.xz")) as archive:
        for member in archive:
            if member.name.startswith(edition):
                (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    return folder


def stored_pictures(lesson):
    """How many pictures the outputs of a built notebook hold. Its code may write `<img` too."""
    cells = json.loads(lesson.notebook.read_bytes())["cells"]
    return json.dumps([cell.get("outputs") for cell in cells]).count("<img ")
