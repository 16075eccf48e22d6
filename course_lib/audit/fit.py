"""The size of the model's errors: against a baseline, against training, and row by row."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from course_lib.audit.evidence import Evidence
from course_lib.audit.results import Finding, note, warning
from course_lib.audit.variation import percent
from course_lib.common.wording import counted, rough
from course_lib.data.wording import quote

FEWEST_ROWS = 10  # in the test, to say more than the score
OVERFIT = 3.0  # times the training error. A sound random forest reaches about 2.7
BIAS = 0.6  # of the test error
STANDARD_ERRORS = 4


def rms(values: pd.Series) -> float:
    return float(np.sqrt((values**2).mean()))


def _baseline_errors(data: Evidence) -> pd.Series:
    """On the test rows, for the training mean, or for the commoner class if classes are given."""
    guess = data.y[~data.is_test].mean()
    gives_classes = data.classifies and not data.model.gives_probabilities
    return data.y[data.is_test] - (np.round(guess) if gives_classes else guess)


def _against_baseline(data: Evidence) -> str:
    errors, baseline = data.residuals[data.is_test], _baseline_errors(data)
    if not data.classifies:
        return (
            f"the model's typical error (RMSE) is {rough(rms(errors))}, against "
            f"{rough(rms(baseline))} for always predicting the training average"
        )
    if data.model.gives_probabilities:
        return (
            f"the mean squared error of the probabilities (Brier score) is "
            f"{rough(rms(errors) ** 2)}, against {rough(rms(baseline) ** 2)} for always predicting "
            "the training rows' share"
        )
    return (
        f"the model is wrong for {percent(errors.abs().mean())}, against "
        f"{percent(baseline.abs().mean())} for always predicting the commoner class"
    )


def score(everything: Evidence, is_suspect: pd.Series) -> Finding:
    """The test score, and the same without the rows that have suspect values."""
    failed = everything.predicted.isna()
    data = everything.only(~failed)
    count, others = data.is_test.sum(), data.residuals[data.is_test & ~is_suspect[~failed]]
    text = f"On {counted(count, 'test row')}, {_against_baseline(data)}."
    if 0 < len(others) < count and not data.classifies:
        text += f" On the {len(others):,} with no extreme value or suspected code, the "
        text += f"model's error is {rough(rms(others))}."
    if count < 30:
        text += " With so few test rows, another split could give a very different score."
    if blank := sum(map(len, data.indexes)) - len(everything.y):
        text += f" This audit leaves out {counted(blank, 'row')} with no {quote(data.target)}."
    if failed.any():
        text += f" The model gives no usable number for {data.rows(failed.index[failed])}."
    return Finding("score", text, is_warning=bool((failed & ~is_suspect).any()))


def large_misses(data: Evidence) -> tuple[list[Finding], pd.Series]:
    """The findings, and True for each row whose error is far beyond those of the test rows."""
    sizes = data.residuals.abs()
    tested = sizes[data.is_test]
    if data.classifies or len(tested) < FEWEST_ROWS:
        return [], pd.Series(False, sizes.index)
    # The largest errors are capped, so that a huge one cannot hide itself.
    usual = max(
        rms(side.clip(upper=side.quantile(0.9, interpolation="lower")))
        for side in (tested, sizes[~data.is_test])
    )
    times = max(6, 2 + np.sqrt(2 * np.log(len(sizes))))  # more rows bring larger errors by chance
    is_far = sizes > max(times * usual, 1e-6 * data.y.std())
    if not is_far.any():
        return [], is_far
    worst, *others = sizes[is_far].sort_values(ascending=False, kind="stable").index
    text = (
        f"The model misses {counted(is_far.sum(), 'row')} by far more than the others. In "
        f"{data.row(worst)}, {quote(data.target)} is {data.value(data.target, data.y[worst])} and "
        f"the prediction is {rough(data.predicted[worst])}. "
    )
    if others:
        text += f"Next {'comes' if len(others) == 1 else 'come'} {data.rows(others)}. "
    text += "Check for a mistake in the data, or for something that the features leave out."
    # Many such rows are part of how the model fits, and so stay in the later checks.
    return [note("large_miss", text)], is_far & (is_far.sum() <= max(2, 0.005 * len(sizes)))


def baseline(data: Evidence) -> Iterator[Finding]:
    errors = data.residuals[data.is_test]
    if len(errors) >= FEWEST_ROWS and rms(errors) >= 0.98 * rms(_baseline_errors(data)) > 0:
        text = (
            f"The model does little or no better than a constant guess: on {len(errors):,} test "
            f"rows, {_against_baseline(data)}. Check the features, and that the model was fitted "
            f"to {quote(data.target)} in the same form as the tables hold it."
        )
        yield warning("baseline", text)


def overfit(data: Evidence) -> Iterator[Finding]:
    train, test = data.residuals[~data.is_test], data.residuals[data.is_test]
    is_material = rms(test) > 0.01 * data.y.std() and (test.abs() > 3 * rms(train)).sum() >= 5
    if len(test) >= FEWEST_ROWS and rms(test) > OVERFIT * rms(train) and is_material:
        text = (
            f"The typical error (RMSE) is {rough(rms(train))} on the training rows, but "
            f"{rough(rms(test))} on the test rows. Quote only the second. Check whether a simpler "
            "model does better, and whether the test rows differ from the training rows."
        )
        yield warning("overfit", text)


def bias(data: Evidence) -> Iterator[Finding]:
    """Predictions that are too high or too low on average."""
    errors = data.residuals[data.is_test]
    actual, predicted = data.y[data.is_test].mean(), data.predicted[data.is_test].mean()
    if len(errors) < FEWEST_ROWS or abs(errors.mean()) <= 1e-3 * data.y.std():
        return
    if abs(errors.mean()) <= STANDARD_ERRORS * errors.sem():
        return
    target = quote(data.target)
    if not data.classifies and abs(errors.mean()) > BIAS * rms(errors):
        text = (
            f"On the test rows, the predictions are too {'low' if actual > predicted else 'high'} "
            f"by {rough(abs(errors.mean()))} on average. Check whether {target} has changed "
            "between the training rows and the test rows in a way that the features do not show."
        )
        yield warning("bias", text)
    elif data.model.gives_probabilities and abs(errors.mean()) > 0.3 * min(actual, 1 - actual):
        text = (
            f"{target} is {quote(data.positive)} in {percent(actual)} of the test rows, but the "
            f"model's probabilities of that average {percent(predicted)}. Check whether the "
            "classes were weighted or resampled for training, and whether the test rows differ."
        )
        yield warning("bias", text)
