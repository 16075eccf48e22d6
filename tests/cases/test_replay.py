"""Work with several cases meets the same ones when it is run again without JupyterLab."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat import v4

from course_lib import case

pytestmark = pytest.mark.slow

IMPORT = "from course_lib import case"
WORK = "job = case('plain')\njob.submit(**job._key.sound.answer)\nprint(job.path.parent.name)"


def folders(printed):
    return [line for line in printed.splitlines() if line[:3].isdecimal()]


def test_each_call_in_a_script_keeps_its_case(notebook):
    def run(calls):
        (notebook.folder / "work.py").write_text("\n".join([IMPORT, *[WORK] * calls]))
        return folders(subprocess.check_output([sys.executable, "work.py"], text=True))

    first, again = run(2), run(3)
    assert again[:2] == first and len(set(again)) == 3


def test_nbclient_gives_each_cell_the_case_that_it_had_in_jupyterlab(notebook):
    cells = [v4.new_code_cell(source) for source in (IMPORT, WORK, "", WORK)]
    owned = {}
    for notebook.cell in ("in another notebook", cells[3].id, cells[1].id):
        job = case("plain")
        job.submit(**job._key.sound.answer)
        owned[notebook.cell] = job.path.parent.name
    saved = v4.new_notebook(cells=cells)
    nbformat.write(saved, notebook.folder / "work.ipynb")
    NotebookClient(saved).execute()
    for cell in (saved.cells[1], saved.cells[3]):
        assert folders(cell.outputs[-1].text) == [owned[cell.id]]
