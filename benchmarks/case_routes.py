"""Ways to work a case from what a learner sees: a second sound one, and three lazy ones.

None of them uses the generator's own analyses, or its key. The sound one is not told the skill: it
runs one checklist on every case, and reads the brief and the columns' meanings as a person would.
"""

import re
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LassoCV, LinearRegression, LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib.cases import Task
from course_lib.cases.key import Answer
from course_lib.cases.settings import settings

CHANGED_LATER = re.compile("up to date|figure replaces|same field")
SHUFFLED = KFold(5, shuffle=True, random_state=1)


def _both(task: Task, table: pd.DataFrame) -> pd.DataFrame:
    """The old rows and then the new, with no id and no target."""
    rows = pd.concat([table, task.new], ignore_index=True)
    return rows.drop(columns=[task.target, table.columns[0]])


def _rmse(y: Any, predictions: Any) -> float:
    return float(np.sqrt(np.mean((y - predictions) ** 2)))


def _interval(fit: Any, name: str | None) -> Answer:
    low, high = fit.conf_int().loc[name]
    return {"effect": fit.params[name], "low": low, "high": high}


def _dummies(rows: pd.DataFrame) -> pd.DataFrame:
    X = pd.get_dummies(rows, drop_first=True, dtype=float)
    return X.fillna(X.median())


# The lazy routes


def mean(task: Task) -> Answer:
    """The same answer for every row; or no effect, give or take the target's spread."""
    y = task.table[task.target]
    if task.kind == "explain":
        return {"effect": 0, "low": -y.std(), "high": y.std()}
    same = np.full(task.new_rows, y.mean())
    if task.kind == "classify":
        return {"probabilities": same}
    return {"predictions": same, "expected_rmse": y.std()}


def line(task: Task) -> Answer:
    """A line on every column but the row's id and date. To explain, the groups are left out."""
    rows, y = _both(task, task.table).drop(columns="date"), task.table[task.target]
    if task.kind == "explain":
        X = sm.add_constant(_dummies(rows.iloc[:, 1:]))
        return _interval(sm.OLS(y, X).fit(), task.treatment)
    logistic = make_pipeline(StandardScaler(), LogisticRegression())
    model = logistic if task.kind == "classify" else LinearRegression()
    return _fit_and_claim(task, model, _dummies(rows).to_numpy(), y)


def boosting(task: Task) -> Answer:
    """Untuned boosting on every column, with shuffled folds. It has no interval, so it borrows."""
    if task.kind == "explain":
        return line(task)
    rows = _both(task, task.table)
    rows["date"] = pd.to_datetime(rows["date"]).astype("int64")
    rows = rows.astype(dict.fromkeys(rows.select_dtypes(exclude="number"), "category"))
    model = (
        HistGradientBoostingClassifier if task.kind == "classify" else HistGradientBoostingRegressor
    )
    return _fit_and_claim(task, model(), rows, task.table[task.target])


def _fit_and_claim(task: Task, model: Any, both: Any, y: Any, folds: Any = SHUFFLED) -> Answer:
    X, X_new = both[: len(y)], both[len(y) :]
    if task.kind == "classify":
        return {"probabilities": model.fit(X, y).predict_proba(X_new)[:, 1]}
    claim = _rmse(y, cross_val_predict(model, X, y, cv=folds))
    return {"predictions": model.fit(X, y).predict(X_new), "expected_rmse": claim}


# The second sound route


def checklist(task: Task) -> Answer:
    table = task.table.drop_duplicates().reset_index(drop=True)
    return _explain(task, table) if task.kind == "explain" else _predict(task, table)


def _explain(task: Task, table: pd.DataFrame) -> Answer:
    """After a lottery, compare the means. Otherwise adjust for all that came before the choice."""
    (setting,) = [one for one in settings().values() if one.title == task.title]
    later = (setting.marker.after, setting.after)
    after = [name for name, words in task.columns.items() if any(one in words for one in later)]
    rows = table.drop(columns=[*table.columns[:3], task.target, *set(after) - {task.target}])
    if "by lottery" in task.brief:
        rows = rows[[task.treatment]]
    model = sm.OLS(table[task.target], sm.add_constant(_dummies(rows)))
    groups = pd.factorize(table.iloc[:, 2])[0]
    if table[task.treatment].groupby(groups).nunique().max() == 1:
        return _interval(model.fit(cov_type="cluster", cov_kwds={"groups": groups}), task.treatment)
    return _interval(model.fit(cov_type="HC1"), task.treatment)


def _predict(task: Task, table: pd.DataFrame) -> Answer:
    counts = [name for name, words in task.columns.items() if "fixed in advance" in words]
    if task.kind == "predict" and not counts:
        first, third = table[task.target].quantile([0.25, 0.75])
        table = table[table[task.target] < third + 12 * (third - first)].reset_index(drop=True)
    rows, y = _cleaned(task, _both(task, table)), table[task.target].to_numpy(dtype=float)
    date, group = pd.to_datetime(rows.pop("date")), rows.pop(table.columns[2])
    X = _dummies(rows)
    if counts:
        return _rates(X.drop(columns=counts), X[counts[0]].to_numpy(), y)
    X = ((X - X.mean()) / X.std()).to_numpy()
    if X.shape[1] > len(y) / 3:
        return _fit_and_claim(task, LassoCV(alphas=15, eps=0.01, cv=5, tol=0.01), X, y)
    candidates = _candidates(X[:, :5], date)
    seen = group[len(y) :].isin(group[: len(y)]).all()
    if seen:
        candidates.append(pd.get_dummies(group, drop_first=True, dtype=float).to_numpy())
    if task.kind == "classify":
        X = _forward(X, candidates, y, _logistic_deviance)
        return _fit_and_claim(task, LogisticRegression(C=10, solver="newton-cholesky"), X, y)
    folds = SHUFFLED if seen else list(GroupKFold(8).split(y, y, group[: len(y)]))
    plain = _fit_and_claim(
        task, LinearRegression(), _forward(X, candidates, y, _deviance), y, folds
    )
    if pd.Series(y).skew() < 0.8:
        return plain
    X = _forward(X, candidates, np.log(y), _deviance)
    model, old = LinearRegression(), X[: len(y)]
    claim = _rmse(y, np.exp(cross_val_predict(model, old, np.log(y), cv=folds)))
    logs = {"predictions": np.exp(model.fit(old, np.log(y)).predict(X[len(y) :]))}
    return logs | {"expected_rmse": claim} if claim < plain["expected_rmse"] else plain


def _cleaned(task: Task, rows: pd.DataFrame) -> pd.DataFrame:
    """Drop what is changed later, treat codes as labels or as blanks, and flag the blanks."""
    for name in list(rows.select_dtypes("number")):
        meaning, values = task.columns.get(name, ""), rows[name]
        commonest = values.mode()[0]
        others = values[values != commonest]
        if CHANGED_LATER.search(meaning):
            del rows[name]
        elif re.search(r": 1 \w+, 2 ", meaning):
            rows[name] = values.astype(str)
        elif others.nunique() > 5 and abs(commonest - others.mean()) > 8 * others.std():
            rows[name] = values.mask(values == commonest)
        if name in rows and rows[name].isna().any():
            rows[f"{name} is blank"] = rows[name].isna()
    return rows


def _candidates(numbers: Any, date: pd.Series) -> list[Any]:
    """Blocks of columns that might help: broken lines, products, months and a trend."""
    hinges = [np.maximum(x[:, None] - np.quantile(x, [0.15, 0.4, 0.7, 0.92]), 0) for x in numbers.T]
    products = [(a * b)[:, None] for a, b in combinations(numbers.T, 2)]
    months = pd.get_dummies(date.dt.month, drop_first=True, dtype=float).to_numpy()
    years = ((date - date.min()).dt.days / 365).to_numpy()[:, None]
    return [*hinges, *products, months, years]


def _forward(X: Any, candidates: list[Any], y: Any, deviance: Any) -> Any:
    """Add the best block while that lowers the Bayesian information criterion."""

    def criterion(columns: Any) -> float:
        return float(
            deviance(sm.add_constant(columns[: len(y)]), y) + columns.shape[1] * np.log(len(y))
        )

    while True:
        best = min((np.hstack([X, block]) for block in candidates), key=criterion)
        if criterion(best) >= criterion(X):
            return X
        X = best


def _deviance(X: Any, y: Any) -> float:
    fitted = X @ np.linalg.lstsq(X.T @ X, X.T @ y)[0]
    return float(2 * len(y) * np.log(_rmse(y, fitted)))


def _logistic_deviance(X: Any, y: Any) -> float:
    scores = np.zeros(len(y))
    for _ in range(6):
        p = expit(scores)
        scores += X @ np.linalg.lstsq((X.T * (p * (1 - p))) @ X, X.T @ (y - p))[0]
    return float(2 * np.sum(np.logaddexp(0, scores) - y * scores))


def _rates(rows: pd.DataFrame, time: Any, y: Any) -> Answer:
    """Poisson regression with an offset. With so few coefficients, the training error will do."""
    X, n = sm.add_constant(rows).to_numpy(dtype=float), len(y)
    fit = sm.GLM(y, X[:n], family=sm.families.Poisson(), exposure=time[:n]).fit()
    predictions = fit.predict(X[n:], exposure=time[n:])
    return {"predictions": predictions, "expected_rmse": _rmse(y, fit.fittedvalues)}
