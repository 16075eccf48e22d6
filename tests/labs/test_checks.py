"""The kinds of check, on a small invented lab."""

import numpy as np
import pandas as pd
import pytest

from course_lib import check, datasets
from course_lib.practice import catalogue
from course_lib.practice.labs import Challenge, Model, Plot, Split, Step, Trained, Values, Workspace
from course_lib.practice.labs.reference_run import given
from tests.labs.helper import attempt

LAB = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

rng = np.random.default_rng(0)
rows = pd.DataFrame({"a": rng.normal(5, 2, 80), "b": rng.normal(0, 30, 80), "day": range(80)})
rows["kind"] = rng.choice(["p", "q", "r"], 80)
rows["y"] = 50 + 3 * rows.a + 0.1 * rows.b + 2 * (rows.kind == "q") + rng.normal(0, 1, 80)
rows["leak"] = rows.y + 1
train, test, F = rows[:60], rows[60:], ["a", "b"]
ridge = make_pipeline(StandardScaler(), Ridge(5))
"""
CELLS = given(LAB)
RIDGE = "made = ridge.fit(train[F], train.y)"
OLS = "made = smf.ols('y ~ a + kind', train).fit(cov_type='HC3')"
PIPELINE = Model("train", "y", "test")
ANY = Trained("train", "y", "test", without=["leak"])
LABELLED = "; plt.xlabel('x'); plt.ylabel('y'); made = plt.gca()"


def judged(step, code):
    step.earlier = CELLS
    variables = Workspace(CELLS).run(code)
    answer = [variables[name] for name in step.results]
    feedback = step.judge(answer[0] if len(answer) == 1 else tuple(answer))
    assert "could not use" not in feedback.message, feedback
    return feedback


def verdict(expect, solution, code, makes="made"):
    step = Step("", "", makes=makes, code=solution, expect=expect, hints=[], why="")
    feedback = judged(step, code)
    return "correct" if feedback else feedback.cause


@pytest.mark.parametrize("expect", [PIPELINE, ANY], ids=["Model", "Trained"])
@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("made = ridge.fit(train[['b', 'a']].values, train.y)", "correct"),
        ("made = GridSearchCV(ridge, {'ridge__alpha': [5]}).fit(train[F], train.y)", "correct"),
        (
            "pick = make_column_transformer((StandardScaler(), F))\n"
            "made = make_pipeline(pick, Ridge(5)).fit(train, train.y)",
            "correct",
        ),
        ("made = ridge.fit(rows[F], rows.y)", "fitted_on_test"),
        ("made = smf.ols('y ~ a + b', rows).fit()", "fitted_on_test"),
        ("made = ridge.fit(train[['a', 'b', 'y']], train.y)", "target_in_features"),
        (
            "made = Ridge(5).fit(StandardScaler().fit_transform(train[F]), train.y)",
            "scaler_left_out",
        ),
        (
            "made = Ridge(5).fit(StandardScaler().fit_transform(rows[F])[:60], train.y)",
            "scaled_before_split",
        ),
    ],
)
def test_a_models_workflow_is_read_from_the_model(expect, code, outcome):
    assert verdict(expect, RIDGE, code) == outcome


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("made = smf.ols('y ~ a + b + kind', train).fit()", "correct"),
        ("made = Ridge().fit(pd.get_dummies(train[[*F, 'kind']]), train.y)", "correct"),
        ("made = DummyRegressor().fit(train[F], train.y)", "weak_model"),
        ("made = Ridge().fit(train[['a', 'leak']], train.y)", "leak"),
        ("made = ridge.fit(train[F], np.log(train.y))", "log_not_undone"),
    ],
)
def test_an_open_step_takes_any_honest_model_that_is_good_enough(code, outcome):
    assert verdict(ANY, RIDGE, code) == outcome


PICKED = "pick = make_column_transformer(('passthrough', {}))\n"
PICKED += "made = make_pipeline(pick, Ridge()).fit(train, train.y)"
TREE = "from sklearn.tree import ExtraTreeRegressor\nmade = ExtraTreeRegressor({}).fit({})"


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        (PICKED.format("F"), "correct"),
        (PICKED.format("['a']"), "missing_features"),
        (PICKED.format("[*F, 'day']"), "extra_features"),
        (TREE.format("random_state=1", "train[F], train.y"), "correct"),
        (TREE.format("", "train[F], train.y"), "not_verified"),
        (TREE.format("", "test[F], test.y"), "fitted_on_test"),
        (TREE.format("", "rows[F], rows.y"), "fitted_on_test"),
        ("made = ridge.fit(rows[F][1:61], rows.y[1:61])", "not_verified"),
        ("made = smf.ols('y ~ a + b', rows[1:61]).fit()", "not_verified"),
    ],
)
def test_an_open_step_passes_only_what_it_has_confirmed(code, outcome):
    np.random.seed(0)  # noqa: NPY002 - a model with no random_state draws from this generator
    expect = Trained("train", "y", "test", within=9, features="F")
    assert verdict(expect, RIDGE, code) == outcome


FORMULA = "made = smf.ols('y ~ a + b + day', train).fit().params['a']"


def test_a_missing_term_is_found_with_no_listed_mistake():
    step = Step("", "", makes="made", code=FORMULA, hints=[], why="")
    assert "a model without `b`" in judged(step, FORMULA.replace("+ b", "")).message


def test_checkpoints_leave_out_the_answer_unless_the_author_chooses_them():
    code = "wide, long = rows[F], rows.day[:7]\nmade = len(long)"
    step = Step("", "", makes="made", code=code, hints=[], why="")
    said = judged(step, "made = 3").message
    assert "`wide`: 80 rows and 2 columns" in said and "7" not in said
    step.checkpoint("The last day", "rows.day.max()")
    said = judged(step, "made = 3").message
    assert "- The last day: 79" in said and "wide" not in said


def test_a_mistake_that_is_only_near_is_not_given_as_the_cause():
    step = Step("", "", makes="made", code="made = 10.0", expect=Values(0.05), hints=[], why="")
    step.mistake("doubled", "made = 20.0", "You doubled it.")
    assert judged(step, "made = 20.0").cause == "doubled"
    near = judged(step, "made = 20.4321")
    assert near.cause is None and "see whether this applies" in near.message


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        (OLS.replace("kind", 'C(kind, Treatment("r"))'), "correct"),
        (OLS.replace("HC3", "nonrobust"), "wrong_errors"),
        (
            "made = LinearRegression().fit(pd.get_dummies(train[['a', 'kind']]), train.y)",
            "no_errors",
        ),
    ],
)
def test_standard_errors_are_compared_whatever_the_baseline(code, outcome):
    assert verdict(Model("train", "y", errors=True), OLS, code) == outcome


@pytest.mark.parametrize(
    ("expect", "code", "outcome"),
    [
        (Split("rows", time="day"), "u, v = train, test", "correct"),
        (Split("rows", time="day"), "u, v = rows[20:], rows[:20]", "future_in_training"),
        (Split("rows", group="kind"), "u, v = train, test", "group_straddles"),
        (Split("rows"), "u, v = train[5:], test", "lost_rows"),
        (Split("rows"), "u, v = rows[::2], rows[1::2]", "test_size"),
    ],
)
def test_splits(expect, code, outcome):
    assert verdict(expect, "", code, makes="u, v") == outcome


@pytest.mark.parametrize(
    ("expect", "code", "outcome"),
    [
        (Plot(histogram="rows.a"), "rows.a.hist(bins=7, density=True)", "correct"),
        (Plot(histogram="rows.a"), "rows.b.hist()", None),
        (
            Plot(bars="rows.kind.value_counts()"),
            "rows.groupby('kind').size().plot.barh()",
            "correct",
        ),
        (Plot(bars="rows.kind.value_counts()"), "plt.bar(['p', 'q', 'r'], [1, 2, 3])", None),
        (Plot(curve="np.square"), "x = np.arange(50); plt.plot(x, x**2)", "correct"),
        (Plot(curve="np.square"), "plt.plot(rows.b, rows.b**2)", "unsorted"),
        (Plot(curve="np.square"), "plt.plot([0, 9], [0, 81])", "coarse_curve"),
    ],
)
def test_plots(expect, code, outcome):
    assert verdict(expect, "", code + LABELLED) == outcome


@pytest.fixture
def challenge(tmp_path, monkeypatch):
    (tmp_path / "held_back").mkdir()
    Workspace(CELLS)("test.y").to_csv(tmp_path / "held_back" / "new.csv", index=False)
    monkeypatch.setattr(datasets, "path", lambda name: tmp_path / f"{name}.csv")
    marks = {
        "mean": "made = np.full(20, train.y.mean())",
        "one": "made = smf.ols('y ~ a', train).fit().predict(test)",
        "all": "made = smf.ols('y ~ a + b + kind', train).fit().predict(test)",
    }
    return Challenge("", "", makes="made", code="", rows="new", marks=marks, hints=[], why="")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("made = np.full(20, 65)", "below_the_mark"),
        ("made = np.log(smf.ols('y ~ a + b', train).fit().predict(test))", "log_not_undone"),
        ("made = train.y", "wrong_length"),
        ("made = test.y.where(test.a > 5)", "gaps"),
    ],
)
def test_a_challenge_names_what_falls_short(challenge, code, cause):
    assert judged(challenge, code).cause == cause


def test_a_challenge_reports_the_true_score_and_warns_after_many_tries(
    challenge, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COURSE_PROGRESS")
    monkeypatch.setattr(catalogue, "find", lambda kind, id: challenge)
    challenge.id, challenge.earlier = "toy", CELLS
    actual = Workspace(CELLS)("test.y").reset_index(drop=True)
    said = [check("toy", (actual + miss).sort_values()).message for miss in (0.5, 1, 2, 3, 9)]
    assert "is **0.5**" in said[0] and said[0].count(", reached") == 3
    assert ["optimistic" in message for message in said] == [False] * 4 + [True]


@pytest.mark.parametrize("id", ["engel_read", "engel_scatter", "engel_fit", "engel_shares"])
def test_nothing_makes_a_check_raise_or_pass(id):
    class Awkward:
        def __getattr__(self, name):
            raise RuntimeError(name)

    for answer in None, "text", [], {}, [[1], [1, 2]], np.nan, pd.DataFrame(), print, Awkward():
        assert check(id, answer).status == "incorrect"


def test_the_solution_runs_on_copies_of_the_learners_own_results():
    table = pd.DataFrame({"a": [1.0, 2.0]})
    lab = Workspace(given("table = None"), {"table": table})
    assert lab.run("table['a'] *= 2\ntotal = table['a'].sum()")["total"] == 6
    assert table["a"].tolist() == [1, 2]


@pytest.mark.parametrize("split", ["train = held = ...", "train = held = concrete"])
def test_a_step_sends_the_learner_back_to_an_unfinished_one_that_it_uses(split):
    feedback = attempt("curing_line", f"{split}\nline_rmse = 11")
    assert feedback.cause == "earlier_step" and 'solution("curing_split")' in feedback.message


def test_a_crash_in_a_class_gives_the_line():
    code = catalogue.find("exercises", "own_exact").solution.replace("len(X)", "rows")
    feedback = attempt("own_exact", code)
    assert (feedback.cause, feedback.line) == ("crash", 3) and "np.ones(rows)" in feedback.message
