"""Exercises for lesson 11, your own data. None depends on the learner's file."""

import numpy as np

from course_lib.practice.authoring import Choose, Scalar, Vector, function, noisy_line, repair

known_in_time = Choose(
    "Known in time",
    """A bakery wants to predict each evening how many loaves it will sell the next day. Its file
    has a row for each past day. Which of these columns can be a feature?""",
    right=(
        "The loaves sold on the same weekday a week before",
        "It is made from the target's column, but from a day that is already over.",
    ),
    wrong=[
        (
            "The loaves left on the shelves at closing time",
            "That is counted after the selling is done. When does the baker need the prediction?",
        ),
        (
            "The rainfall that was measured during the opening hours",
            "Rain may well matter, but the evening before, the baker has only a forecast of it.",
        ),
        (
            "The day's takings at the till",
            "The takings come from the sales, so they give the target away, and arrive too late.",
        ),
    ],
    hints=[
        "Do not ask which column predicts best. Ask when each one gets its value.",
        "Stand in the bakery on Monday evening. Which cell of Tuesday's row can you fill in?",
    ],
    why="""Only last week's sales are known the evening before. The other three would improve every
    score, the test score included, and then be blank on the day the model is first used.""",
)


def _rmse(errors: Vector) -> Scalar:
    return np.sqrt(np.mean(errors**2))


@repair(
    "A fair baseline",
    """`baseline_gain(y_train, y_test, predictions)` should return the share of the baseline's test
    RMSE that a model removes: 0.25 if the model's RMSE is 3 and the baseline's is 4, and a negative
    number if the model is worse. `predictions` are the model's, for the test rows. The function has
    two faults. Repair them.""",
    example=([2, 4, 6], [8, 0], [5, 3]),
    inputs=[
        ([1, 2, 6], [5, 9], [6, 7]),
        ([10, 14, 11, 21], [12, 17, 15], [20, 9, 16]),  # worse than the baseline
        ([3.5, 1, 2, 8, 4], [9, 12, 10, 15], [8, 10.5, 11, 12]),  # a drift, as in time order
        (noisy_line(12)[1], *noisy_line(7, seed=1)),
    ],
    hints=[
        "The baseline is a model too. Which rows may a model learn from?",
        "Try the last line on RMSEs of 3 and 4. Does it give the share removed or the share left?",
        "Take the mean of `y_train`, and subtract the ratio of the two RMSEs from 1.",
    ],
    why="""The mean of the test rows is not known when the predictions are made, so a baseline that
    uses it has seen the answers. The difference is largest in time order, where the level drifts.
    The ratio of the RMSEs is the share of the error that is left, and the rest was removed.""",
)
def repair_baseline_gain(y_train: Vector, y_test: Vector, predictions: Vector) -> Scalar:
    """The share of the baseline's test RMSE that the model removes."""
    guess = np.mean(y_train)
    baseline_rmse = np.sqrt(np.mean((y_test - guess) ** 2))
    model_rmse = np.sqrt(np.mean((y_test - predictions) ** 2))
    return 1 - model_rmse / baseline_rmse


@repair_baseline_gain.broken
def _(y_train: Vector, y_test: Vector, predictions: Vector) -> Scalar:
    guess = np.mean(y_test)
    baseline_rmse = np.sqrt(np.mean((y_test - guess) ** 2))
    model_rmse = np.sqrt(np.mean((y_test - predictions) ** 2))
    return model_rmse / baseline_rmse


repair_baseline_gain.alternative(
    lambda a, y, p: (_rmse(y - sum(a) / len(a)) - _rmse(y - p)) / _rmse(y - sum(a) / len(a))
)
repair_baseline_gain.mistake(
    "still_baseline_from_test",
    lambda a, y, p: repair_baseline_gain(y, y, p),
    "The share is now right, but the baseline still learns its guess from the test rows.",
)
repair_baseline_gain.mistake(
    "still_share_left",
    lambda a, y, p: 1 - repair_baseline_gain(a, y, p),
    "The baseline is now fair, but you return the share of its RMSE that is left, not removed.",
)
repair_baseline_gain.mistake(
    "baseline_from_all",
    lambda a, y, p: repair_baseline_gain(np.concatenate([a, y]), y, p),
    "Your baseline averages all the rows, so the test rows still have a say in its guess.",
)
repair_baseline_gain.mistake(
    "baseline_scored_on_train",
    lambda a, y, p: 1 - _rmse(y - p) / np.std(a),
    "You score the baseline on the training rows. Both RMSEs must come from the same test rows.",
)
repair_baseline_gain.mistake(
    "difference_not_share",
    lambda a, y, p: _rmse(y - np.mean(a)) - _rmse(y - p),
    "That is the difference in the target's units. What share of the baseline's RMSE is it?",
)
repair_baseline_gain.mistake(
    "divided_by_model",
    lambda a, y, p: _rmse(y - np.mean(a)) / _rmse(y - p) - 1,
    "You divide by the model's RMSE. The gain is a share of the baseline's.",
)
repair_baseline_gain.mistake(
    "ratio_inverted",
    lambda a, y, p: _rmse(y - np.mean(a)) / _rmse(y - p),
    "You have turned the ratio upside down. Equal RMSEs should give a gain of 0, and yours give 1.",
)
repair_baseline_gain.mistake(
    "ratio_of_mses",
    lambda a, y, p: 1 - (_rmse(y - p) / _rmse(y - np.mean(a))) ** 2,
    "You compare the MSEs, as $R^2$ does. This gain compares their roots.",
)


def _kth(values: Vector, k: float) -> Scalar:
    return np.sort(values)[min(int(k), len(values)) - 1]


def _rank(errors: Vector, level: float) -> int:
    return int(np.ceil(level * (len(errors) + 1)))


@function(
    "A margin from held-out errors",
    """Write `held_out_margin(errors, level)`. It returns the smallest margin that reaches at least
    that level, by the rule above. The errors come with their signs and in no order, and there are
    enough of them. `np.sort` returns a sorted copy of an array, `np.ceil` rounds up, and `int`
    makes a number fit to be a position.""",
    example=([3, -8, 1, -2, 5, 13, -4], 0.75),
    inputs=[
        ([4, -9, 1, -6], 0.5),  # k is 2.5, and must go up
        ([-7, 2, 11, -3, 5, -1, 20], 0.625),  # k is exactly 5
        ([0.4, -2.5, 1.1, -0.2, 3.8, -1.7, 0.9, -6.3, 2.9, 5.2], 0.75),  # k is 8.25
        ([-5, -12, 3, -8, -1.5, -7], 0.4),  # mostly below the prediction
        (np.random.default_rng(11).normal(1, 4, 40).round(2), 0.9),
    ],
    hints=[
        "Solve the formula for $k$. If that is not a whole number, which way keeps the level?",
        "Remove the signs before you sort, and remember that Python counts positions from 0.",
        "`k = int(np.ceil(level * (len(errors) + 1)))`. You want position `k - 1` of the sizes.",
    ],
    why="""The new error makes $m + 1$ in all, so $k$ is the level times $m + 1$. Rounding it down
    would fall short of the level. Only an error's size matters, because the margin is laid off on
    both sides of the prediction.""",
)
def held_out_margin(errors: Vector, level: float) -> Scalar:
    """The margin that catches a new row with at least this probability."""
    sizes = np.sort(np.abs(errors))
    k = int(np.ceil(level * (len(errors) + 1)))
    return sizes[k - 1]


held_out_margin.alternative(
    lambda errors, level: next(
        size
        for k, size in enumerate(sorted(map(abs, errors)), start=1)
        if k / (len(errors) + 1) >= level
    )
)
held_out_margin.mistake(
    "signs_kept",
    lambda e, level: _kth(e, _rank(e, level)),
    "The errors keep their signs, so a large miss below the prediction counts as a small one.",
)
held_out_margin.mistake(
    "abs_after_sort",
    lambda e, level: abs(_kth(e, _rank(e, level))),
    "You sort first and remove the sign afterwards. The errors must be in order of size.",
)
held_out_margin.mistake(
    "not_sorted",
    lambda e, level: abs(e[_rank(e, level) - 1]),
    "You take the $k$-th error as they come. Put them in order of size first.",
)
held_out_margin.mistake(
    "position_too_far",
    lambda e, level: _kth(abs(e), _rank(e, level) + 1),
    "You are one place too far along. At which position does Python keep the $k$-th value?",
)
held_out_margin.mistake(
    "new_row_not_counted",
    lambda e, level: _kth(abs(e), np.ceil(level * len(e))),
    "You multiply the level by $m$. The new row's error takes a place in the order too.",
)
held_out_margin.mistake(
    "rounded_down",
    lambda e, level: _kth(abs(e), level * (len(e) + 1)),
    "You round $k$ down, so the interval falls short of the level that was asked for.",
)
held_out_margin.mistake(
    "rounded_to_nearest",
    lambda e, level: _kth(abs(e), round(level * (len(e) + 1))),
    "You round $k$ to the nearest whole number, which sometimes falls short of the level.",
)
held_out_margin.mistake(
    "whole_k_raised",
    lambda e, level: _kth(abs(e), level * (len(e) + 1) + 1),
    "When $k$ is already a whole number, you still go up by one. That margin is not the smallest.",
)
held_out_margin.mistake(
    "plain_percentile",
    lambda e, level: np.quantile(abs(e), level),
    "That is the usual percentile, which blends two errors and leaves no place for the new row.",
)
held_out_margin.mistake(
    "counted_from_largest",
    lambda e, level: -_kth(-abs(e), _rank(e, level)),
    "You count from the largest error. The $k$-th smallest is wanted.",
)
held_out_margin.mistake(
    "k_returned", _rank, "That is $k$. Which error has that place in the order?"
)
