import matplotlib

from course_lib.practice import catalogue
from course_tools.authoring.attempts import attempt_step

matplotlib.use("agg")


def attempt(step, code):
    """The feedback on this code, for a step or for its id."""
    return attempt_step(catalogue.find("exercises", step) if isinstance(step, str) else step, code)
