"""The solution with one common slip put into it, whatever the lab.

If such a variation gives the learner's result, that result is explained.
"""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from course_lib.practice.labs.faults import named
from course_lib.practice.mistakes import Mistake

IMPORTS = "import numpy as _np\nfrom course_lib.practice.labs import variations as _slips\n"
SAME = "Your result is the one that comes from"
ONE_SCALE = "The scales differ: compare logs with logs, or original units with original units."


def called(node: ast.AST) -> str:
    """The last part of the name that a node calls, such as "log" for `np.log(x)`, or ""."""
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "attr", getattr(node.func, "id", "")))


def rewritten(code: str, change: Callable[[ast.Call], str | None]) -> str:
    """The code with each call replaced by the text that `change` gives for it, if it gives any.

    >>> rewritten("y = np.exp(f(x))", lambda call: "g(x)" if called(call) == "f" else None)
    'y = np.exp(g(x))'
    """

    class Rewriter(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            self.generic_visit(node)
            text = change(node)
            return node if text is None else ast.parse(text, mode="eval").body

    return ast.unparse(Rewriter().visit(ast.parse(code)))


def of(solution: str) -> Iterator[Mistake]:
    """Each variation that applies to this solution, as a mistake with its cause and message."""
    plain = ast.unparse(ast.parse(solution))
    for kind in (_scales, _logarithms, _alignment, _pooling, _folds, _missing_terms):
        for cause, code, message in kind(plain):
            if code != plain:
                yield Mistake(cause, IMPORTS + code, message)


def _swapped(code: str, name: str, template: str, about: str = "") -> str:
    """Put the arguments of each call of `name` (a pattern) that mentions `about` in a template."""

    def change(call: ast.Call) -> str | None:
        text = ast.unparse(call)
        if not re.fullmatch(name, called(call)) or not call.args or about not in text:
            return None
        first, *others = map(ast.unparse, [*call.args, *call.keywords])
        parts = {"function": ast.unparse(call.func), "first": first, "others": ", ".join(others)}
        return template.format(call=text, **parts)

    return rewritten(code, change)


def _scales(code: str) -> Iterator[tuple[str, str, str]]:
    yield "log_not_undone", _swapped(code, "exp", "{first}"), f"{SAME} not undoing the logarithm."
    if "log" in code:
        yield (
            "scales_differ",
            _swapped(code, r"\w+_error", "{function}(_np.log({first}), {others})"),
            f"{SAME} comparing a target in logs with predictions in original units. {ONE_SCALE}",
        )
        yield (
            "scales_differ",
            _swapped(code, "predict", "_np.exp({call})"),
            f"{SAME} using `np.exp` on predictions where their logs are needed. {ONE_SCALE}",
        )


def _logarithms(code: str) -> Iterator[tuple[str, str, str]]:
    logs = [ast.unparse(node) for node in ast.walk(ast.parse(code)) if called(node) == "log"]
    columns = dict.fromkeys(name for text in logs for name in re.findall(r"'(\w+)'", text))
    for column in columns:
        message = f"{SAME} using {named([column])} itself, where the step asks for its logarithm."
        yield "not_logged", _swapped(code, "log", "{first}", f"'{column}'"), message
    for column in [*columns, ""] if len(columns) > 1 else [""]:
        plus_one = _swapped(code, "log", "_np.log1p({first})", f"'{column}'" if column else "")
        if plus_one == code:
            continue
        message = f"{SAME} `np.log1p`, the log of 1 plus the value. This step asks for `np.log`."
        undone = _swapped(plus_one, "exp", "_np.expm1({first})")
        if undone != plus_one:
            mismatch = " `np.exp` undoes `np.log`; it does not undo `np.log1p`."
            yield "log1p", plus_one, message + mismatch
        yield "log1p", undone, message


def _alignment(code: str) -> Iterator[tuple[str, str, str]]:
    yield (
        "index_misaligned",
        _swapped(code, r"\w+_error", "{function}(*_slips.paired_by_label({first}, {others}))"),
        f"{SAME} pairing the rows with predictions whose index is 0, 1, 2 and so on. pandas pairs "
        "values by their index, and the rows have kept theirs. Leave the predictions as an array.",
    )


def _pooling(code: str) -> Iterator[tuple[str, str, str]]:
    if "neg_root_mean_squared_error" in code:
        yield (
            "pooled",
            _swapped(code, "cross_val_score", "_slips.pooled_score({first}, {others})"),
            f"{SAME} one RMSE of all the folds' predictions pooled together. This step asks for "
            "the RMSE of each fold, averaged, which `cross_val_score(...).mean()` gives.",
        )


def _folds(code: str) -> Iterator[tuple[str, str, str]]:
    if asked := re.search(r"\bcv=[a-z_]+(?=[,)])", code):
        for count in (5, 10, 3):
            message = f"{SAME} `cv={count}`, which makes other folds. Pass `{asked[0]}`."
            yield "other_folds", code.replace(asked[0], f"cv={count}"), message


def _missing_terms(code: str) -> Iterator[tuple[str, str, str]]:
    for formula in dict.fromkeys(formulas(ast.parse(code))):
        target, _, right = formula.partition("~")
        terms = [term.strip() for term in re.split(r"\+(?![^()]*\))", right)]
        for term in terms if len(terms) > 1 else []:
            shorter = f"{target}~ {' + '.join(other for other in terms if other != term)}"
            message = f"{SAME} a model without {named([term])}."
            yield "missing_term", code.replace(repr(formula), repr(shorter)), message


def formulas(tree: ast.AST) -> list[str]:
    """The strings in some code that have the form of a statsmodels formula."""
    texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [text for text in texts if isinstance(text, str) and re.search(r"[\w)]\s*~", text)]


def paired_by_label(actual: pd.Series, predicted: Any) -> tuple[pd.Series, pd.Series]:
    """The pairs that pandas makes when the predictions are given a new index."""
    return actual.align(pd.Series(np.asarray(predicted)), join="inner")


def pooled_score(model: Any, X: Any, y: Any, *, cv: Any = None, **_: Any) -> Any:
    """Like `cross_val_score` for the RMSE, but with one score for all the folds together."""
    from sklearn.model_selection import cross_val_predict

    misses = np.asarray(y) - cross_val_predict(model, X, y, cv=cv)
    return np.array([-np.sqrt(np.mean(misses**2))])
