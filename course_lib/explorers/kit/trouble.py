"""Turn an exception into a sentence that fits under a picture."""

import sysconfig
import textwrap
import traceback
from pathlib import Path

import course_lib

LIBRARIES = (
    str(Path(course_lib.__file__).parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)


def explain(error: BaseException) -> str:
    """What went wrong and, if it was in the learner's code, on which line.

    >>> explain(ZeroDivisionError("division by zero"))
    'ZeroDivisionError: division by zero'
    """
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
    reason = textwrap.shorten(str(error), 300, placeholder=" ...")
    in_their_function = theirs and any(Path(f.filename).name == "learner.py" for f in frames)
    on_purpose = frames and (frames[-1].line or "").startswith("raise ValueError")
    if on_purpose and not in_their_function:
        return reason  # a sentence written for this moment needs no preface
    problem = f"{type(error).__name__}: {reason}" if reason else type(error).__name__
    if not theirs:
        return problem
    where = theirs[-1]
    line = f": {textwrap.shorten(where.line, 120)}" if where.line else "."
    return f"{problem.rstrip('.')}. It happened in {where.name}, line {where.lineno}{line}"
