"""Cases: short jobs from a client, on invented tables whose truth is known.

A learner calls `case()`. Its steps can also be used apart: `draw` a case, `judge` an answer against
its key, and `debrief` the verdict. docs/author/writing-a-case.md describes them.
"""

from course_lib.cases.answers import Unreadable, read_answer
from course_lib.cases.debriefing import debrief
from course_lib.cases.drawing import draw
from course_lib.cases.job import Job, describe
from course_lib.cases.judging import Verdict, judge
from course_lib.cases.key import Case, Key, Task
from course_lib.cases.practising import case
from course_lib.lessons.skills import SKILLS

__all__ = [
    "SKILLS",
    "Case",
    "Job",
    "Key",
    "Task",
    "Unreadable",
    "Verdict",
    "case",
    "debrief",
    "describe",
    "draw",
    "judge",
    "read_answer",
]
