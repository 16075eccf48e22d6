"""Findings on the features, from the training rows alone."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from course_lib.data.wording import quote
from course_lib.project import columns
from course_lib.project.report import Finding, warning
from course_lib.project.wording import names, rounded

HIGH_VIF = 10
RARE = 5  # rows
LEAK_ADVICE = (
    "A column that you would not know before the target is leakage, and makes every score below "
    "too good. Leave any such column out of FEATURES, and run the notebook again."
)


def on_features(X_train: pd.DataFrame, X_kept: pd.DataFrame, y: pd.Series) -> Iterator[Finding]:
    """Columns that give the target away, add nothing, are rarely seen, or move together."""
    found = [
        *_giveaways(X_train, y),
        *_left_out(X_train, X_kept),
        *_rare(X_kept),
        *_crowded(X_kept),
    ]
    yield from found or [
        Finding(
            "No column is constant, repeated, rarely seen or strongly collinear, and none gives "
            "the target away in a way that arithmetic can detect."
        )
    ]


def _giveaways(X: pd.DataFrame, y: pd.Series) -> Iterator[Finding]:
    alone = columns.lone_giveaways(X, y)
    groups = columns.joint_giveaways(X.drop(columns=alone), y)
    clues = [f"It follows {quote(name)} almost exactly." for name in alone[:1]]
    if alone[1:]:
        clues.append(f"The same goes for {names(alone[1:])}.")
    clues += [
        f"It can be worked out almost exactly from {names(group, most=12)} together."
        for group in groups
    ]
    if clues:
        yield warning(
            f"The features may give {quote(y.name)} away. {' '.join(clues)} {LEAK_ADVICE}"
        )


def _left_out(X: pd.DataFrame, kept: pd.DataFrame) -> Iterator[Finding]:
    changing = columns.varying(X).columns
    if constant := [name for name in X.columns if name not in changing]:
        yield warning(
            f"Left out {names(constant)}: constant in the training rows, so no weight can be "
            "learned. The model will ignore a test row or a new row that differs there."
        )
    repeats = [name for name in changing if name not in kept.columns]
    for name in repeats[:3]:
        r = kept.corrwith(X[name]).abs().round(9)
        source = f"repeats {quote(r.idxmax())}" if r.max() == 1 else "is a weighted sum of others"
        yield warning(
            f"Left out {quote(name)}: in the training rows it {source}, so it is exactly "
            "collinear and adds nothing."
        )
    if repeats[3:]:
        yield warning(f"Left out {names(repeats[3:])} for the same kind of reason.")


def _rare(X: pd.DataFrame) -> Iterator[Finding]:
    unusual = (X.median() != X).sum()
    if rare := list(X.columns[unusual < RARE]):
        yield warning(
            f"Rarely seen: {names(rare)}. In each case fewer than {RARE} training rows differ "
            "from the rest, so the weight is little more than a guess. Collect more such rows, "
            "leave the feature out, or merge a rare category with another."
        )


def _crowded(X: pd.DataFrame) -> Iterator[Finding]:
    n, p = X.shape
    if columns.is_wide(X):
        yield warning(
            f"There are more weights to find ({p + 1:,}) than training rows ({n:,}). Least squares "
            "has no single answer, so only ridge can be fitted. Use fewer features or more rows."
        )
        return
    if n < 5 * p:
        yield warning(
            f"{n:,} training rows are few for {p:,} columns, so expect overfitting. Ridge should "
            "cope best. Ten rows a column is a comfortable number."
        )
    vif = columns.inflation(X).round(6).sort_values(ascending=False, kind="stable")
    if (high := vif[vif > HIGH_VIF]).size:
        worst = high.index[0]
        partner = np.abs(X.drop(columns=worst).corrwith(X[worst])).idxmax()
        yield warning(
            f"Some features are collinear, with a VIF above {HIGH_VIF}: {names(high.index)}. The "
            f"highest is {rounded(high.iloc[0])}, for {quote(worst)}, which moves most closely "
            f"with {quote(partner)}. Predictions suffer little, but do not trust these weights "
            "one by one."
        )
