"""Exercises for lesson 12, better features."""

from typing import Any

import numpy as np

from course_lib.practice.authoring import (
    ByHand,
    Matrix,
    Scalar,
    Vector,
    function,
    noisy_line,
    repair,
)


@function(
    "From a coefficient to a percentage",
    """A model has a log target. Write `percent_change(coefficient, steps)`. It returns the
    percentage by which the prediction changes when a feature with this coefficient goes up by
    `steps` units. Return 25 for 25% more, and −50 for 50% less.""",
    example=(0.2, 2.0),
    inputs=[(0.5, 3.0), (-0.04, 10.0), (0.7, 1.0), (0.3, -2.0)],
    hints=[
        "How much do `steps` units add to the log? What does that multiply the prediction by?",
        "The factor is `np.exp(coefficient * steps)`. A factor of 1.25 is a change of 25%.",
    ],
    why="""The steps add up in the log, so their factors multiply. Ten falls of 4% make less than
    40%, because each fall is 4% of a price that is already smaller.""",
)
def percent_change(coefficient: float, steps: float) -> Scalar:
    """The percentage change in the prediction."""
    factor = np.exp(coefficient * steps)
    return 100 * (factor - 1)


percent_change.alternative(lambda w, steps: np.exp(w) ** steps * 100 - 100)
percent_change.mistake(
    "small_change_rule",
    lambda w, steps: 100 * w * steps,
    "That is the shortcut, which works only for small changes. What undoes a logarithm?",
)
percent_change.mistake(
    "factor_returned",
    lambda w, steps: np.exp(w * steps),
    "That is the factor. A factor of 1.25 is a change of how many per cent?",
)
percent_change.mistake(
    "percentage_of_old",
    lambda w, steps: 100 * np.exp(w * steps),
    "That is the new prediction as a percentage of the old. No change should give 0, not 100.",
)
percent_change.mistake(
    "fraction_returned",
    lambda w, steps: np.exp(w * steps) - 1,
    "That is the change as a fraction. The task asks for a percentage.",
)
percent_change.mistake(
    "steps_added",
    lambda w, steps: 100 * (np.exp(w) - 1) * steps,
    "You add up one step's percentage. Each step multiplies the result of the one before.",
)
percent_change.mistake(
    "steps_unused",
    lambda w, steps: 100 * (np.exp(w) - 1),
    "That is the change for one unit. `steps` is not used.",
)


read_elasticity = ByHand(
    "Read an elasticity",
    r"""A model of animals is $\log(\text{food}) = 1.2 + 0.75 \log(\text{mass})$. One animal is 16
    times as heavy as another. How many times as much food is it predicted to need?""",
    answer=16**0.75,
    decimals=1,
    hints=[
        "Both sides are in logs. What does doubling the mass multiply the food by?",
        "Doubling multiplies it by $2^{0.75}$, and 16 is four doublings. Python's power is `**`.",
    ],
    why="""Multiplying the mass by 16 multiplies the food by $16^{0.75}$ = {answer}. An elasticity
    below 1 means that the target grows more slowly than the feature. The intercept is in both
    predictions, and cancels.""",
)
read_elasticity.mistake(
    "times_weight", 12, "You multiplied by the coefficient. With logs on both sides it is a power."
)
read_elasticity.mistake(
    "one_doubling", 2**0.75, "That is the factor for one doubling. How many make 16?"
)
read_elasticity.mistake(
    "doublings_added", 4 * 2**0.75, "The four doublings multiply, and you added them."
)
read_elasticity.mistake(
    "intercept_included",
    np.exp(1.2) * 16**0.75,
    "That is the food for a mass of 16. In a ratio, what happens to the intercept?",
)


@function(
    "An elasticity with scikit-learn",
    """Write `fit_elasticity(x, y)`, for two arrays of positive numbers. Use `LinearRegression` to
    fit the log of `y` to the log of `x`, and return the slope as one number.""",
    example=([1, 2, 4], [3, 12, 48]),
    inputs=[
        ([1, 4, 9], [2, 4, 6]),
        ([2, 3, 5, 8], [40, 31, 15, 12]),
        ([10, 25, 30, 70, 90], [3, 11, 12, 41, 50]),
    ],
    starter="""
    from sklearn.linear_model import LinearRegression

    X = x.reshape(-1, 1)  # scikit-learn needs a table, here with one column
    model = LinearRegression().fit(X, y)  # change this line
    return model.coef_[...]
    """,
    hints=[
        "An elasticity needs `np.log` on both sides: the feature and the target.",
        "`model.coef_` holds one coefficient for each column. Return the first.",
    ],
    why="""The model is an ordinary line, and only its columns are new. In the example, doubling `x`
    multiplies `y` by 4, which is $2^2$. So the elasticity is 2.""",
)
def fit_elasticity(x: Vector, y: Vector) -> Scalar:
    """The slope of log y against log x."""
    from sklearn.linear_model import LinearRegression

    X = x.reshape(-1, 1)
    model = LinearRegression().fit(np.log(X), np.log(y))
    return model.coef_[0]


def _slope(x: Vector, y: Vector) -> Scalar:
    return np.polyfit(x, y, 1)[0]


fit_elasticity.alternative(lambda x, y: _slope(np.log2(x), np.log2(y)))
fit_elasticity.mistake(
    "no_logs", _slope, "That is the slope of `y` against `x`. An elasticity needs logarithms."
)
fit_elasticity.mistake(
    "only_target_logged",
    lambda x, y: _slope(x, np.log(y)),
    "You took the log of the target only. The feature needs one too.",
)
fit_elasticity.mistake(
    "only_feature_logged",
    lambda x, y: _slope(np.log(x), y),
    "You took the log of the feature only. The target needs one too.",
)


gap_between_lines = ByHand(
    "Read an interaction",
    r"""A model of monthly rent in dollars, for flats measured in square metres, is

    $$\hat y = 200 + 8 \, \text{area} - 60 \, \text{central}
    + 5 \, (\text{area} \times \text{central})$$

    where central is 1 in the city centre and 0 elsewhere. What is the slope of area in the centre?
    And how much more does a flat of 50 square metres cost there than elsewhere?""",
    answer=(8 + 5, -60 + 5 * 50),
    names=("slope", "difference"),
    decimals=0,
    hints=[
        "Write the model out twice: once with central = 0, and once with central = 1.",
        "In the centre, two terms contain the area. Then predict both rents, and subtract.",
    ],
    why="""Elsewhere the line is 200 + 8 × area, and in the centre it is 140 + 13 × area. At 50
    square metres that is 600 against 790, so the answers are {answer}. The coefficient of −60 is
    the difference at an area of zero.""",
)
gap_between_lines.mistake(
    "gap_at_zero", (13, -60), "The slope is right. Your difference is the one at an area of 0."
)
gap_between_lines.mistake(
    "gap_from_product_only",
    (13, 250),
    "The slope is right. The difference has two terms, and you have one.",
)
gap_between_lines.mistake(
    "slope_difference_given",
    (5, 190),
    "The difference in rent is right. The product's coefficient is only the change in slope.",
)
gap_between_lines.mistake(
    "weights_given",
    (5, -60),
    "Those are two of the coefficients. Write out the line for the centre first.",
)
gap_between_lines.mistake(
    "rent_not_gap",
    (13, 790),
    "The slope is right. That is the rent in the centre; subtract the rent elsewhere.",
)


@function(
    "Two slopes with statsmodels",
    """Write `slopes_by_formula(x, group, y)`, where `group` is 0 or 1 in each row. Fit a formula in
    which `x` and `group` interact. Return two numbers: the slope of `x` in group 0, and its slope
    in group 1.""",
    example=([1, 2, 3, 1, 2, 3], [0, 0, 0, 1, 1, 1], [2, 4, 6, 5, 10, 15]),
    inputs=[
        ([1, 2, 4, 1, 3, 5], [0, 0, 0, 1, 1, 1], [3, 6, 12, 9, 7, 5]),
        ([2, 5, 3, 8, 6, 1, 9], [1, 0, 0, 1, 0, 1, 1], [7, 4, 1, 30, 9, 2, 31]),
        (noisy_line(12)[0], [0, 1, 1] * 4, noisy_line(12, 1)[1]),
    ],
    starter="""
    import pandas as pd
    import statsmodels.formula.api as smf

    table = pd.DataFrame({"x": x, "group": group, "y": y})
    w = smf.ols(..., data=table).fit().params
    return w["x"], ...
    """,
    returns=("the slope in group 0", "the slope in group 1"),
    hints=[
        'The formula for the houses was `"price ~ area * new"`. Use this table\'s names.',
        '`w["x:group"]` is how much larger the slope is in group 1 than in group 0.',
    ],
    why="""In group 0 the product is zero, so the slope is the coefficient of `x`. In group 1 the
    product equals `x`, so the two coefficients add up.""",
)
def slopes_by_formula(x: Vector, group: Vector, y: Vector) -> tuple[Scalar, Scalar]:
    """The slope of x in group 0, and in group 1."""
    import pandas as pd
    import statsmodels.formula.api as smf

    table = pd.DataFrame({"x": x, "group": group, "y": y})
    w = smf.ols("y ~ x * group", data=table).fit().params
    return w["x"], w["x"] + w["x:group"]


def _slope_in(which: int, x: Vector, group: Vector, y: Vector) -> Scalar:
    return _slope(x[group == which], y[group == which])


slopes_by_formula.alternative(lambda *rows: (_slope_in(0, *rows), _slope_in(1, *rows)))
slopes_by_formula.mistake(
    "difference_as_slope",
    lambda *rows: (_slope_in(0, *rows), _slope_in(1, *rows) - _slope_in(0, *rows)),
    "The first slope is right. Your second number is the difference between the two slopes.",
)
slopes_by_formula.mistake(
    "groups_swapped",
    lambda *rows: (_slope_in(1, *rows), _slope_in(0, *rows)),
    "Both slopes are right, but in the wrong order. Group 0 comes first.",
)


@function(
    "The columns of a spline",
    r"""Write `hinge_columns(x, knots)`. It returns a table with a row for each value of `x`. Its
    first column is `x` itself, and then comes the hinge $\max(0, x - k)$ for each knot $k$, in
    order.""",
    example=([1, 4, 7], [3, 5]),
    inputs=[([2, 9], [4, 6]), ([-3, 0.5, 6, 11], [1]), ([12, 30, 21, 5, 26], [10, 20, 25])],
    hints=[
        "Start a list with `x` in it, and append one column for each knot.",
        "`np.maximum(0, x - knot)` is one hinge. `np.column_stack` makes a list into a table.",
    ],
    why="""Each hinge is zero up to its knot, so it changes the slope only after the knot, and the
    pieces meet. Give these columns to `LinearRegression` and you have fitted a spline.""",
)
def hinge_columns(x: Vector, knots: Vector) -> Matrix:
    """x, and then a hinge for each knot, as columns."""
    columns = [x]
    for knot in knots:
        columns.append(np.maximum(0, x - knot))
    return np.column_stack(columns)


hinge_columns.alternative(lambda x, knots: [[v] + [max(0, v - k) for k in knots] for v in x])
hinge_columns.mistake(
    "x_missing",
    lambda x, knots: hinge_columns(x, knots)[:, 1:],
    "The hinges are right, but `x` itself is missing, so the first piece could only be flat.",
)
hinge_columns.mistake(
    "columns_as_rows",
    lambda x, knots: hinge_columns(x, knots).T,
    "Your table has its rows and columns swapped. `np.column_stack` makes each array a column.",
)
hinge_columns.mistake(
    "not_clipped",
    lambda x, knots: np.column_stack([x, x[:, None] - knots]),
    "Before its knot, each of your columns is negative. A hinge is zero there.",
)
hinge_columns.mistake(
    "knot_not_subtracted",
    lambda x, knots: np.column_stack([x, x[:, None] * (x[:, None] > knots)]),
    "After the knot you keep `x` itself, so the curve would jump. A hinge starts from zero.",
)
hinge_columns.mistake(
    "hinges_reversed",
    lambda x, knots: np.column_stack([x, np.maximum(0, knots - x[:, None])]),
    "Your hinges are zero after the knot, not before it. Check the order of the subtraction.",
)


@function(
    "A spline with scikit-learn",
    """Write `spline_predictions(X, y, X_new, n_knots)`. Make a pipeline of a `SplineTransformer`
    with `n_knots` evenly spaced knots, which is its default spacing, and a `LinearRegression`. Fit
    it to `X` and `y`, and return its predictions for `X_new`. Both tables have one column.""",
    inputs=[
        (np.arange(rows, dtype=float).reshape(-1, 1) ** 1.2, noisy_line(rows)[1], new, n_knots)
        for rows, new, n_knots in [
            (10, [[2.5], [7]], 3),
            (16, [[1], [9.5], [40]], 4),
            (24, [[-3], [6], [20], [31]], 6),
        ]
    ],
    starter="""
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import SplineTransformer

    model = make_pipeline(SplineTransformer(...), LinearRegression())
    model.fit(..., ...)
    return model.predict(...)
    """,
    hints=[
        "The transformer needs one setting, `n_knots=n_knots`.",
        "Call `model.fit` with the training rows, and then `model.predict` with the new rows.",
    ],
    why="""`fit` places the knots from the training rows, and then finds the coefficients. `predict`
    uses the same knots for the new rows. The pipeline keeps the two steps together.""",
)
def spline_predictions(X: Matrix, y: Vector, X_new: Matrix, n_knots: int) -> Vector:
    """The predictions of a cubic spline for X_new."""
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import SplineTransformer

    model = make_pipeline(SplineTransformer(n_knots=n_knots), LinearRegression())
    model.fit(X, y)
    return model.predict(X_new)


def _by_spline(X: Matrix, y: Vector, X_new: Matrix, **settings: Any) -> Vector:
    from sklearn.preprocessing import SplineTransformer

    spline = SplineTransformer(**settings).fit(X)
    return spline.transform(X_new) @ np.linalg.lstsq(spline.transform(X), y, rcond=None)[0]


spline_predictions.alternative(lambda X, y, new, n: _by_spline(X, y, new, n_knots=n))
spline_predictions.mistake(
    "default_knots",
    lambda X, y, new, n: _by_spline(X, y, new),
    "Your spline always has five knots, which is the default. `n_knots` is not used.",
)
spline_predictions.mistake(
    "knots_by_quantile",
    lambda X, y, new, n: _by_spline(X, y, new, n_knots=n, knots="quantile"),
    "Your knots are at quantiles. This exercise asks for evenly spaced knots.",
)
spline_predictions.mistake(
    "training_rows_predicted",
    lambda X, y, new, n: _by_spline(X, y, X, n_knots=n),
    "These are the predictions for the training rows. Predict for `X_new`.",
)


def _apart(first: float, second: float, up: bool = True) -> Scalar:
    """The distance between two angles' points on the circle."""
    return np.hypot(np.sin(first) - np.sin(second), up * (np.cos(first) - np.cos(second)))


@repair(
    "Repair the clock",
    """This function should put two times on a clock face of radius 1, and return the straight
    distance between them. With a period of 24, the distance from 23 to 0 should equal the distance
    from 0 to 1, but it does not. It also puts some different times in the same place. Fix the two
    mistakes.""",
    example=(0.0, 12.0, 24.0),
    inputs=[(23.0, 1.0, 24.0), (3.0, 9.0, 24.0), (360.0, 20.0, 365.0), (1.0, 4.0, 7.0)],
    hints=[
        "When the time equals the period, the angle should be one full turn. Is it?",
        "A full turn is `2 * np.pi`. Then compare `across` and `up` with the lesson's formulas.",
    ],
    why="""One period must be one full turn, or the end of the cycle does not meet its start. And a
    point on a circle needs two different numbers, a sine and a cosine.""",
)
def repair_clock_distance(first: float, second: float, period: float) -> Scalar:
    """How far apart two times are on a clock face."""
    angles = 2 * np.pi * np.array([first, second]) / period
    across = np.sin(angles)
    up = np.cos(angles)
    return np.sqrt((across[0] - across[1]) ** 2 + (up[0] - up[1]) ** 2)


@repair_clock_distance.broken
def _(first: float, second: float, period: float) -> Scalar:
    angles = np.pi * np.array([first, second]) / period
    across = np.sin(angles)
    up = np.sin(angles)
    return np.sqrt((across[0] - across[1]) ** 2 + (up[0] - up[1]) ** 2)


repair_clock_distance.alternative(lambda a, b, period: 2 * abs(np.sin(np.pi * (a - b) / period)))
repair_clock_distance.mistake(
    "still_half_turn",
    lambda a, b, period: _apart(np.pi * a / period, np.pi * b / period),
    "The two columns are right. But one period is only half of a turn.",
)
repair_clock_distance.mistake(
    "still_same_columns",
    lambda a, b, period: 2**0.5 * _apart(2 * np.pi * a / period, 2 * np.pi * b / period, False),
    "The angle is right. But `across` and `up` are the same, so 3:00 and 9:00 are at one point.",
)
repair_clock_distance.mistake(
    "degrees_not_radians",
    lambda a, b, period: _apart(360 * a / period, 360 * b / period),
    r"Your angle is in degrees. NumPy's full turn is $2\pi$, and not 360.",
)
