"""Diagnoses of functions that raise an exception, or never finish."""

import re
import traceback

from course_lib.common.safe_calls import TIME_LIMIT, TooLarge
from course_lib.practice.display import Feedback
from course_lib.practice.function_source import Quote, quote_line
from course_lib.practice.trials import MEGABYTES, Attempt, Trial

# Each pattern is looked for in two lines: the learner's own, and "ErrorType: message" below it.
# The first pattern that is found gives the advice.
ADVICE = {
    r"^SystemExit": "`exit` ends a whole program. To leave a function, use `return`.",
    r"^InputNotAvailable": """Nobody can type an answer to `input` during a check. Take every value
        from the function's arguments.""",
    r"^RecursionError": "A function keeps calling itself, directly or through another.",
    r"name '(np|pd)' is not defined": "Run the lesson's first cell, which imports it.",
    r"name '(sqrt|mean|exp|log|dot|zeros|ones|array)' is not": """That function is NumPy's, so it
        needs `np.` in front.""",
    r"name 'n' is not defined": "`n` has no value yet. If you mean the number of rows, use `len`.",
    r"name '(w[01]|y_hat|alpha)' is not": """That name has no value here. If it is the formula's
        symbol, which of your arguments or variables stands for it?""",
    r"name '(mse|rmse|mae|r2)' is not": """That function is not defined in this notebook, even if
        it is in another notebook. Write its formula out, or use the one in `metrics`.""",
    r"^NameError": "Check the spelling against the arguments and the names that you have set.",
    r"^UnboundLocalError": "The name is used before any line has given it a value.",
    r"Cannot cast ufunc.*int": """An integer array cannot hold fractions. Start from floats, as
        `np.zeros` gives, and not from whole numbers such as `np.array([0, 0])`.""",
    r"^ValueError: matmul|not aligned": """In a matrix product, the last size on the left must equal
        the first on the right. On that line they differ.""",
    r"broadcast": "The shapes on that line do not fit, so their values cannot be paired up.",
    r"(\b(and|or)\b|[<>].*[<>]).*\n.*truth value of an array": """`and`, `or` and `a <= b <= c` need
        single values. For arrays write `(a <= b) & (b <= c)`, and `|` for "or".""",
    r"\b(if|while) .*:.*\n.*truth value of an array": """A condition needs one True or False, and
        got one for each value. `np.all(mask)` asks whether all are True, and `np.where` chooses
        for each value in turn.""",
    r"bitwise_(and|or)": "Python works out `&` and `|` before `<`. Bracket each comparison.",
    r"np\.(max|min)\(.*,.*\n.*(integer|[Aa]xis)": """`np.max` and `np.min` pick one value from one
        array. `np.maximum(0, a)` compares each value of `a` with 0.""",
    r"stack\(.*\n.*(positional argument|sequence|integer scalar)": """To stack arrays, hand them
        over as one list: put square brackets round them.""",
    r"'list' object has no attribute": """A list has no such method. Use NumPy's function, as in
        `np.mean(values)`, or make the list an array.""",
    r"dtype\('<U": "A value on that line is text, where a number is needed.",
    r"truth value of an array": """`if`, `max` and `min` need one value, and got a whole array.
        `np.where`, `np.minimum` and `np.maximum` work on each value in turn.""",
    r"arrays can be converted to Python scalars": """`float` and the functions in `math` take one
        number. For a whole array use NumPy's, such as `np.sqrt`.""",
    r"object is not callable": """Brackets straight after a value call it. To multiply write
        `a * (b)`, and to index write `a[i]`. On that line the value is not a function.""",
    r"builtin_function_or_method|'method'": """A function or method is used as a value on that line.
        It needs round brackets to run: `x.mean()`.""",
    r"unsupported operand.*'list'|can't multiply sequence|only concatenate list": """A list cannot
        do arithmetic. Make it an array first, with `np.array`.""",
    r"'NoneType'": "A value on that line is `None`.",
    r"'numpy.ndarray' object has no attribute": "A NumPy array has nothing of that name.",
    r"(ceil|floor|/).*\n.*(only integers|indices must be|as an integer)": """A position or a count
        must be a whole number, and `/` and `np.ceil` give floats. Wrap it in `int(...)`.""",
    r"\[\w\].*\n.*(only integers|indices must be integers)": """A position must be a whole number.
        Looping over an array gives its values; `range(len(x))` gives positions.""",
    r"only integers|indices must be integers|interpreted as an integer": """A position or a count
        must be a whole number. Print the one on that line.""",
    r"out of (bounds|range)": "Positions run from 0 to n − 1. The test inputs have several sizes.",
    r"^IndexError": "An index on that line does not fit the shape of the value that it is used on.",
    r"^ZeroDivisionError": "Something that you divide by is 0 for this input.",
    r"Singular matrix": "The matrix on that line has no inverse.",
}


def _learners_line(attempt: Attempt, error: BaseException) -> Quote:
    """The deepest line that ran in the learner's notebook, not inside NumPy."""
    notebook = getattr(attempt.function, "__globals__", None)
    where = Quote(None, "")
    for frame, line in traceback.walk_tb(error.__traceback__):
        # Calls can become too deep while the last one is being traced, before its first line.
        has_begun = not isinstance(error, RecursionError) or line != frame.f_code.co_firstlineno
        if frame.f_globals is notebook and has_begun:
            where = quote_line(frame.f_code, line)
    return where


def evidence(attempt: Attempt, trial: Trial) -> Quote:
    """The line at which a trial stopped, and Python's words for the error."""
    error = trial.outcome.error
    assert error is not None
    said = f"{type(error).__name__}: {error}".strip(": ")[:400]
    line, quoted = _learners_line(attempt, error)
    return Quote(line, f"{quoted}\n{said}")


def endless(attempt: Attempt) -> Feedback | None:
    """The function was stopped, because it took too long or too much memory."""
    if not attempt.endless:
        return None
    happened = f"was still running after {TIME_LIMIT:g} seconds"
    if isinstance(attempt.trials[-1].outcome.error, TooLarge):
        happened = f"took over {MEGABYTES} MB of memory"
    return attempt.verdict(
        "endless",
        f"""Your function {happened}, so it was stopped. If it has
        a loop, check that something inside the loop can end it.""",
        attempt.trials[-1],
    )


def exception(attempt: Attempt) -> Feedback | None:
    """The function raised an exception."""
    trial = attempt.first(lambda trial: trial.outcome.error)
    if trial is None:
        return None
    seen = evidence(attempt, trial)
    fitting = (
        text for pattern, text in ADVICE.items() if re.search(pattern, seen.text, re.MULTILINE)
    )
    advice = next(fitting, "")
    cause = type(trial.outcome.error).__name__ if advice else None
    return attempt.verdict(cause, f"Your function stopped with an error. {advice}", trial, seen)
