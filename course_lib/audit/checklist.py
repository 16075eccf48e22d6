"""The order of the checks: first the data, and then the fit."""

from collections.abc import Hashable
from typing import Any

import pandas as pd

from course_lib.audit import copies, features, fit, patterns, structure, values
from course_lib.audit.evidence import gather
from course_lib.audit.picture import residual_picture
from course_lib.audit.results import Audit, note

DATA_CHECKS = (features.leak, structure.groups, structure.order, features.collinear)
FIT_CHECKS = (fit.baseline, fit.overfit, fit.bias, patterns.pattern, patterns.uneven_errors)
NOT_CHECKED = (
    "The model's errors were not checked for patterns. The training rows hold extreme values or "
    "suspected codes, and those can distort the whole fit."
)


def audit(
    model: Any,
    train: pd.DataFrame,
    test: pd.DataFrame,
    target: Hashable,
    group: Hashable | None = None,
    time: Hashable | None = None,
) -> Audit:
    """Take a second look at a fitted model, and at the rows that trained and tested it.

    `model` is a scikit-learn regressor, two-class classifier or pipeline, fitted to `train`. Both
    tables hold the features and the column `target`. Leave their other columns in, because those
    tell similar rows from copies. Name a column as `group` if the model is for groups that it has
    not seen, such as new shops, and as `time` if it is for later rows. Nothing is changed.

    The result shows itself in a notebook. Its `warnings` and `notes` are lists of findings, each
    with a `kind` and a `text`.

    >>> import pandas as pd
    >>> from sklearn.linear_model import LinearRegression
    >>> table = pd.DataFrame({"area": range(40, 80), "price": [200, 230, 210, 250] * 10})
    >>> table.loc[7, "price"] = 250_000
    >>> train, test = table[:30], table[30:]
    >>> model = LinearRegression().fit(train[["area"]], train["price"])
    >>> [finding.kind for finding in audit(model, train, test, target="price").warnings]
    ['extreme_value']
    """
    everything = gather(model, train, test, target, group, time)
    findings, suspect = values.suspect_values(everything)

    # Each fault is set aside once it is found, so that it cannot set off the later checks.
    data = everything.without_values(suspect)
    repeats, is_copy = copies.copies(data)
    findings += repeats
    distinct = data.only(~is_copy)
    for check in DATA_CHECKS:
        findings += check(distinct)

    is_suspect = suspect[everything.inputs(suspect.columns)].any(axis=1)
    has_prediction = everything.predicted.notna()
    ordinary = everything.only(has_prediction & ~is_suspect)
    findings.append(fit.score(everything, is_suspect))
    if (is_suspect & ~everything.is_test).any():
        findings.append(note("not_checked", NOT_CHECKED))
    elif ordinary.is_test.any():
        misses, is_far = fit.large_misses(ordinary)
        findings += misses
        usual = ordinary.only(~is_far)
        for check in FIT_CHECKS:
            findings += check(usual)
    return Audit(findings, residual_picture(everything.only(has_prediction)))
