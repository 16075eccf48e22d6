"""Finds the line at fault, by searching small edits of a learner's function for one that is right.

The learner is shown the place and asked a question about it. The edit itself is never shown.
"""

from course_lib.practice.slips.search import Slip, find_slip

__all__ = ["Slip", "find_slip"]
