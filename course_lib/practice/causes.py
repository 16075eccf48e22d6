"""Turns the cause of a wrong answer, as a record stores it, into words."""

from course_lib.practice import catalogue


def describe_cause(id: str, cause: str, kind: str = "exercises") -> str:
    """The message of a listed mistake, in Markdown. Any other cause is given as its own words.

    `kind` is "exercises" or "questions".

    >>> describe_cause("mse", "halved")
    'Your result is half the MSE. Some books divide by 2 as well; this formula does not.'

    Older records store the first words of a message, which several mistakes may share. Such a cause
    is never taken for one particular mistake.

    >>> describe_cause("fit_line", "the_slope_is_right")
    'the slope is right'
    """
    try:
        listed = getattr(catalogue.find(kind, id), "mistakes", [])
    except ValueError:  # the course no longer has this item
        listed = []
    messages = {mistake.cause: mistake.message for mistake in listed}
    return messages.get(cause) or cause.replace("_", " ")
