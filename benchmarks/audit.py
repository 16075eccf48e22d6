"""How often `audit` finds a planted fault, and warns of none: python -m benchmarks.audit [SEEDS]

Each trial draws a case, analyses it with a scikit-learn pipeline, and audits that. A sound analysis
makes the repairs that the case needs. A faulty one leaves them out, or has a fault planted in it.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, PoissonRegressor, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_lib.audit import Audit, audit
from course_lib.cases import Case, draw

FIRST_SEED = 1000  # the tests use lower seeds


@cache
def drawn(skill: str, seed: int) -> Case:
    return draw(skill, seed=seed)


@dataclass
class Study:
    """An analysis of one case, which begins as a line on the ordinary columns, split at random."""

    skill: str
    seed: int

    def __post_init__(self) -> None:
        case = drawn(self.skill, self.seed)
        self.key, self.target, self.planted = case.key, case.task.target, case.key.planted[0]
        self.table, self.rng = case.task.table.copy(), np.random.default_rng(self.seed)
        self.left_out = [self.key.id, self.key.date, self.key.group, self.target]
        self.is_test = pd.Series(self.rng.random(len(self.table)) < 0.25)
        self.options: dict[str, str] = {}
        self.estimator: Any = LinearRegression()
        if case.task.kind == "classify":
            self.estimator = LogisticRegression()

    @property
    def features(self) -> list[str]:
        return [name for name in self.table if name not in self.left_out]

    def some_row(self) -> int:
        return int(self.rng.integers(len(self.table)))

    def some_measurement(self) -> str:
        numbers = self.table[self.features].select_dtypes("number")
        return str(self.rng.choice(numbers.columns[numbers.nunique() > 10]))

    def test_on_last_rows(self) -> None:
        self.is_test[:] = np.arange(len(self.table)) >= 0.75 * len(self.table)

    def audited(self) -> Audit:
        is_test = self.is_test[self.table.index]
        train, test = self.table[~is_test], self.table[is_test]
        numbers = list(train[self.features].select_dtypes("number"))
        labels = [name for name in self.features if name not in numbers]
        columns = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
            (OneHotEncoder(handle_unknown="ignore", sparse_output=False), labels),
        )
        model = make_pipeline(columns, self.estimator).fit(train[self.features], train[self.target])
        return audit(model, train, test, self.target, **self.options)


def repair(study: Study) -> None:
    """Do what a sound analyst does about the case's complication."""
    table, key, names = study.table, study.key, study.planted.columns
    days = (pd.to_datetime(table[key.date]) - pd.Timestamp("2020-01-01")).dt.days
    match study.skill:
        case "outliers":
            study.table = table.drop(index=study.planted.rows)
        case "leak":
            study.left_out += names
        case "missing_code":
            table[names[0]] = table[names[0]].mask(table.index.isin(study.planted.rows))
        case "gaps":
            table["is_blank"] = table[names[0]].isna().astype(int)
        case "groups":
            study.is_test = table[key.group].isin(table[key.group].unique()[::4])
            study.options["group"] = key.group
        case "season":
            angle = 2 * np.pi * days / 365.25
            table["sine"], table["cosine"] = np.sin(angle), np.cos(angle)
        case "drift":
            table["day"] = days
        case "wide":
            study.estimator = RidgeCV(np.logspace(0, 3, 13))
        case "category":
            table[names[0]] = table[names[0]].astype(str)
        case "curve":
            centred = table[names[0]] - table[names[0]].mean()
            table["square"], table["cube"] = centred**2, centred**3
        case "interaction":
            table["product"] = table[names[0]] * table[names[1]]
        case "log":
            study.estimator = TransformedTargetRegressor(
                study.estimator, func=np.log, inverse_func=np.exp
            )
        case "exposure":
            table[names[0]] = np.log(table[names[0]])
            study.estimator = PoissonRegressor(alpha=0)
    if study.skill in ("season", "drift"):
        study.test_on_last_rows()
        study.options["time"] = key.date


def neglect(study: Study) -> None:
    """Leave the case's complication as it is."""


def wild_target(study: Study) -> None:
    study.table.loc[study.some_row(), study.target] *= 1000


def wild_feature(study: Study) -> None:
    name = study.some_measurement()
    study.table.loc[study.some_row(), name] = 100 * study.table[name].abs().max()


def wild_date(study: Study) -> None:
    study.test_on_last_rows()
    study.options["time"] = study.key.date
    study.table.loc[study.some_row(), study.key.date] = "1905-07-13"


def code_in_target(study: Study) -> None:
    study.table.loc[study.rng.random(len(study.table)) < 0.05, study.target] = -999


def copied_rows(study: Study) -> None:
    copies = study.table.sample(frac=0.05, random_state=study.seed)
    study.table = pd.concat([study.table, copies], ignore_index=True)
    study.is_test = pd.Series(study.rng.random(len(study.table)) < 0.25)


def sorted_rows(study: Study) -> None:
    study.table = study.table.sort_values(study.target, ignore_index=True)
    study.test_on_last_rows()


def shuffled_forecast(study: Study) -> None:
    study.options["time"] = study.key.date


def second_unit(study: Study) -> None:
    study.table["converted"] = (2.54 * study.table[study.some_measurement()]).round(2)


def unrelated_target(study: Study) -> None:
    study.table[study.target] = study.rng.permutation(study.table[study.target])


def balanced_classes(study: Study) -> None:
    study.estimator = LogisticRegression(class_weight="balanced")


def swapped_target(study: Study) -> None:
    """The row with the lowest target gets the highest, which is not extreme for its column."""
    y = study.table[study.target]
    study.table.loc[y.idxmin(), study.target] = y.max()


Change = Callable[[Study], None]
SOUND = [
    *("plain", "probability", "rare", "outliers", "leak", "missing_code", "gaps", "groups"),
    *("season", "drift", "wide", "category", "curve", "interaction", "log", "exposure"),
]
FAULTS: list[tuple[str, str, Change]] = [  # the kind of finding, the case's skill, the analysis
    ("extreme_value", "outliers", neglect),
    ("extreme_value", "plain", wild_target),
    ("extreme_value", "plain", wild_feature),
    ("extreme_value", "plain", wild_date),
    ("missing_code", "missing_code", neglect),
    ("missing_code", "plain", code_in_target),
    ("copies", "plain", copied_rows),
    ("seen_in_training", "probability", copied_rows),
    ("leak", "leak", neglect),
    ("groups", "groups", neglect),
    ("groups", "known_groups", neglect),
    ("order", "drift", neglect),
    ("order", "season", neglect),
    ("order", "plain", shuffled_forecast),
    ("sorted", "plain", sorted_rows),
    ("collinear", "plain", second_unit),
    ("large_miss", "plain", swapped_target),
    ("baseline", "plain", unrelated_target),
    ("overfit", "wide", neglect),
    ("bias", "drift", Study.test_on_last_rows),
    ("bias", "rare", balanced_classes),
    *(("pattern", skill, neglect) for skill in ("curve", "category", "interaction", "gaps", "log")),
    ("uneven_errors", "log", repair),
]
ONE_WILD_ROW = (wild_target, wild_feature, wild_date)


def trial(skill: str, change: Change, seed: int) -> Audit:
    study = Study(skill, seed)
    change(study)
    return study.audited()


def seconds_for(rows: int) -> float:
    """CPU seconds to audit a line on 20 numbers and a label, and to draw the result."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, 20)).round(2)).add_prefix("x")
    features = list(table)
    table["y"] = table.sum(axis=1) + rng.normal(size=rows)
    table["shop"] = [f"S{n}" for n in rng.integers(200, size=rows)]
    train, test = table[: rows * 3 // 4], table[rows * 3 // 4 :]
    model = LinearRegression().fit(train[features], train["y"])
    start = time.process_time()
    audit(model, train, test, "y")._repr_html_()
    return time.process_time() - start


def main(seeds: range) -> None:
    print(f"Of {len(seeds)} sound analyses, those with any warning")
    alarms = 0
    for skill in SOUND:
        results = [trial(skill, repair, seed).warnings for seed in seeds]
        alarms += sum(map(bool, results))
        kinds = [finding.kind for warnings in results for finding in warnings]
        print(f"  {skill:14}{sum(map(bool, results)):3}", *kinds, flush=True)
    print(f"  all: {alarms} of {len(SOUND) * len(seeds)}")

    print(f"Of {len(seeds)} faulty analyses, those with the finding")
    for kind, skill, change in FAULTS:
        audits = [trial(skill, change, seed) for seed in seeds]
        caught = sum(any(finding.kind == kind for finding in one.findings) for one in audits)
        line = f"  {kind:17}{skill:14}{change.__name__:18}{caught:3}"
        if change in ONE_WILD_ROW:
            line += f"  with a second warning: {sum(len(one.warnings) > 1 for one in audits)}"
        print(line, flush=True)
    for rows in (200, 20_000, 200_000):
        print(f"{rows:,} rows: {seconds_for(rows):.1f} CPU seconds")


if __name__ == "__main__":
    main(range(FIRST_SEED, FIRST_SEED + (int(sys.argv[1]) if sys.argv[1:] else 20)))
