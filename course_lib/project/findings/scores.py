"""Findings on the scores: the baselines, the comparison, and the one test."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from course_lib.common.wording import listed, rough
from course_lib.data.wording import quote
from course_lib.project.columns import Data
from course_lib.project.display import Finding, Shown, Table, warning
from course_lib.project.findings.residuals import on_residuals

Results = Mapping[str, pd.DataFrame]
BASELINES = ("mean", "last value")
WORTHWHILE = 0.05  # the share of the baseline's score that a model must remove


def measure(data: Data) -> str:
    return "log loss" if data.yes_no else "RMSE"


def on_linear(data: Data, first_results: Results, first_scores: pd.Series) -> Iterator[Shown]:
    yield from on_residuals(data, first_results["linear"])
    each = listed(f"{data.amount(score)} for {name!r}" for name, score in first_scores.items())
    units = f" An RMSE is in the units of {quote(data.target)}." * (not data.yes_no)
    yield Finding(f"The cross-validated {measure(data)} is {each}.{units}")


def on_choice(
    data: Data, scores: pd.DataFrame, choice: str, results: Results, first_scores: pd.Series
) -> Iterator[Shown]:
    table = scores.T.rename(columns=lambda i: f"fold {i + 1}")
    table.insert(0, f"average {measure(data)}", scores.mean())
    yield Table(table.map(rough).rename_axis("model").reset_index())
    yield from _verdict(data, scores, choice, first_scores["linear"])
    yield from on_residuals(data, results[choice])


def _verdict(data: Data, scores: pd.DataFrame, choice: str, linear: float) -> Iterator[Finding]:
    average = scores.mean()
    score = f"a cross-validated {measure(data)} of {data.amount(average[choice])}"
    if choice in BASELINES:
        text = f"No model does clearly better than the {choice} baseline, with {score}, so the "
        yield warning(f"{text}project goes on with that. Look for better features, or more rows.")
        return
    baseline = average.filter(BASELINES).idxmin()
    wins = (scores[choice] < scores[baseline]).sum()
    gain = min(1 - average[choice] / average[baseline], 0.99)
    text = f"The choice is the {choice} model, with {score}. That is {gain:.0%} lower than the "
    text += f"{baseline} baseline's, which it beats in {wins} of the {len(scores)} folds"
    first = f" The first, linear model scored {rough(linear)}." * (choice != "linear")
    yield Finding(f"{text}.{first}")
    if average.idxmin() != choice:
        yield Finding(f"The {average.idxmin()} model scores lower, but by too little to count.")
    if gain < WORTHWHILE or wins < 0.75 * len(scores):
        yield warning("The gain over the baseline is small or uneven, so it may be luck.")


def on_test(
    data: Data, tested: Any, y_train: pd.Series, scores: pd.DataFrame, choice: str, score: Any
) -> Iterator[Shown]:
    actual, guess, n = tested["actual"], tested["guess"], len(tested)
    guesses = {"the training rows' mean": y_train.mean()}
    if "last value" in scores:
        guesses["their last value"] = y_train.iloc[-1]
    others = {name: score(actual, np.full(n, value)) for name, value in guesses.items()}
    own, errors = score(actual, guess), actual - guess
    rivals = listed(f"{rough(value)} for {name}" for name, value in others.items())
    text = f"On the {n:,} test rows the {measure(data)} is {data.amount(own)}, against {rivals}."
    if not data.yes_no:
        text += f" Half of the predictions miss by about {rough(errors.abs().median())} or less."
    else:
        right, usual = ((actual == (p > 0.5)).mean() for p in (guess, y_train.mean()))
        text += f" At a threshold of 0.5, {right:.0%} of its answers are right, against "
        text += f"{usual:.0%} for always giving the training rows' commoner class."
        if actual.nunique() == 2:
            text += f" The area under its ROC curve is {roc_auc_score(actual, guess):.2f}."
    yield Finding(text)
    if choice not in BASELINES and own > (1 - WORTHWHILE) * min(others.values()):
        text = (
            "On the test rows the model is worse than a baseline, or barely better. Report that, "
        )
        yield warning(f"{text}and do not try other models until one happens to pass.")
    if own < 0.05 * min(others.values()):
        yield warning("So large a gain is rare. Make sure that no feature gives the target away.")
    side = max(errors[errors > 0], errors[errors < 0], key=len)
    lopsided = len(side) >= max(5, 0.8 * n) and abs(errors.mean()) > 0.5 * errors.std()
    if lopsided and not data.yes_no and (data.ordered or n >= 20):
        yield warning(
            f"The test errors fall on one side: {len(side):,} of the {n:,} predictions are too "
            f"{'low' if side.mean() > 0 else 'high'}, by {data.amount(abs(side.mean()))} on "
            f"average.{' The model has not kept up with a change over time.' * data.ordered}"
        )
    if own > 1.25 * scores[choice].max() and own > 1e-6 * y_train.std():
        text = f"The test score is well above the worst fold's, {rough(scores[choice].max())}. "
        yield warning(f"{text}It is still the one to report.")
