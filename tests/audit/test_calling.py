"""The models and tables that audit takes, its refusals, and how its result is shown."""

import importlib
import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.tree import DecisionTreeRegressor

import course_lib
from course_lib import audit


@pytest.fixture
def table():
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.normal(size=(160, 2)), columns=["a", "b"])
    return table.assign(y=table.a + table.b + rng.normal(0, 0.5, 160))


def line(table):
    return LinearRegression().fit(table[["a", "b"]][:120], table.y[:120])


def test_the_name_stays_callable_after_its_modules_are_imported():
    importlib.import_module("course_lib.audit.values")
    assert callable(course_lib.audit)
    parameters = inspect.signature(course_lib.audit).parameters
    assert list(parameters) == ["model", "train", "test", "target", "group", "time"]


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    "model",
    [
        course_lib.LinearRegression(),
        make_pipeline("passthrough", Ridge()),
        GridSearchCV(Ridge(), {"alpha": [1]}, cv=2),
        LogisticRegression(),
        RidgeClassifier(),
        course_lib.LogisticRegression(),
    ],
    ids=lambda model: type(model).__name__,
)
def test_any_model_with_or_without_feature_names(table, model, named):
    if "Logistic" in repr(model) or "Classifier" in repr(model):
        table["y"] = np.where(table.y > 0, "yes", "no")
    X = table[["a", "b"]][:120]
    model.fit(X if named else X.to_numpy(), table.y[:120])
    result = audit(model, table[:120], table[120:], target="y")
    assert not result.warnings and "On 40 test rows" in result.notes[0].text


def test_a_model_of_one_column_of_text(table):
    texts = pd.DataFrame({"title": np.where(table.y > 0, "large flat", "small flat"), "y": table.y})
    model = make_pipeline(CountVectorizer(), Ridge()).fit(texts.title[:120], texts.y[:120])
    assert not audit(model, texts[:120], texts[120:], "y").warnings


def test_an_untidy_table_is_audited_and_nothing_is_changed(table):
    def doubled_in_place(rows):
        rows["a"] *= 2
        return rows

    table = table.assign(
        kind=pd.Categorical(["x", "y", None, "z"] * 40),
        words=[f"note {n}" if n % 3 else None for n in range(160)],
        tags=[[n] for n in range(160)],
        day=pd.date_range("2020-01-01", periods=160, tz="Europe/London"),
        month=pd.period_range("2000-01", periods=160, freq="M"),
        wait=pd.to_timedelta(range(160), unit="h"),
        count=pd.array([1, None, 3, 4] * 40, dtype="Int64"),
        flag=pd.array([True, None] * 80, dtype="boolean"),
        empty=np.nan,
    )
    table.loc[::9, "b"] = np.nan
    columns = make_column_transformer((SimpleImputer(), ["a", "b"]), (OneHotEncoder(), ["kind"]))
    model = make_pipeline(FunctionTransformer(doubled_in_place), columns, Ridge())
    model.fit(table.drop(columns="y")[:120].copy(), table.y[:120])
    table.loc[5, "y"] = np.nan
    train, test = table[:120].set_axis([0] * 120), table[120:].reset_index(drop=True)
    before = train.copy(), test.copy(), pickle.dumps(model[1:])
    result = audit(model, train, test, "y", group="words", time="day")
    assert not result.warnings and "1 row with no 'y'" in repr(result)
    assert train.equals(before[0]) and test.equals(before[1])
    assert pickle.dumps(model[1:]) == before[2]


@pytest.mark.parametrize(
    ("index", "name"),
    [
        (range(40), "test row 3"),
        ([7] * 40, "the test row at position 3"),
        ([f"id{n}" for n in range(40)], "test row 'id3'"),
    ],
)
def test_a_row_is_named_so_that_it_can_be_found(table, index, name):
    table.loc[123, "y"] = 1e6
    result = audit(line(table), table[:120], table[120:].set_axis(index), "y")
    assert f"1,000,000 in {name}." in result.warnings[0].text


@pytest.mark.parametrize("rows", [2, 5, 14])
def test_tiny_and_constant_tables(table, rows):
    for one in (table[:rows], table[:rows].assign(y=1.0), table.assign(a=0.0, y=1.0)):
        model = DecisionTreeRegressor().fit(one[["a", "b"]][:-1], one.y[:-1])
        assert "On 1 test row," in repr(audit(model, one[:-1], one[-1:], "y"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: {"model": LinearRegression()}, "not fitted"),
        (lambda t: {"model": t}, "first argument"),
        (lambda t: {"model": KMeans(2).fit(t[["a"]])}, "two classes"),
        (lambda t: {"model": RidgeClassifier().fit(t[["a"]], np.arange(160) % 3)}, "two classes"),
        (lambda t: {"model": RidgeClassifier().fit(t[["a"]], t.y > 0)}, "model's classes are"),
        (lambda t: {"model": Ridge().fit(t[["a"]].to_numpy(), t.y)}, "1 column with no names"),
        (lambda t: {"model": Ridge().fit(t[["a"]], t[["b", "y"]])}, "one target"),
        (lambda t: {"train": t.to_numpy()}, "train must be a DataFrame"),
        (lambda t: {"test": t[:0]}, "test has no row"),
        (lambda t: {"test": t.drop(columns="b")}, "test does not have: 'b'"),
        (lambda t: {"test": t.assign(a="x")}, "could not predict"),
        (lambda t: {"test": t.assign(y="many")}, "holds 'many'"),
        (lambda t: {"target": "yy"}, "Did you mean 'y'"),
        (lambda t: {"target": t.y}, "name of one column"),
        (lambda t: {"group": "y"}, "is the target"),
        (lambda t: {"train": t.assign(d="1/2/24"), "test": t.assign(d="x"), "time": "d"}, "dates"),
    ],
)
def test_misuse_is_explained(table, change, message):
    arguments = {"model": line(table), "train": table[:120], "test": table[120:], "target": "y"}
    with pytest.raises((TypeError, ValueError), match=message):
        audit(**arguments | change(table))


def test_the_tables_text_stays_text_in_a_notebook(table):
    name = "<b>$y$"
    table.loc[3, "y"] = 1e6
    shown = table.rename(columns={"y": name}).rename(index={3: "<i>$^$"})
    result = audit(line(table), shown[:120], shown[120:], name)
    html = result._repr_html_()
    assert "&lt;b&gt;$y$" in html and name not in html and "<i>" not in html and "<img" in html
    assert repr(result).startswith("Audit: 1 warning.\nWarning: '<b>$y$' has 1 value")
