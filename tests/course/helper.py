import re

from course_lib.publish.editions import edition


def filled_in(lesson):
    """The live edition, with each cell that is left for typing replaced by its call of `fill`."""
    notebook = edition(lesson, "live")
    for cell in notebook.cells:
        if call := re.search(r"^# (fill\(.+\))$", cell.source, re.MULTILINE):
            cell.source = call[1]
    return notebook
