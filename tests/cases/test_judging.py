import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from course_lib.cases import Unreadable, draw, judge, read_answer
from course_lib.cases.judging import real_rmse


def failed_parts(key, **changes):
    verdict = judge(key, key.sound.answer | changes)
    return [part.name for part in verdict.parts if not part.passed]


@pytest.mark.parametrize("factor", [0.7, 1.5, 1e50])
def test_a_wrong_claim_fails_that_part_alone(factor):
    key = draw("plain", seed=0).key
    claim = factor * key.sound.answer["expected_rmse"]
    assert failed_parts(key, expected_rmse=claim) == ["claim"]
    assert judge(key, key.sound.answer | {"expected_rmse": claim}).credit == 0.7


@pytest.mark.parametrize("factor", [0.4, 3, 1000])
def test_an_interval_of_the_wrong_width_fails(factor):
    key = draw("interval", seed=0).key
    effect, margin = (
        key.sound.answer["effect"],
        key.sound.answer["high"] - key.sound.answer["effect"],
    )
    assert failed_parts(key, low=effect - factor * margin, high=effect + factor * margin) == [
        "interval"
    ]


def test_an_interval_that_excludes_the_truth_and_the_sound_estimate_fails():
    for seed in range(4):
        key = draw("interval", seed=seed).key
        width, right = 1.01 * key.width_limits[0], [key.truth[0], key.sound.answer["effect"]]
        for low in np.linspace(key.effect_limits[0] - width, key.effect_limits[1], 50):
            answer = {"effect": low + width / 2, "low": low, "high": low + width}
            if not any(low <= value <= low + width for value in right):
                interval = judge(key, answer).parts[1]
                assert not interval.passed and "contains neither" in interval.text
        centred = {"effect": right[0], "low": right[0] - width / 2, "high": right[0] + width / 2}
        assert judge(key, centred).passed


def test_no_cause_is_named_for_an_answer_unlike_the_careless_one():
    key = draw("curve", seed=0, kind="predict").key
    backwards = key.sound.answer["predictions"][::-1]
    verdict = judge(key, key.sound.answer | {"predictions": backwards})
    assert not verdict.passed and verdict.resembles is None


@pytest.mark.parametrize(
    ("skill", "field", "slip", "words"),
    [
        ("log", "predictions", np.log, "still logarithms"),
        ("plain", "expected_rmse", np.square, "mean squared error"),
        ("probability", "probabilities", lambda chances: 1 - chances, "chances of a 0"),
    ],
)
def test_a_slip_is_named_only_if_undoing_it_would_pass(skill, field, slip, words):
    key = draw(skill, seed=0).key

    def said(values):
        return " ".join(part.text for part in judge(key, key.sound.answer | {field: values}).parts)

    right = np.array(key.sound.answer[field])
    assert words in said(slip(right))
    assert words not in said(right) + said(slip(right / 4))


def test_the_real_rmse_is_what_a_right_model_leaves_in_the_table():
    case = draw("plain", seed=3)
    table = case.task.table.iloc[:, 3:].dropna()
    formula = f"{case.task.target} ~ {' + '.join(table.columns[:-1])}"
    residual_spread = np.sqrt(smf.ols(formula, table).fit().scale)
    assert real_rmse(case.key, case.key.truth) == pytest.approx(residual_spread, rel=0.08)


@pytest.mark.parametrize("skill", ["mediator", "collider"])
def test_the_true_effect_is_what_a_lottery_shows_on_average(skill):
    errors = []
    for seed in range(12):
        case = draw(skill, seed=seed)
        fit = smf.ols(f"{case.task.target} ~ {case.task.treatment}", case.task.table).fit()
        errors.append((fit.params.iloc[1] - case.key.truth[0]) / fit.bse.iloc[1])
    assert np.mean(np.abs(errors)) < 1.2


@pytest.mark.parametrize(
    ("kind", "given", "words"),
    [
        ("predict", {"predictions": [1, 2, 3]}, "takes `predictions` and `expected_rmse`"),
        ("predict", {"predictions": [1, 2], "expected_rmse": 1}, "has 2 values"),
        ("predict", {"predictions": np.ones((3, 2)), "expected_rmse": 1}, r"shape \(3, 2\)"),
        ("predict", {"predictions": [1, np.nan, 3], "expected_rmse": 1}, "1 value that is missing"),
        ("predict", {"predictions": [1, 2, 1e200], "expected_rmse": 1}, "infinite"),
        ("predict", {"predictions": list("abc"), "expected_rmse": 1}, "only numbers"),
        ("predict", {"predictions": [[1], [2, 3]], "expected_rmse": 1}, "only numbers"),
        ("predict", {"predictions": print, "expected_rmse": 1}, "only numbers"),
        ("predict", {"predictions": ..., "expected_rmse": 1}, "still `...`"),
        ("predict", {"predictions": [1, 2, 3], "expected_rmse": -2}, "change its sign"),
        ("predict", {"predictions": [1, 2, 3], "expected_rmse": [1, 2]}, "one number"),
        ("classify", {"probabilities": pd.Series([0.1, 0.2, 0.3], [2, 0, 1])}, "out of order"),
        ("classify", {"probabilities": [True, False, True]}, "labels"),
        ("classify", {"probabilities": [10, 20, 30]}, "between 0 and 1"),
        ("classify", {"probabilities": np.full((3, 2), 0.5)}, "two columns"),
        ("explain", {"effect": 1, "low": 2, "high": 0}, "must be below"),
        ("explain", {"effect": 5, "low": 0, "high": 2}, "inside its interval"),
    ],
)
def test_an_unreadable_answer_is_explained(kind, given, words):
    with pytest.raises(Unreadable, match=words):
        read_answer(kind, 3, given)
