"""Turn an exception into a sentence that fits under a picture."""

import sysconfig
import textwrap
import traceback
from pathlib import Path

import course_lib

LIBRARIES = (
    str(Path(course_lib.__file__).parent),
    str(Path(traceback.__file__).parent),
    *(sysconfig.get_path(name) for name in ("purelib", "platlib")),
    "<frozen",
)


class Trouble(ValueError):
    """A state that an explorer cannot draw. Its message is a sentence written for the learner."""


def explain(error: BaseException) -> str:
    """A sentence for an error. For `Trouble` or a plain `ValueError`, it is the error's message.

    >>> explain(Trouble("The rings are in one place.")), explain(KeyError("w"))
    ('The rings are in one place.', "KeyError: 'w'")
    """
    if isinstance(error, Trouble):
        return str(error)
    if type(error) is not ValueError:
        return crash(error)
    where = _learner_frame(error)
    return _reason(error) + (f" ({where.name}, line {where.lineno})" if where else "")


def crash(error: BaseException) -> str:
    """Python's words for an error and, if it came from the learner's code, the line."""
    problem = f"{type(error).__name__}: {_reason(error)}".removesuffix(": ")
    if not (where := _learner_frame(error)):
        return problem
    line = f": {textwrap.shorten(where.line, 120)}" if where.line else "."
    return f"{problem.rstrip('.')}. It happened in {where.name}, line {where.lineno}{line}"


def _reason(error: BaseException) -> str:
    return textwrap.shorten(str(error), 300, placeholder=" ...")


def _learner_frame(error: BaseException) -> traceback.FrameSummary | None:
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame for frame in frames if not frame.filename.startswith(LIBRARIES)), None)
