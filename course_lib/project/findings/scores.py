"""Findings on the scores: the baseline, the comparison, and the one test."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from course_lib import metrics
from course_lib.common.arrays import Vector
from course_lib.project.report import Finding, warning
from course_lib.project.wording import as_value, rounded

WORTHWHILE = 0.05  # the share of the baseline's RMSE that a model must remove
SUSPICIOUS = 0.95


def _gain(rmse: float, baseline: float) -> float:
    return 1 - rmse / baseline if baseline else 0.0


def _lower(gain: float) -> str:
    return "over 99% lower" if gain > 0.99 else f"{gain:.0%} lower"


def on_baseline(baseline: Vector, y: pd.Series, unit: str) -> Iterator[Finding]:
    """The score to beat."""
    rmse = baseline.mean()
    yield Finding(
        f"The training rows average {rounded(y.mean(), like=rmse)} {as_value(unit)}. Always "
        f"predicting the mean gives a cross-validated RMSE of {rounded(rmse)} {unit}. That is the "
        "score to beat."
    )


def score_table(scores: Mapping[str, Vector]) -> pd.DataFrame:
    """A row for each model, with its mean RMSE and that of each fold."""
    rows = [[name, *map(rounded, [rmses.mean(), *rmses])] for name, rmses in scores.items()]
    folds = [f"fold {i}" for i in range(1, len(rows[0]) - 1)]
    return pd.DataFrame(rows, columns=["model", "average RMSE", *folds])


def on_choice(scores: Mapping[str, Vector], choice: str, unit: str) -> Iterator[Finding]:
    """Which model was chosen, and whether it really beats the baseline."""
    chosen, baseline = scores[choice], scores["mean"]
    gain, wins = _gain(chosen.mean(), baseline.mean()), int((chosen < baseline).sum())
    advice = "Look for features that bear more directly on the target, or for more rows."
    if choice == "mean":
        yield warning(
            "The models are no better than the baseline, so the project goes on with the mean, "
            f"whose RMSE is {rounded(chosen.mean())} {unit}. That is a result too. {advice}"
        )
        return
    yield Finding(
        f"The choice is the {choice} model, with a cross-validated RMSE of "
        f"{rounded(chosen.mean())} {unit}. That is {_lower(gain)} than the baseline's, and it "
        f"beats the baseline in {wins} of the {len(chosen)} folds.",
        "result",
    )
    best = min(scores, key=lambda name: scores[name].mean())
    if best != choice:
        yield Finding(f"The {best} model's RMSE is slightly lower, but too close to count.")
    if gain < WORTHWHILE or wins < 0.8 * len(chosen):
        yield warning(
            "The gain is small or uneven enough to be luck, so the model may be no better than "
            f"the baseline. {advice}"
        )


def on_test(
    errors: pd.Series, y_train: pd.Series, y_test: pd.Series, cv: Vector, unit: str, ordered: bool
) -> Iterator[Finding]:
    """The final score, beside the baseline's on the same rows and the folds' scores, `cv`."""

    def score(guess: float | pd.Series) -> float:
        return metrics.rmse(y_test, np.zeros(len(y_test)) + guess)

    rmse, baseline = score(y_test - errors), score(y_train.mean())
    gain = _gain(rmse, baseline)
    yield Finding(
        f"On the {len(y_test):,} test rows the RMSE is {rounded(rmse)} {unit}, against "
        f"{rounded(baseline)} for the training rows' mean"
        f"{f': {_lower(gain)}' if gain >= WORTHWHILE else ''}. Half of the predictions miss by "
        f"{rounded(errors.abs().median())} or less.",
        "result",
    )
    if gain < WORTHWHILE:
        yield warning(
            "On the test rows the model is no better than the baseline, or too little to matter. "
            "Report that, and do not try other models until one happens to pass."
        )
    if gain > SUSPICIOUS:
        yield warning(
            "Real data seldom gives so large a gain. Before you report it, make sure that no "
            "feature gives the target away."
        )
    if ordered and (latest := score(y_train.iloc[-1])) < min(rmse, baseline):
        yield warning(
            "Simply repeating the last training row's target does at least as well, with "
            f"an RMSE of {rounded(latest)} {unit}. In time order, that is a baseline too."
        )
    if rmse > 1.25 * cv.max() and rmse > 1e-9 * baseline:
        cause = "The pattern may have changed with time" if ordered else "Look for odd test rows"
        yield warning(
            f"The test RMSE is well above that of the worst fold, {rounded(cv.max())} {unit}. "
            f"{cause}. The test score is still the one to report."
        )
