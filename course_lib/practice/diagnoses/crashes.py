"""Functions that raise an exception, or never finish."""

import re
import traceback

from course_lib.practice.compiled import quote_line
from course_lib.practice.display import Feedback
from course_lib.practice.running import TIME_LIMIT, TooSlow
from course_lib.practice.trials import Attempt

# The first pattern found in "ErrorType: message" chooses the advice.
ADVICE = {
    r"^SystemExit": "`exit` ends a whole program. To leave a function, use `return`.",
    r"^RecursionError": "The function keeps calling itself. Did you mean another function?",
    r"name '(np|pd)' is not defined": "Run the lesson's first cell, which imports it.",
    r"^NameError": "Check the spelling against the arguments and the names that you have set.",
    r"^UnboundLocalError": "The name is used before it has a value. Set it above the loop.",
    r"Cannot cast ufunc.*int": """An integer array cannot hold fractions. Start from floats, as
        `np.zeros` gives, and not from whole numbers such as `np.array([0, 0])`.""",
    r"^ValueError: matmul|not aligned": """In `A @ B`, the last size of `A` must equal the first
        of `B`. Print both shapes: is a `.T` missing, or is the order reversed?""",
    r"broadcast": """The shapes do not fit. `+`, `-` and `*` pair values up one by one, while `@`
        also adds up the products. Print each `.shape` in that line.""",
    r"truth value of an array": """`if`, `max` and `min` need one value, and got a whole array.
        `np.where` and `np.maximum` work on each value in turn.""",
    r"arrays can be converted to Python scalars": """`float` and the functions in `math` take one
        number. For a whole array use NumPy's, such as `np.sqrt`.""",
    r"object is not callable": """Brackets straight after a value call it. To multiply write
        `a * (b)`, and to index write `a[i]`. Or has a variable taken a name such as `sum`?""",
    r"builtin_function_or_method|'method'": "A method needs brackets to run: `x.mean()`.",
    r"unsupported operand.*'list'|can't multiply sequence|only concatenate list": """A list cannot
        do arithmetic. Make it an array first, with `np.array`.""",
    r"'NoneType'": "Something there is `None`. Does a function that you call lack its `return`?",
    r"'numpy.ndarray' object has no attribute": "That value is a NumPy array, not a list or table.",
    r"only integers|indices must be integers|interpreted as an integer": """A position or a count
        must be a whole number. `for i in x` gives the values; `range(len(x))` gives positions.""",
    r"^IndexError": "Positions run from 0 to n − 1, and the test inputs have several sizes.",
    r"^ZeroDivisionError": "Something that you divide by is 0 for this input.",
    r"Singular matrix": "The matrix has no inverse. Is the product the right way round?",
}


def _learners_line(attempt: Attempt, error: BaseException) -> str:
    """The deepest line that ran in the learner's notebook, not inside NumPy."""
    notebook = getattr(attempt.function, "__globals__", None)
    ours = [
        pair for pair in traceback.walk_tb(error.__traceback__) if pair[0].f_globals is notebook
    ]
    return quote_line(ours[-1][0].f_code, ours[-1][1]) if ours else ""


def endless(attempt: Attempt) -> Feedback | None:
    trial = attempt.trials[-1]
    if not isinstance(trial.outcome.error, TooSlow):
        return None
    return attempt.verdict(
        f"""Your function was still running after {TIME_LIMIT:g} seconds, so it was stopped. Look
        for a loop that never ends: does anything inside it change its condition?""",
        trial,
    )


def exception(attempt: Attempt) -> Feedback | None:
    trial = attempt.first(lambda trial: trial.outcome.error)
    if trial is None or (error := trial.outcome.error) is None:
        return None
    said = f"{type(error).__name__}: {error}".strip(": ")[:400]
    advice = next((text for pattern, text in ADVICE.items() if re.search(pattern, said)), "")
    line = f"{_learners_line(attempt, error)}\n{said}"
    return attempt.verdict(f"Your function stopped with an error. {advice}", trial, line)
