"""Exercises for lesson 08, diagnostics and uncertainty."""

from itertools import combinations
from typing import Any

import numpy as np

from course_lib.practice.authoring import (
    ByHand,
    Choose,
    Scalar,
    Vector,
    function,
    noisy_line,
    repair,
)


@function(
    "The standard error of a slope",
    """Write `slope_error(x, residuals)`. It is given the feature and the residuals of a
    least-squares line, and returns the standard error of that line's slope.""",
    example=([1, 2, 4, 3, 5], [-0.2, 1, -0.6, -0.8, 0.6]),
    inputs=[
        ([1, 3, 5], [1.5, -3, 1.5]),
        ([2, 3, 7, 8], [0.4, -0.6, 0.6, -0.4]),
        ([110, 115, 120, 125, 130, 135], [2.5, -3, -1, 1, 0.5, 0]),
        ([-4, -1, 0, 2, 3, 9, 12], [0.02, -0.05, 0.01, 0.03, -0.01, 0.01, -0.01]),
    ],
    hints=[
        "There are two parts: the size of the noise on top, and the spread of x underneath.",
        "For the noise, divide the sum of the squared residuals by `len(x) - 2`. Take the root.",
        "Divide that by `np.sqrt(np.sum((x - x.mean()) ** 2))`.",
    ],
    why="""The top is in the target's units and the bottom in the feature's, so the result has the
    units of a slope. The bottom is a sum and not a mean: that is how more rows make it smaller.""",
)
def slope_error(x: Vector, residuals: Vector) -> Scalar:
    """How much the slope would vary from one sample to another."""
    s = np.sqrt(np.sum(residuals**2) / (len(x) - 2))
    return s / np.sqrt(np.sum((x - x.mean()) ** 2))


def _reach(x: Vector) -> Scalar:
    """The bottom of the fraction."""
    return np.linalg.norm(x - x.mean())


slope_error.alternative(lambda x, e: (e @ e / (len(x) - 2) / len(x) / np.var(x)) ** 0.5)
slope_error.mistake(
    "divided_by_n",
    lambda x, e: np.sqrt(np.mean(e**2)) / _reach(x),
    "Your noise divides by n, as the RMSE does. How many rows has the line used up?",
)
slope_error.mistake(
    "n_minus_one",
    lambda x, e: np.sqrt(e @ e / (len(x) - 1)) / _reach(x),
    "Your noise divides by n − 1. A line has two weights, and each uses up a row.",
)
slope_error.mistake(
    "rss_not_divided",
    lambda x, e: np.linalg.norm(e) / _reach(x),
    "Your noise is the root of the whole RSS. Share the RSS among the spare rows first.",
)
slope_error.mistake(
    "divided_after_root",
    lambda x, e: np.linalg.norm(e) / (len(x) - 2) / _reach(x),
    "You divide by n − 2 after taking the root. That division belongs under the root.",
)
slope_error.mistake(
    "variance_returned",
    lambda x, e: slope_error(x, e) ** 2,
    "This is the variance of the slope. A standard error is a standard deviation.",
)
slope_error.mistake(
    "top_not_rooted",
    lambda x, e: slope_error(x, e) ** 2 * _reach(x),
    "The top of your fraction is $s^2$. It needs its root, to be in the target's units.",
)
slope_error.mistake(
    "bottom_not_rooted",
    lambda x, e: slope_error(x, e) / _reach(x),
    "The top is right, but the bottom of the fraction has lost its root.",
)
slope_error.mistake(
    "root_twice",
    lambda x, e: np.sqrt(slope_error(x, e)),
    "The root is taken twice. If top and bottom each have one, the whole needs none.",
)
slope_error.mistake(
    "noise_returned",
    lambda x, e: slope_error(x, e) * _reach(x),
    "This is $s$, the size of the noise, and it is right. Now bring in the spread of x.",
)
slope_error.mistake(
    "divided_by_std",
    lambda x, e: slope_error(x, e) * np.sqrt(len(x)),
    "You divide by the standard deviation of x, so more rows would not help. The bottom is a sum.",
)
slope_error.mistake(
    "x_not_centred",
    lambda x, e: slope_error(x, e) * _reach(x) / np.linalg.norm(x),
    "The bottom squares x as it is. What counts is how far each x lies from the mean.",
)
slope_error.mistake(
    "divided_by_root_n",
    lambda x, e: slope_error(x, e) * _reach(x) / np.sqrt(len(x)),
    r"You divide by $\sqrt{n}$, which suits a mean. A slope depends on how widely x is spread.",
)
slope_error.mistake(
    "times_spread",
    lambda x, e: slope_error(x, e) * _reach(x) ** 2,
    "You multiply by the spread of x. Should a wider spread make the slope more or less certain?",
)
slope_error.mistake(
    "absolute_residuals",
    lambda x, e: np.sqrt(np.sum(np.abs(e)) / (len(x) - 2)) / _reach(x),
    "Your noise uses the absolute residuals. It is built from their squares.",
)
slope_error.mistake(
    "divisor_not_bracketed",
    lambda x, r: np.sqrt((r @ r / len(x) - 2) / (len(x) * x.var())),
    "Python divides before it subtracts. Put brackets round n − 2.",
)
slope_error.mistake(
    "square_after_sum",
    lambda x, r: 0,
    "You always get 0. Do you add the residuals before squaring? They add up to zero.",
)


interval_by_hand = ByHand(
    "A confidence interval by hand",
    """A line fitted to 25 rows has slope 3.2, with a standard error of 0.6. For 25 rows the 95%
    multiplier is 2.07. What is the 95% confidence interval for the slope?""",
    answer=(3.2 - 2.07 * 0.6, 3.2 + 2.07 * 0.6),
    names=("low", "high"),
    decimals=2,
    hints=[
        "The interval has the estimate in its middle. How far does it reach to each side?",
        r"It reaches $2.07 \times 0.6$ below 3.2, and as far above.",
    ],
    why="""The interval reaches 2.07 standard errors to each side, which gives {answer}. The number
    of rows is not needed again: it is already inside the standard error and the multiplier.""",
)


def _around(reach: float) -> tuple[float, float]:
    return 3.2 - reach, 3.2 + reach


interval_by_hand.mistake(
    "no_multiplier", _around(0.6), "That is one standard error each way. Use the multiplier."
)
interval_by_hand.mistake(
    "no_standard_error", _around(2.07), "The multiplier counts standard errors, so multiply by one."
)
interval_by_hand.mistake(
    "multiplier_of_two", _around(2 * 0.6), "You used 2. With few rows the multiplier is larger."
)
interval_by_hand.mistake(
    "normal_multiplier", _around(1.96 * 0.6), "1.96 is for very many rows. Use the one given."
)
interval_by_hand.mistake(
    "divided_by_root_n",
    _around(2.07 * 0.6 / 25**0.5),
    r"You divide by $\sqrt{n}$, but a standard error has already allowed for the number of rows.",
)
interval_by_hand.mistake(
    "margin_halved", _around(2.07 * 0.3), "The full reach goes on each side. Do not halve it."
)
interval_by_hand.mistake(
    "error_squared", _around(2.07 * 0.6**2), "The standard error is not squared here."
)


read_summary = Choose(
    "Read a summary",
    """A shop fits its weekly sales, in dollars, to the number of posters that it put up. The
    residual plots look healthy, and one row of the summary reads:

    | | coef | std_err | p_value | ci_low | ci_high |
    |---|---|---|---|---|---|
    | posters | 40 | 40 | 0.32 | −40 | 120 |

    A poster costs 10 dollars. Which reading is right?""",
    right=(
        "Posters may do nothing, or may pay very well",
        "The interval holds zero, and it also holds gains of many times a poster's cost.",
    ),
    wrong=[
        (
            "Posters have been shown to make no difference to sales",
            "Zero is in the interval, but so is 100. Failing to show a link does not disprove it.",
        ),
        (
            "There is a 32% chance that the true weight is zero",
            "A p-value supposes that the weight is zero. It cannot give the chance of that.",
        ),
        (
            "Each poster brings in 40 dollars, so posters pay",
            "That is the estimate, but its standard error is as large. Look at the interval.",
        ),
        (
            "In 95% of weeks, a poster adds −40 to 120 dollars",
            "The interval is about one number, the true weight. It does not describe single weeks.",
        ),
    ],
    hints=[
        "Leave the p-value aside, and read the two ends of the interval.",
        "What would the shop do if the true weight were 0? And if it were 100?",
    ],
    why="""The data are compatible with posters that do nothing, and with posters that pay many
    times over. A large p-value means "not shown", and the interval says how much is still open. The
    shop needs more weeks, ideally with the number of posters chosen at random.""",
)


@function(
    "Coverage",
    """Write `coverage(actual, low, high)`. The three arrays give each row's actual value and its
    interval. Return the share of rows, from 0 to 1, whose interval holds the value. A value exactly
    on an end counts as inside. For arrays, `(a < b) & (b < c)` is True where both parts are.""",
    example=([5, 9, 2, 7], [4, 3, 1, 6], [6, 8, 3, 9]),
    inputs=[
        ([3, 8, 5], [1, 2, 4], [4, 6, 9]),
        ([2, 7, 4, 9, 1], [2, 5, 5, 3, 0], [6, 8, 8, 7, 3]),  # on a low end; one miss each way
        ([-3, 6, 10, 4, 0, 8, 2], [-5, 1, 7, 5, 1, 6, 3], [-1, 6, 10, 9, 4, 9, 5]),  # on high ends
        ([1, 2, 3, 4], [0, 1, 2, 3], [2, 3, 4, 5]),
    ],
    hints=[
        "A row is covered when two comparisons are both true.",
        "Compare `actual` with `low`, and then with `high`. Each comparison needs brackets.",
        "Make the mask `(low <= actual) & (actual <= high)`. Its mean is its share of True.",
    ],
    why="""True counts as 1 and False as 0, so the mean of the mask is the share of rows covered.
    Python's `low <= actual <= high` works for single numbers, but not for arrays.""",
)
def coverage(actual: Vector, low: Vector, high: Vector) -> Scalar:
    """The share of the intervals that hold their actual value."""
    inside = (low <= actual) & (actual <= high)
    return np.mean(inside)


coverage.alternative(
    lambda y, low, high: sum(a <= v <= b for v, a, b in zip(y, low, high, strict=True)) / len(y)
)
coverage.mistake(
    "count_not_share",
    lambda y, low, high: coverage(y, low, high) * len(y),
    "That is the number of rows covered. What turns a count into a share?",
)
coverage.mistake(
    "percentage",
    lambda y, low, high: 100 * coverage(y, low, high),
    "That is a percentage. Return a share, from 0 to 1.",
)
coverage.mistake(
    "share_missed",
    lambda y, low, high: 1 - coverage(y, low, high),
    "That is the share of the intervals that miss. Coverage counts those that catch.",
)
coverage.mistake(
    "both_ends_excluded",
    lambda y, low, high: np.mean((low < y) & (y < high)),
    "A value exactly on either end is left out. It should count as inside.",
)
coverage.mistake(
    "high_end_excluded",
    lambda y, low, high: np.mean((low <= y) & (y < high)),
    "A value exactly on the high end is left out. Both ends count as inside.",
)
coverage.mistake(
    "low_end_excluded",
    lambda y, low, high: np.mean((low < y) & (y <= high)),
    "A value exactly on the low end is left out. Both ends count as inside.",
)
coverage.mistake(
    "low_end_only",
    lambda y, low, high: np.mean(low <= y),
    "Only the low end is checked, so a value above its interval counts as covered.",
)
coverage.mistake(
    "high_end_only",
    lambda y, low, high: np.mean(y <= high),
    "Only the high end is checked, so a value below its interval counts as covered.",
)
coverage.mistake(
    "or_not_and",
    lambda y, low, high: np.mean((low <= y) | (y <= high)),
    "Every row counts as covered. Do you accept either comparison, when both must hold?",
)
coverage.mistake(
    "mask_returned",
    lambda y, low, high: (low <= y) & (y <= high),
    "That is the mask, with a True or False for each row, and it is right. Now make it one number.",
)


undo_the_log = ByHand(
    "Back from logarithms",
    """A model of log rent predicts 7.0 for a flat, with a prediction interval from 6.6 to 7.4. It
    was fitted with `np.log` to rents in dollars. What are the interval's ends as rents? You may
    use NumPy in your answer.""",
    answer=np.exp([6.6, 7.4]),
    names=("low", "high"),
    decimals=0,
    unit="dollars",
    hints=[
        "Which function undoes `np.log`?",
        "Apply `np.exp` to each end of the interval by itself.",
    ],
    why="""A logarithm keeps values in order, so a rent is inside {answer} exactly when its log is
    inside (6.6, 7.4). The prediction is not in the middle: each end differs from it by
    the same factor, not by the same number of dollars.""",
)
undo_the_log.mistake("log_not_undone", (6.6, 7.4), "Those are still logarithms, not dollars.")
undo_the_log.mistake(
    "log_taken_again", np.log([6.6, 7.4]), "You took the log again. Which function undoes it?"
)
undo_the_log.mistake(
    "base_ten",
    (10**6.6, 10**7.4),
    "You raised 10 to these powers, but `np.log` is the natural logarithm.",
)
undo_the_log.mistake(
    "margin_converted_alone",
    (np.exp(7) - np.exp(0.4), np.exp(7) + np.exp(0.4)),
    "You converted the reach of 0.4 by itself, and added it. Adding to a log multiplies the rent.",
)
undo_the_log.mistake(
    "small_change_rule",
    (np.exp(7) * 0.6, np.exp(7) * 1.4),
    "You went 40% each way. That shortcut is for small changes in a log; convert each end.",
)


def slope_of(x: Vector, y: Vector) -> float:
    """The slope of the least-squares line."""
    return np.polyfit(x, y, 1)[0]


def _resampled(n: int, count: int) -> tuple[Vector, Vector, Any]:
    """Rows, and `count` draws from them, none of which has a single x."""
    draws = np.random.default_rng(n).integers(n, size=(count, n))
    return *noisy_line(n, seed=n), draws


@repair(
    "Repair the bootstrap",
    """Each row of `draws` lists the row numbers of one resample, such as `[0, 0, 2, 4, 4]`. This
    function should return the bootstrap standard error of the slope, using NumPy's default `std`.
    It has two faults. (`np.unique` returns the different values in an array.)""",
    inputs=[_resampled(5, 3), _resampled(8, 6), _resampled(15, 20)],
    given=[slope_of],
    hints=[
        "How many rows should a resample have? And what kind of number is a standard error?",
        "A row that is drawn twice must count twice. The result should be in the slope's units.",
        "Remove the line with `np.unique`, and take the standard deviation of the slopes.",
    ],
    why="""The repeats are the method: they keep each resample the same size as the real sample.
    The slopes then stand in for those of fresh samples, and their standard deviation is the
    standard error, with nothing more to divide by.""",
)
def repair_bootstrap_error(x: Vector, y: Vector, draws: Any) -> Scalar:
    """The standard error of the slope, from one resample for each row of draws."""
    slopes = []
    for rows in draws:
        slopes.append(slope_of(x[rows], y[rows]))
    return np.std(slopes)


@repair_bootstrap_error.broken
def _(x: Vector, y: Vector, draws: Any) -> Scalar:
    slopes = []
    for rows in draws:
        rows = np.unique(rows)
        slopes.append(slope_of(x[rows], y[rows]))
    return np.var(slopes)


def _slopes(x: Vector, y: Vector, draws: Any) -> Vector:
    return np.array([slope_of(x[rows], y[rows]) for rows in draws])


repair_bootstrap_error.alternative(lambda x, y, draws: _slopes(x, y, draws).var() ** 0.5)
repair_bootstrap_error.mistake(
    "still_variance",
    lambda x, y, draws: _slopes(x, y, draws).var(),
    "The resamples are mended. One fault remains: your result is a variance, in squared units.",
)
repair_bootstrap_error.mistake(
    "still_no_repeats",
    lambda x, y, draws: _slopes(x, y, map(np.unique, draws)).std(),
    "The last line is mended. One fault remains: a row that was drawn twice counts only once.",
)
repair_bootstrap_error.mistake(
    "mean_of_slopes",
    lambda x, y, draws: _slopes(x, y, draws).mean(),
    "This is the mean of the slopes. A standard error says how widely they are spread.",
)
repair_bootstrap_error.mistake(
    "divided_by_root_resamples",
    lambda x, y, draws: _slopes(x, y, draws).std() / np.sqrt(len(draws)),
    "You divide by the root of the number of resamples. But more resamples are not more data.",
)
repair_bootstrap_error.mistake(
    "divided_by_root_n",
    lambda x, y, draws: _slopes(x, y, draws).std() / np.sqrt(len(x)),
    r"You divide by $\sqrt{n}$. The slopes' spread already allows for the sample's size.",
)
repair_bootstrap_error.mistake(
    "n_minus_one",
    lambda x, y, draws: _slopes(x, y, draws).std(ddof=1),
    """Your standard deviation divides by one less than the number of slopes. That is a fair
    choice, but this task asks for NumPy's default `std`.""",
)
repair_bootstrap_error.mistake(
    "only_x_resampled",
    lambda x, y, draws: np.std([slope_of(x[rows], y) for rows in draws]),
    "Only x is resampled, so each x is paired with another row's y. Resample whole rows.",
)
repair_bootstrap_error.mistake(
    "only_y_resampled",
    lambda x, y, draws: np.std([slope_of(x, y[rows]) for rows in draws]),
    "Only y is resampled, so each y is paired with another row's x. Resample whole rows.",
)


SIGNS = {
    "shape": "a wrong shape makes one smooth bend",
    "independence": "autocorrelated residuals keep close to their neighbours",
    "spread": "heteroscedastic residuals spread out from one side to the other",
    "normal": "noise that is not normal reaches far out on one side, all the way across",
    "leverage": "a row with high leverage lies far from the others in x",
    "healthy": "a healthy fit leaves an even band with no pattern",
}


def _patients(*exchanged: str) -> list[int]:
    """Each diagnosis's patient number, with two of them exchanged if named."""
    from course_lib.plots.residual_examples import PATIENTS

    other = dict(zip(exchanged, reversed(exchanged), strict=True))
    return [list(PATIENTS).index(other.get(name, name)) + 1 for name in SIGNS]


diagnose_the_patients = ByHand(
    "Diagnose the patients",
    """Match each diagnosis to the number of its patient: the wrong **shape**; a lack of
    **independence**; a changing **spread**; noise that is not **normal**; an outlier with high
    **leverage**; and **healthy**. Each number is used once.""",
    answer=_patients,
    names=tuple(SIGNS),
    decimals=0,
    hints=[
        "Ask of each plot: does the middle stay at zero? Does the width stay the same?",
        "One bend is a shape; a trail that keeps crossing zero is dependence. Read the x axes too.",
        "Of the last three, one widens, one is skewed everywhere, and one shows nothing at all.",
    ],
    why="""The patients are {answer}. For the bend, add a power or a missing feature. For
    autocorrelation, look for what neighbouring rows share, and distrust the standard errors. For
    heteroscedasticity, try a log target or the bootstrap. With skewed noise, distrust the
    prediction intervals. For the lone point, check the row, and fit with and without it. Leave the
    healthy one alone.""",
)
for first, second in combinations(SIGNS, 2):
    diagnose_the_patients.mistake(
        f"{first}_and_{second}_exchanged",
        lambda pair=(first, second): _patients(*pair),
        f"You have exchanged `{first}` and `{second}`: {SIGNS[first]}, while {SIGNS[second]}.",
    )
