"""Each finding appears on a file that was made to deserve it, and the project runs to its end."""

import numpy as np
import pandas as pd
import pytest

from course_lib.project import findings
from tests.project.notebook import flats

rng = np.random.default_rng(1)
T = flats()
NOISE = rng.normal(size=120)
WIDE = pd.DataFrame(rng.normal(size=(24, 30)).round(2)).add_prefix("x")
WIDE["y"] = WIDE["x0"] + rng.normal(size=24).round(2)


def with_features(**columns):
    return T.assign(**columns)[["area", "age", *columns, "rent_usd"]]


def with_target(values):
    return T.assign(rent_usd=values)


CASES = {
    "noise": (with_target(NOISE), "choose", "no better than the baseline"),
    "few rows": (flats(20), "predict", "5 test rows, which can support no level above 83%"),
    "constant": (with_features(one=1), "check", "Left out 'one': constant"),
    "copy": (with_features(sqft=T.area * 10.764), "check", "'sqft': in the training rows it repe"),
    "sum": (with_features(both=T.area + T.age), "check", "is a weighted sum of others"),
    "collinear": (with_features(near=T.area + 3 * NOISE), "check", "collinear, with a VIF"),
    "rare": (with_features(town=["a"] * 117 + ["b", "c", "d"]), "check", "Rarely seen: 'town="),
    "wide": (WIDE, "compare", "The linear model cannot be fitted"),
    "leak": (with_features(tax=(T.rent_usd * 0.2).round()), "check", "follows 'tax' almost"),
    "curved leak": (with_features(e=np.exp(T.rent_usd / 100)), "check", "follows 'e' almost"),
    "parts": (
        with_features(heat=300 * NOISE, rest=T.rent_usd - 300 * NOISE),
        "check",
        "from 'heat' and 'rest' together",
    ),
    "product": (with_features(rate=T.rent_usd / T.area), "check", "'area' and 'rate' together"),
    "exact": (with_target(T.area + T.age), "diagnose", "The predictions are exact"),
    "names": (with_features(who=[f"p{i}x" for i in range(120)]), "prepare", "Passed over 'who'"),
    "id": (with_features(flat_id=rng.permutation(120)), "prepare", "a label for the row"),
    "gaps": (with_features(lift=np.where(NOISE > 0, NOISE, np.nan)), "prepare", "Missing values"),
    "two values": (with_target(np.where(T.area > 70, "yes", "no")), "prepare", "classification"),
    "twins": (pd.concat([T, T[:30]]), "read", "30 of 150"),
    "dates": (with_features(day=pd.date_range("2020", periods=120)), "read", "IN_TIME_ORDER"),
    "newest first": (
        with_features(year=range(2020, 1900, -1)),
        "read",
        "oldest row first, and set",
    ),
    "typing slip": (with_target(T.rent_usd + 900 * (T.index == 8)), "diagnose", "table.loc[8]"),
    "one switch": (T.assign(age=T.age > 30)[["age", "rent_usd"]], "compare", "ridge ..... done"),
}


@pytest.mark.parametrize("case", CASES)
def test_finding(notebook, case):
    table, step, words = CASES[case]
    text = notebook.use(table).run().text
    assert words in text[step]
    assert "The prediction is" in text["summary"]
    assert not any(word in "".join(text.values()) for word in ("Stopped", "Skipped", " nan"))


@pytest.mark.parametrize("table", [flats(20), WIDE, CASES["rare"][0]])
def test_the_hardest_tables_also_run_in_time_order(notebook, table):
    assert "The prediction is" in notebook.use(table, IN_TIME_ORDER=True).run().text["predict"]


def test_extrapolation_by_one_value_and_by_a_combination(notebook):
    notebook.use(with_features(near=T.area + 3 * NOISE)).run()

    def says(area, near):
        notebook.variables["NEW_ROW"] = {"area": area, "age": 30, "near": near}
        return notebook.run("predict").text["predict"]

    assert "extrapolation" not in says(70, 71)
    assert "extrapolation: 'area' is 400" in says(400, 71)
    assert "their combination" in says(40, 110)


def test_effects_are_the_weights_in_units(notebook):
    town = np.where(NOISE > 0.5, "Hull", "York")
    table = with_features(town=town).assign(rent_usd=T.rent_usd - 100 * (town == "Hull"))
    notebook.use(table).run()
    weight = notebook["model"].coef_[2]
    sentence = f"With 'town=Hull' instead of 'York', the prediction is {-weight:.3g} dollars lower."
    assert sentence in notebook.text["fit"]


def said_of(residuals, ordered=False):
    predictions = np.random.default_rng(0).permutation(len(residuals)) / len(residuals)
    values = pd.Series(residuals)
    return " ".join(f.text for f in findings.on_residuals(predictions, values, "kg", ordered))


def test_residual_patterns_are_named():
    x = np.random.default_rng(0).permutation(120) / 120
    assert "too low at the ends" in said_of(NOISE + 12 * (x - 0.5) ** 2)
    assert "too high at the ends" in said_of(NOISE - 12 * (x - 0.5) ** 2)
    assert "Neighbouring rows" in said_of(NOISE.cumsum())
    assert "later rows are too low" in said_of(NOISE + 2, ordered=True)


@pytest.mark.parametrize("side", ["high", "low"])
def test_a_fan_is_nearly_always_named(side):
    x = np.random.default_rng(0).permutation(120) / 120
    draws = np.random.default_rng(0).normal(size=(100, 120)) * (
        0.2 + x if side == "high" else 1.2 - x
    )
    assert sum(f"too narrow for {side}" in said_of(noise) for noise in draws) >= 90


@pytest.mark.parametrize("n", [15, 100, 2000])
def test_pure_noise_seldom_raises_an_alarm(n):
    draws = np.random.default_rng(n).normal(size=(100, n))
    assert sum("no clear bend" in said_of(noise) for noise in draws) >= 95
