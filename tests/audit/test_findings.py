"""Each finding, on a small table in which its fault and its numbers are known."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import brier_score_loss, root_mean_squared_error
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from benchmarks import audit as benchmark
from course_lib import audit
from course_lib.common.wording import rough


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def houses(rng):
    table = pd.DataFrame({"area": rng.uniform(40, 140, 400), "age": rng.uniform(0, 60, 400)})
    return table.assign(price=200 + 2 * table.area - 2 * table.age + rng.normal(0, 20, 400)).round(
        1
    )


def audited(table, features=("area", "age"), model=None, shuffle=True, **options):
    train, test = train_test_split(table, shuffle=shuffle, random_state=0)
    model = (model or LinearRegression()).fit(train[list(features)], train["price"])
    return audit(model, train, test, target="price", **options)


def kinds(findings):
    return [finding.kind for finding in findings]


def text(result, kind):
    (found,) = [finding.text for finding in result.findings if finding.kind == kind]
    return found


def test_a_sound_model_gets_only_its_score(houses):
    train, test = houses[:300], houses[300:]
    model = LinearRegression().fit(train[["area", "age"]], train.price)
    result = audit(model, train, test, target="price")
    error = root_mean_squared_error(test.price, model.predict(test[["area", "age"]]))
    constant = root_mean_squared_error(test.price, [train.price.mean()] * 100)
    assert kinds(result.findings) == ["score"]
    assert f"is {rough(error)}, against {rough(constant)}" in text(result, "score")


def test_the_score_of_a_classifier_is_the_brier_score(houses, rng):
    houses["price"] = np.where(houses.price + rng.normal(0, 40, 400) > 370, "dear", "fair")
    train, test = houses[:300], houses[300:]
    model = LogisticRegression().fit(train[["area", "age"]], train.price)
    chances = model.predict_proba(test[["area", "age"]])[:, 0]
    result = audit(model, train, test, "price")
    assert f"is {rough(brier_score_loss(test.price == 'dear', chances))}," in text(result, "score")
    assert not result.warnings


@pytest.mark.parametrize("row", [1, 2])  # one is for testing, and the other for training
@pytest.mark.parametrize("columns", [["price"], ["area"], ["price", "area"]])
def test_one_wild_row_is_named_and_sets_off_nothing_else(houses, row, columns):
    houses.loc[row, columns] = 500_000_000
    result = audited(houses)
    assert kinds(result.warnings) == ["extreme_value"]
    assert set(kinds(result.notes)) <= {"score", "not_checked"}
    assert "500,000,000 in t" in result.warnings[0].text
    assert f" row {row}." in result.warnings[0].text


@pytest.mark.filterwarnings("ignore:overflow")
def test_a_wild_row_may_have_an_infinite_prediction(houses):
    houses.loc[399, "area"] = 1e9
    on_logs = TransformedTargetRegressor(func=np.log, inverse_func=np.exp)
    result = audited(houses, model=on_logs, shuffle=False)
    assert kinds(result.warnings) == ["extreme_value"]
    assert "no usable number for test row 399" in text(result, "score")


@pytest.mark.parametrize("convert", [lambda days: days, lambda days: days.astype(str)])
def test_a_stray_date_is_named(houses, convert):
    days = pd.Series(pd.date_range("2021-01-01", periods=400))
    days[390] = pd.Timestamp("1905-07-13")
    result = audited(houses.assign(day=convert(days)), shuffle=False, time="day")
    assert kinds(result.warnings) == ["extreme_value"]
    assert "1905-07-13 in test row 390" in result.warnings[0].text


@pytest.mark.parametrize(("column", "code"), [("price", -200), ("age", -1), ("area", 9999)])
def test_a_code_for_missing_is_counted(houses, column, code):
    houses.loc[::10, column] = code
    result = audited(houses)
    assert kinds(result.warnings) == ["missing_code"]
    assert f"{abs(code)} in 40 rows" in result.warnings[0].text


def test_long_tails_rare_flags_and_common_zeros_are_not_suspect(houses, rng):
    houses["plot"] = rng.lognormal(5, 1, 400)
    houses["listed"] = (np.arange(400) < 2).astype(int)
    houses["pool"] = np.where(np.arange(400) < 8, rng.uniform(480, 740, 400), 0)
    houses["frost"] = rng.integers(-1, 9, 400)
    assert not audited(houses, houses.columns.drop("price")).warnings


def test_copies_are_counted(houses):
    table = pd.concat([houses, houses[:100]], ignore_index=True)
    train, test = train_test_split(table, random_state=0)
    seen = len(test.merge(train.drop_duplicates()))
    result = audited(table)
    assert text(result, "copies").startswith("100 of the 500 rows")
    assert text(result, "seen_in_training").startswith(f"{seen} of the 125 test rows")


def test_rows_that_differ_in_an_unused_column_are_not_copies(houses):
    assert not audited(pd.concat([houses, houses]).assign(visit=np.arange(800) / 7)).warnings


def test_coarse_values_match_by_chance_but_a_test_on_the_training_rows_is_found(rng):
    table = pd.DataFrame(rng.integers(1, 5, (600, 2)), columns=["area", "age"])
    table["price"] = table.area + table.age + rng.integers(0, 4, 600)
    assert not audited(table).warnings
    model = LinearRegression().fit(table[["area", "age"]], table.price)
    assert "seen_in_training" in kinds(audit(model, table, table[:100], "price").warnings)


def test_a_leak_is_named_only_if_the_model_uses_it(houses, rng):
    houses["tax"] = houses.price / 10 + rng.normal(0, 0.3, 400)
    features = ["area", "age", "tax"]
    assert [one.columns for one in audited(houses, features).warnings] == [("tax",)]
    dropping = make_column_transformer(("passthrough", ["area", "age"]))
    assert not audited(houses, features, make_pipeline(dropping, LinearRegression())).warnings
    assert "uses the target" in text(audited(houses, ["area", "price"]), "leak")


def test_parts_that_add_or_multiply_to_the_target_are_a_leak(houses):
    houses["age"] += 40
    assert "sum of 'area' and 'age'" in text(audited(houses.eval("price = area + age")), "leak")
    assert "product" in text(audited(houses.eval("price = area * age")), "leak")


@pytest.mark.parametrize("names", [np.arange(30), np.array([f"S{n}" for n in range(30)])])
def test_groups_on_both_sides_are_named(houses, rng, names):
    shop = np.sort(rng.integers(30, size=400))
    table = houses.assign(shop=names[shop], price=houses.price + rng.normal(0, 60, 30)[shop])
    assert [one.columns for one in audited(table).warnings] == [("shop",)]
    assert "groups" not in kinds(audited(table, shuffle=False).findings)
    assert "In 100% of the test rows" in text(audited(table, group="shop"), "groups")


def test_a_trend_needs_a_split_in_time(houses):
    houses["day"] = pd.date_range("2021-01-01", periods=400)
    assert not audited(houses).warnings
    assert kinds(audited(houses, time="day").warnings) == ["order"]
    houses["price"] += np.arange(400) / 2
    assert "order" in kinds(audited(houses).warnings)
    in_order = kinds(audited(houses, shuffle=False).warnings)
    assert "order" not in in_order and "bias" in in_order


def test_rows_sorted_by_the_target_are_a_fault_only_if_they_are_not_shuffled(houses):
    table = houses.sort_values("price", ignore_index=True)
    result = audited(table)
    assert not result.warnings and "sorted" in kinds(result.notes)
    assert "its highest values" in text(audited(table, shuffle=False), "sorted")


def test_the_picture_of_many_rows_holds_the_worst_miss(rng):
    table = pd.DataFrame({"area": rng.uniform(0, 10, 8000)})
    table["price"] = 100 + 5 * table.area + rng.normal(0, 2, 8000)
    table.loc[1001, "price"] += 5000
    picture = audited(table, ["area"]).picture
    whole, closer = picture.figure().axes
    assert whole.get_ylim()[1] > 4990 and closer.get_ylim()[1] < 30
    assert "row 1001" in picture.alt


@pytest.mark.slow
def test_a_sample_of_the_benchmark():
    for kind, skill, change in benchmark.FAULTS:
        assert kind in kinds(benchmark.trial(skill, change, seed=0).findings), (skill, change)
    alarms = [one for one in benchmark.SOUND if benchmark.trial(one, benchmark.repair, 0).warnings]
    assert len(alarms) <= 1
