"""Exercises for lesson 06, gradient descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.practice.authoring import (
    ByHand,
    Choose,
    Matrix,
    Vector,
    function,
    noisy_plane,
    repair,
)

Part = Callable[..., Any]


def _with_ones(X: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(X)), X])


def _rows(n: int, p: int, seed: int) -> tuple[Matrix, Vector]:
    """X with its column of ones, and y."""
    X, y = noisy_plane(n, p, seed)
    return _with_ones(X), y


def _gradient(weights: Vector, X: Matrix, y: Vector) -> Vector:
    return X.T @ (X @ weights - y) / len(y)


def cube(w: float) -> float:
    return w**3


def dip(w: float) -> float:
    return (w - 4) ** 2 + 1


@function(
    "Measure a slope",
    """Write `slope_at(cost, w, h)`. Here `cost` is a function, so `cost(2.5)` is the height of the
    curve at 2.5. Return the slope of the straight line that joins the curve at `w - h` to the curve
    at `w + h`. Nudging both ways like this is much more accurate than nudging one way.""",
    inputs=[(dip, 1.0, 0.25), (cube, 2.0, 0.1), (cube, -3.0, 0.2), (np.cos, 0.7, 0.01)],
    hints=[
        "A slope is a rise divided by a run. What are the two heights?",
        "The rise is `cost(w + h) - cost(w - h)`. How far apart are those two places?",
        "The run is `2 * h`. Keep it in brackets when you divide.",
    ],
    why="""The two places are `2 * h` apart. On a bend, a nudge to one side gives a slope that is a
    little too steep, and a nudge to the other gives one a little too shallow. Using both cancels
    most of that. The method works for any function that you can call.""",
)
def slope_at(cost: Callable[[float], float], w: float, h: float) -> float:
    """The slope of cost at w, measured by a nudge of h each way."""
    rise = cost(w + h) - cost(w - h)
    return rise / (2 * h)


slope_at.alternative(lambda f, w, h: ((f(w + h) - f(w)) / h + (f(w) - f(w - h)) / h) / 2)
slope_at.mistake(
    "run_too_short",
    lambda f, w, h: (f(w + h) - f(w - h)) / h,
    "Your slope is twice too steep. How far is it from `w - h` to `w + h`?",
)
slope_at.mistake(
    "times_h",
    lambda f, w, h: (f(w + h) - f(w - h)) / 2 * h,
    """You multiply by `h`, where you should divide. Python works from left to right, so the
    whole run needs brackets.""",
)
slope_at.mistake(
    "rise_only",
    lambda f, w, h: f(w + h) - f(w - h),
    "This is the rise alone. A slope divides it by the run.",
)
slope_at.mistake(
    "right_nudge_only",
    lambda f, w, h: (f(w + h) - f(w)) / h,
    "You nudge only to the right, which is less accurate. Use the height at `w - h` too.",
)
slope_at.mistake(
    "left_nudge_only",
    lambda f, w, h: (f(w) - f(w - h)) / h,
    "You nudge only to the left, which is less accurate. Use the height at `w + h` too.",
)
slope_at.mistake(
    "half_the_rise",
    lambda f, w, h: (f(w + h) - f(w)) / (2 * h),
    "Your run is `2 * h`, but your rise starts at `w`, so it covers only half of that.",
)
slope_at.mistake(
    "reversed_subtraction",
    lambda f, w, h: -slope_at(f, w, h),
    "The sign is flipped. The rise is the height on the right minus the height on the left.",
)
slope_at.mistake(
    "rise_not_bracketed",
    lambda f, w, h: f(w + h) - f(w - h) / (2 * h),
    "Only the second height is divided by the run. Put brackets round the whole rise.",
)
slope_at.mistake(
    "heights_added",
    lambda f, w, h: (f(w + h) + f(w - h)) / (2 * h),
    "You add the two heights. The rise is their difference.",
)
slope_at.mistake(
    "cost_unused",
    lambda f, w, h: 2 * w,
    "This is the slope of $w^2$, whatever the curve. Measure the one given, by calling `cost`.",
)


_BEFORE = np.array([0.0397, 0.0694])
_ROW = np.array([1, 4])
_ERROR = _BEFORE @ _ROW - 3
_W0_AFTER = _BEFORE[0] - 0.01 * _ERROR

third_update = ByHand(
    "The third update by hand",
    """The weights are now $w_0 = 0.0397$ and $w_1 = 0.0694$, and the learning rate is still 0.01.
    The third row has $x = 4$ and $y = 3$. What are the weights after its update?""",
    answer=_BEFORE - 0.01 * _ERROR * _ROW,
    names=("w0", "w1"),
    decimals=4,
    hints=[
        "Follow the same three steps: the prediction, the error, and then both weights.",
        "The prediction is 0.0397 + 0.0694 × 4 = 0.3173. The error is that minus the target.",
        "The error is −2.6827. Subtract 0.01 × error from $w_0$, and 0.01 × error × 4 from $w_1$.",
    ],
    why="""The prediction is 0.3173, so the error is −2.6827. The intercept rises by 0.026827, and
    the slope by four times as much, because $x$ is 4. That gives {answer}.""",
)
third_update.mistake(
    "uphill",
    _BEFORE + 0.01 * _ERROR * _ROW,
    "Both weights went down, though the prediction was too low. Subtracting a negative adds.",
)
third_update.mistake(
    "slope_step_without_x",
    _BEFORE - 0.01 * _ERROR,
    "The intercept is right. The slope's step is also multiplied by this row's $x$.",
)
third_update.mistake(
    "intercept_step_with_x",
    _BEFORE - 0.01 * _ERROR * 4,
    "The slope is right. The intercept's input is 1, so its step is not multiplied by $x$.",
)
third_update.mistake(
    "no_learning_rate", _BEFORE - _ERROR * _ROW, "The learning rate is missing from both steps."
)
third_update.mistake(
    "steps_given",
    -0.01 * _ERROR * _ROW,
    "Those are the two steps. Add them to the weights that you had.",
)
third_update.mistake(
    "step_doubled",
    _BEFORE - 0.02 * _ERROR * _ROW,
    "Your steps are twice too long. The half in $J$ has already cancelled the 2.",
)
third_update.mistake(
    "divided_by_n",
    _BEFORE - 0.01 * _ERROR * _ROW / 5,
    "You divided by 5. This update uses one row, so there is nothing to average.",
)
third_update.mistake(
    "error_recomputed",
    (_W0_AFTER, _BEFORE[1] - 0.01 * (_W0_AFTER + 4 * _BEFORE[1] - 3) * 4),
    "You worked out a new error after changing the intercept. One error serves both weights.",
)
third_update.mistake(
    "x_and_y_swapped",
    _BEFORE - 0.01 * (_BEFORE @ [1, 3] - 4) * np.array([1, 3]),
    "You used $x = 3$ and $y = 4$. This row has them the other way round.",
)


@repair(
    "Repair a one-row update",
    """This function should make one update from a single row, whose `x` and `y` are plain numbers.
    It runs without complaint, but it does not match our working by hand. It has two faults.""",
    example=(0.0, 0.0, 2.0, 3.0, 0.1),
    inputs=[(1.0, 2.0, 3.0, 4.0, 0.1), (0.5, -1.5, -2.0, 7.0, 0.05), (-4.0, 0.6, 12.0, 2.5, 0.002)],
    returns=("the new `w0`", "the new `w1`"),
    hints=[
        "Follow the example through the code by hand. Which `w0` does the second line use?",
        "Work out the error once, before either weight changes. Then compare the two steps.",
        "Both steps use the same `error`, and the slope's step is also multiplied by `x`.",
    ],
    why="""The gradient describes the ground at one spot, so both of its parts must come from the
    same weights. Storing the error first makes sure of that. The slope acts on the prediction
    through `x`, so its step is multiplied by `x`.""",
)
def repair_row_update(
    w0: float, w1: float, x: float, y: float, learning_rate: float
) -> tuple[float, float]:
    """The new (w0, w1) after learning from one row."""
    error = w0 + w1 * x - y
    return w0 - learning_rate * error, w1 - learning_rate * error * x


@repair_row_update.broken
def _(w0: float, w1: float, x: float, y: float, learning_rate: float) -> tuple[float, float]:
    w0 = w0 - learning_rate * (w0 + w1 * x - y)
    w1 = w1 - learning_rate * (w0 + w1 * x - y)
    return w0, w1


def _row_update_with(steps: Part) -> Part:
    """The update, where `steps(error, x, rate)` gives what is subtracted from each weight."""
    return lambda w0, w1, x, y, rate: np.subtract((w0, w1), steps(w0 + w1 * x - y, x, rate))


repair_row_update.alternative(
    lambda w0, w1, x, y, rate: [w0, w1] + rate * (y - w0 - w1 * x) * np.array([1, x])
)
repair_row_update.mistake(
    "still_one_by_one",
    _row_update_with(lambda e, x, rate: (rate * e, rate * (e - rate * e) * x)),
    """The slope's step now has its `x`. One fault remains: the weights are updated one after the
    other, so the slope's error comes from the new `w0`.""",
)
repair_row_update.mistake(
    "still_without_x",
    _row_update_with(lambda e, x, rate: (rate * e, rate * e)),
    "The weights now change together. One fault remains: should the two steps be the same size?",
)
repair_row_update.mistake(
    "order_reversed",
    _row_update_with(lambda e, x, rate: (rate * (e - rate * e * x * x), rate * e * x)),
    "Changing the order only moves the fault: now the intercept's error comes from the new `w1`.",
)
repair_row_update.mistake(
    "both_steps_with_x",
    _row_update_with(lambda e, x, rate: (rate * e * x, rate * e * x)),
    "Both steps are multiplied by `x`. The intercept's input is always 1.",
)
repair_row_update.mistake(
    "x_on_wrong_step",
    _row_update_with(lambda e, x, rate: (rate * e * x, rate * e)),
    "The `x` is on the wrong step. Which weight multiplies `x` in the prediction?",
)
repair_row_update.mistake(
    "uphill",
    _row_update_with(lambda e, x, rate: (-rate * e, -rate * e * x)),
    "Both weights now move uphill. The error is prediction minus target, and the step subtracts.",
)
repair_row_update.mistake(
    "no_learning_rate",
    _row_update_with(lambda e, x, rate: (e, e * x)),
    "The learning rate has gone missing, so each step is the whole gradient.",
)


@function(
    "One step of batch descent",
    """Write `gradient_step(weights, X, y, learning_rate)`, which returns the weights after one
    update of $J$ that uses every row. `X` already has its column of ones, and may have any number
    of features. Return a new array, and leave `weights` as it was.""",
    example=([0, 0], [[1, 1], [1, 2]], [3, 5], 0.1),
    inputs=[
        ([1, 2], [[1, 1], [1, 2], [1, 4]], [2, 7, 4], 0.1),
        ([0, 0], [[1, -2], [1, 0.5], [1, 3], [1, 6]], [5, 1.5, -2, -9], 0.05),
        ([2, 1, -1], *_rows(3, 2, seed=3), 0.04),  # square, so wrong shapes give results
        ([0.5, -1, 2], *_rows(7, 2, seed=1), 0.02),
        ([-3, 0.2, 1.5, -0.7], *_rows(12, 3, seed=2), 0.3),
    ],
    hints=[
        "There are three steps: the errors, the gradient, and the update.",
        "`X @ weights - y` holds the errors. `X.T @ errors` adds up error × input for each weight.",
        "Divide that by `len(y)`, multiply by `learning_rate`, and subtract it from `weights`.",
    ],
    why="""The errors are computed once, so all the weights change together. Each row of `X.T` is
    one column of `X`, so the product has one number for each weight. `weights - ...` makes a new
    array, whereas `weights -= ...` would overwrite the caller's.""",
)
def gradient_step(weights: Vector, X: Matrix, y: Vector, learning_rate: float) -> Vector:
    """The weights after one update of batch gradient descent."""
    errors = X @ weights - y
    gradient = X.T @ errors / len(y)
    return weights - learning_rate * gradient


@gradient_step.alternative
def _(weights: Vector, X: Matrix, y: Vector, learning_rate: float) -> list[float]:
    residuals = [target - sum(row * weights) for row, target in zip(X, y, strict=True)]
    return [w + learning_rate * np.mean(residuals * X[:, j]) for j, w in enumerate(weights)]


def _step_with(gradient: Part) -> Part:
    """A step whose gradient is `gradient(X, errors)`."""
    return lambda w, X, y, rate: w - rate * gradient(X, X @ w - y)


gradient_step.mistake(
    "no_learning_rate",
    lambda w, X, y, rate: gradient_step(w, X, y, 1),
    "The learning rate is not used: you subtract the whole gradient. What sets the step's length?",
)
gradient_step.mistake(
    "uphill",
    lambda w, X, y, rate: gradient_step(w, X, y, -rate),
    """Your step has the right length, but its sign is flipped, so it goes uphill. The error is
    prediction minus target, and the gradient is subtracted. You have reversed one of those.""",
)
gradient_step.mistake(
    "step_doubled",
    lambda w, X, y, rate: gradient_step(w, X, y, 2 * rate),
    "Your step is twice too long. That factor of 2 belongs to the MSE; the half in $J$ cancels it.",
)
gradient_step.mistake(
    "step_halved",
    lambda w, X, y, rate: gradient_step(w, X, y, rate / 2),
    "Your step is half as long as it should be. The half is in $J$, but not in its gradient.",
)
gradient_step.mistake(
    "sum_not_mean",
    _step_with(lambda X, e: X.T @ e),
    """Your step is n times too long, where n is the number of rows. You have the sum of the rows'
    gradients; what turns a sum into a mean?""",
)
gradient_step.mistake(
    "gradient_of_rss",
    _step_with(lambda X, e: 2 * X.T @ e),
    "Your step is 2n times too long: this is the gradient of the RSS. Ours is the gradient of $J$.",
)
gradient_step.mistake(
    "uphill_and_sum",
    _step_with(lambda X, e: -X.T @ e),
    "Two things are off: your step goes uphill, and it uses the sum over the rows, not the mean.",
)
gradient_step.mistake(
    "no_rate_and_sum",
    lambda w, X, y, rate: gradient_step(w, X, y, len(y)),
    "Two things are missing: the learning rate, and the division that makes the sum a mean.",
)
gradient_step.mistake(
    "row_count_fixed",
    _step_with(lambda X, e: X.T @ e / 5),
    "You always divide by 5, which suits only the five points. Count the rows that you are given.",
)
gradient_step.mistake(
    "times_half_n",
    _step_with(lambda X, e: X.T @ e * len(e) / 2),
    "Your sum ends up multiplied by n/2. The gradient divides it by n alone.",
)
gradient_step.mistake(
    "divided_twice",
    _step_with(lambda X, e: X.T @ e / len(e) ** 2),
    "Your step is n times too short. Do you divide by the number of rows twice?",
)
gradient_step.mistake(
    "divided_by_weights",
    _step_with(lambda X, e: X.T @ e / X.shape[1]),
    "You divide by the number of weights. The mean is over the rows.",
)
gradient_step.mistake(
    "divided_by_entries",
    _step_with(lambda X, e: X.T @ e / X.size),
    "You divide by the number of entries in the whole table. The mean is over the rows.",
)
gradient_step.mistake(
    "mean_error_only",
    _step_with(lambda X, e: e.mean()),
    "Every weight moves by the mean error. Each needs the errors times its own column of `X`.",
)
gradient_step.mistake(
    "derivatives_averaged",
    _step_with(lambda X, e: np.mean(X.T @ e)),
    "The partial derivatives are averaged into one number. Keep them apart, and divide by n.",
)
gradient_step.mistake(
    "derivatives_summed",
    _step_with(lambda X, e: np.sum(X.T @ e) / len(e)),
    "Your sum runs over the weights as well as the rows, so they all take the same step.",
)
gradient_step.mistake(
    "product_of_means",
    _step_with(lambda X, e: e.mean() * X.mean(axis=0)),
    "You average the errors and the inputs apart. Multiply them row by row, and then average.",
)
gradient_step.mistake(
    "errors_squared",
    _step_with(lambda X, e: X.T @ e**2 / len(e)),
    "The errors are squared. The cost squares them, but the gradient needs their signs.",
)
gradient_step.mistake(
    "error_signs_lost",
    _step_with(lambda X, e: X.T @ np.abs(e) / len(e)),
    "The errors have lost their signs, which are what tell each weight which way to go.",
)
gradient_step.mistake(
    "intercept_fixed",
    lambda w, X, y, rate: np.r_[w[0], gradient_step(w, X, y, rate)[1:]],
    "The intercept never moves. It is a weight like the others, with the ones as its column.",
)
gradient_step.mistake(
    "no_intercept",
    lambda w, X, y, rate: w - rate * _gradient(np.r_[0, w[1:]], X, y),
    "Your predictions leave out the intercept. `weights[0]` goes with the column of ones.",
)
gradient_step.mistake(
    "targets_unused",
    lambda w, X, y, rate: gradient_step(w, X, 0 * y, rate),
    "The targets are not used. The gradient is made from the errors, not the predictions.",
)
gradient_step.mistake(
    "gradient_returned",
    lambda w, X, y, rate: _gradient(w, X, y),
    "This is the gradient. Go on to take a step with it, and return the new weights.",
)
gradient_step.mistake(
    "change_returned",
    lambda w, X, y, rate: -rate * _gradient(w, X, y),
    "This is the change in the weights. Return the weights after that change.",
)
gradient_step.mistake(
    "step_returned",
    lambda w, X, y, rate: rate * _gradient(w, X, y),
    "This is the learning rate times the gradient. What should it be subtracted from?",
)
gradient_step.mistake(
    "rate_times_weights",
    lambda w, X, y, rate: rate * (w - _gradient(w, X, y)),
    "The learning rate multiplies the old weights too. It should scale the gradient alone.",
)
gradient_step.mistake(
    "rate_twice",
    lambda w, X, y, rate: gradient_step(w, X, y, rate**2),
    "The learning rate is applied twice, once in the gradient and again in the update.",
)
gradient_step.mistake(
    "rate_fixed",
    lambda w, X, y, rate: gradient_step(w, X, y, 0.01),
    "Your learning rate is always 0.01. Use the one that is passed in.",
)
gradient_step.mistake(
    "weights_unchanged",
    lambda w, X, y, rate: w,
    "The weights come back unchanged. Is it the new array that you return?",
)
gradient_step.mistake(
    "two_weights_only",
    lambda w, X, y, rate: gradient_step(w, X, y, rate)[:2],
    "This works for a line, but returns only two weights. `X` may have any number of columns.",
)


def _updated_one_by_one(weights: Vector, X: Matrix, y: Vector, learning_rate: float) -> Vector:
    new = weights.copy()
    for j in range(len(new)):
        new[j] = gradient_step(new, X, y, learning_rate)[j]
    return new


gradient_step.mistake(
    "updated_one_by_one",
    _updated_one_by_one,
    """The weights are updated one after the other, so the later ones see errors that have already
    changed. Work out the errors once, before any weight moves.""",
)


def _by_batches(w: Vector, X: Matrix, y: Vector, rate: float, batches: Any) -> Vector:
    for rows in batches:
        w = gradient_step(w, X[rows], y[rows], rate)
    return w


gradient_step.mistake(
    "update_per_row",
    lambda w, X, y, rate: _by_batches(w, X, y, rate, np.arange(len(y))[:, None]),
    "You update after every row, which is the one-row method. Average over the rows and step once.",
)


@function(
    "The whole algorithm",
    """Write `descend(X, y, learning_rate, epochs, tolerance)`. This time `X` holds only the
    features, so add the column of ones yourself. Start with every weight at zero, and make up to
    `epochs` batch updates. Before each one, look at the gradient: if all its entries are smaller in
    size than `tolerance`, stop there. (`np.all(mask)` is True when every entry of a mask is.)

    Return `(weights, updates)`: the weights, intercept first, and how many updates you made.""",
    example=([[1], [2], [4], [3], [5]], [1, 3, 3, 2, 5], 0.1, 1000, 0.001),
    inputs=[
        ([[1], [2], [4]], [2, 7, 4], 0.1, 2, 0.001),  # runs out of epochs
        ([[-1], [0], [2], [1]], [3, 4, 9, 5], 0.3, 200, 0.01),  # stops early, from below
        ([[1], [3], [2], [6]], [0.02, -0.01, 0.03, 0], 0.1, 50, 0.5),  # flat at the start
        (*noisy_plane(8, 2, seed=3), 0.02, 15, 1e-6),
        ([[1, 0], [-1, 1], [0, -2], [2, 1], [-1, -1]], [-7, 1, 4, -9, 2], 0.1, 300, 0.02),
    ],
    returns=("the array of weights", "the number of updates"),
    hints=[
        """`np.column_stack([np.ones(len(X)), X])` adds the ones, and `np.zeros(design.shape[1])`
        has a zero for each column.""",
        "In each round: compute the gradient, test it, step, and count. `break` leaves a loop.",
        "The test is `np.abs(gradient).max() < tolerance`. It comes before the step and the count.",
    ],
    why="""The gradient is computed afresh in every round, because the ground changes as you move.
    The test uses sizes, since a large negative slope is not flat, and it must hold for every
    weight. The count tells the caller whether the run settled or ran out of epochs.""",
)
def descend(
    X: Matrix, y: Vector, learning_rate: float, epochs: int, tolerance: float
) -> tuple[Vector, int]:
    """Batch gradient descent from zeros: the final weights, and the number of updates."""
    design = np.column_stack([np.ones(len(X)), X])
    weights = np.zeros(design.shape[1])
    updates = 0
    while updates < epochs:
        gradient = design.T @ (design @ weights - y) / len(y)
        if np.abs(gradient).max() < tolerance:
            break
        weights = weights - learning_rate * gradient
        updates += 1
    return weights, updates


@descend.alternative
def _(X: Matrix, y: Vector, rate: float, epochs: int, tolerance: float) -> list[Any]:
    intercept, slopes = 0.0, np.zeros(X.shape[1])
    for done in range(epochs):
        errors = intercept + X @ slopes - y
        partials = [errors.mean(), *(errors @ X / len(y))]
        if all(abs(partial) < tolerance for partial in partials):
            return [[intercept, *slopes], done]
        intercept, slopes = intercept - rate * partials[0], slopes - rate * np.array(partials[1:])
    return [[intercept, *slopes], epochs]


def _descend_with(
    design: Part = _with_ones,
    start: Part = np.zeros,
    gradient: Part = _gradient,
    steepness: Part = lambda slope, rate: np.abs(slope).max(),
    step_first: bool = False,
) -> Part:
    """The whole algorithm with one of its parts replaced."""

    def run(X: Matrix, y: Vector, rate: float, epochs: int, tolerance: float) -> tuple[Vector, int]:
        table = design(X)
        weights = start(table.shape[1])
        for done in range(epochs):
            slope = gradient(weights, table, y)
            if steepness(slope, rate) < tolerance:
                return (weights - rate * slope, done + 1) if step_first else (weights, done)
            weights = weights - rate * slope
        return weights, epochs

    return run


descend.mistake(
    "no_ones_column",
    _descend_with(design=lambda X: X),
    "There is no intercept: you return one weight too few. Add the column of ones to `X`.",
)
descend.mistake(
    "intercept_last",
    _descend_with(design=lambda X: np.column_stack([X, np.ones(len(X))])),
    "The intercept comes last in your weights. Put the column of ones in front of the features.",
)
descend.mistake(
    "starts_at_one", _descend_with(start=np.ones), "Your weights start at one. Start them at zero."
)
descend.mistake(
    "never_stops_early",
    _descend_with(steepness=lambda slope, rate: np.inf),
    "Your loop never stops early. Test the gradient against `tolerance` in every round.",
)
descend.mistake(
    "signed_stop_test",
    _descend_with(steepness=lambda slope, rate: slope.max()),
    "A steep negative slope passes your test for flat ground. Compare the sizes of the entries.",
)
descend.mistake(
    "abs_after_max",
    _descend_with(steepness=lambda slope, rate: abs(slope.max())),
    "You take the largest entry and then its size, which overlooks negative ones. Sizes first.",
)
descend.mistake(
    "stops_on_any",
    _descend_with(steepness=lambda slope, rate: np.abs(slope).min()),
    "You stop as soon as any one entry of the gradient is small. All of them must be.",
)
descend.mistake(
    "stops_on_mean",
    _descend_with(steepness=lambda slope, rate: np.abs(slope).mean()),
    "You test the mean size of the entries, so a small one can hide a large one. Test them all.",
)
descend.mistake(
    "stops_on_length",
    _descend_with(steepness=lambda slope, rate: np.linalg.norm(slope)),
    "You test the gradient's length. That is a sound rule, but this task tests each entry alone.",
)
descend.mistake(
    "stops_on_step",
    _descend_with(steepness=lambda slope, rate: rate * np.abs(slope).max()),
    "You test the step, which a small learning rate makes small anywhere. Test the gradient.",
)
descend.mistake(
    "stops_one_late",
    _descend_with(step_first=True),
    "You make one more update after the ground is flat. Test the gradient before you step.",
)
descend.mistake(
    "stale_gradient",
    _descend_with(gradient=lambda w, X, y: _gradient(0 * w, X, y)),
    "Every update uses the gradient from the start. Compute it again inside the loop.",
)
descend.mistake(
    "uphill",
    _descend_with(gradient=lambda w, X, y: -_gradient(w, X, y)),
    "Your steps go uphill. The error is prediction minus target, and the gradient is subtracted.",
)
descend.mistake(
    "sum_not_mean",
    _descend_with(gradient=lambda w, X, y: X.T @ (X @ w - y)),
    "Your gradient is a sum over the rows, so every step is n times too long. Take the mean.",
)
descend.mistake(
    "gradient_doubled",
    _descend_with(gradient=lambda w, X, y: 2 * _gradient(w, X, y)),
    "Your gradient is twice too large. The half in $J$ cancels the 2 from the square.",
)
descend.mistake(
    "no_learning_rate",
    lambda X, y, rate, epochs, tolerance: descend(X, y, 1, epochs, tolerance),
    "The learning rate is not used, so each step is the whole gradient.",
)
descend.mistake(
    "one_update_short",
    lambda X, y, rate, epochs, tolerance: descend(X, y, rate, epochs - 1, tolerance),
    "When the epochs run out, you have made one update too few. Where does your loop start?",
)
descend.mistake(
    "one_update_extra",
    lambda X, y, rate, epochs, tolerance: descend(X, y, rate, epochs + 1, tolerance),
    "When the epochs run out, you have made one update too many. Where does your loop end?",
)
descend.mistake(
    "count_is_epochs",
    lambda X, y, rate, epochs, tolerance: (descend(X, y, rate, epochs, tolerance)[0], epochs),
    "The weights are right, but the count is always `epochs`. Count the updates really made.",
)
descend.mistake(
    "count_stays_zero",
    lambda *given: (descend(*given)[0], 0),
    "The weights are right, but the count stays at 0. Add 1 to it after each update.",
)
descend.mistake(
    "count_missing",
    lambda *given: descend(*given)[0],
    "The weights are right. Return the number of updates with them, as a pair.",
)
descend.mistake(
    "count_too_low",
    lambda X, y, rate, epochs, flat: (
        (run := descend(X, y, rate, epochs, flat))[0],
        min(run[1], epochs - 1),
    ),
    """The weights are right, but when the epochs run out your count is one too low. A loop's
    variable is not a count: keep a counter, and add 1 after each step.""",
)
descend.mistake(
    "count_too_high",
    lambda X, y, rate, epochs, flat: (
        (run := descend(X, y, rate, epochs, flat))[0],
        min(run[1] + 1, epochs),
    ),
    """The weights are right, but after an early stop your count is one too high. The round that
    finds flat ground makes no update.""",
)


read_cost_curve = Choose(
    "Read a run",
    """A friend runs batch descent on other data, and prints $J$ after each of the first six
    updates: 50, 31, 26, 29, 41, 66. The gradient has passed a numerical check. What should your
    friend do?""",
    right=(
        "Start again with a smaller learning rate",
        "Below the limit, the cost of batch descent never rises. This rate is above it.",
    ),
    wrong=[
        (
            "Keep going, as the cost will turn down again",
            "Each overshoot is now larger than the last, so the cost will only rise faster.",
        ),
        (
            "Keep the weights from the third update",
            "They are the best of this run, but nothing says that they are near the minimum.",
        ),
        (
            "Raise the rate, to climb out of a local dip",
            "This cost is convex, so it has no separate dips. Longer steps would overshoot more.",
        ),
    ],
    hints=[
        "Which of the four runs above has a cost that ever goes up?",
        "A run can gain along the valley at first, while its bounces across the valley grow.",
    ],
    why="""At first the progress along the valley outweighs the growing bounce across it, so the
    cost falls. Then the bounce takes over. With a correct gradient, any rise in the cost of plain
    batch descent means that the rate is above the limit.""",
)


@function(
    "Standardise without peeking",
    """Write `standardize(train, test)`. Both are NumPy arrays with the same columns. Standardise
    each column by the mean and standard deviation (NumPy's default `std`) that it has in `train`,
    and return the pair `(train_scaled, test_scaled)`. No column is constant.""",
    example=([[1, 100], [3, 300]], [[4, 150]]),
    inputs=[
        ([[1, 10], [2, 40], [6, 70]], [[5, 20], [9, 110]]),
        ([[120], [135], [110], [128], [142]], [[150], [100], [131]]),
        ([[0.01, -900], [0.04, -200], [0.02, 400], [0.09, -650]], [[0.03, 0], [0.2, -70]]),
        (noisy_plane(9, 3, seed=4)[0], noisy_plane(4, 3, seed=5)[0]),
    ],
    returns=("the training table", "the test table"),
    hints=[
        "You need one mean and one standard deviation for each column, all from `train`.",
        "`train.mean(axis=0)` gives the mean of each column, and `std` takes `axis` too.",
        "Store `mean` and `std`. Then apply `(rows - mean) / std` to `train`, and again to `test`.",
    ],
    why="""The weights are learned for the training rows' scale, so every later row must be put on
    that same scale. The scaled test rows will not have a mean of exactly 0, and they should not: if
    they are larger houses, the model needs to see that.""",
)
def standardize(train: Matrix, test: Matrix) -> tuple[Matrix, Matrix]:
    """Both tables, in standard deviations from the training rows' mean."""
    mean = train.mean(axis=0)
    std = train.std(axis=0)
    return (train - mean) / std, (test - mean) / std


@standardize.alternative
def _(train: Matrix, test: Matrix) -> list[Matrix]:
    scaled = [train.astype(float), test.astype(float)]
    for j, column in enumerate(train.T):
        mean = sum(column) / len(column)
        spread = (sum((column - mean) ** 2) / len(column)) ** 0.5
        for table in scaled:
            table[:, j] = (table[:, j] - mean) / spread
    return scaled


def _scale_with(scale: Part) -> Part:
    """Both tables put through `scale(rows, train, test)`."""
    return lambda train, test: (scale(train, train, test), scale(test, train, test))


def _z(rows: Matrix, source: Matrix) -> Matrix:
    return (rows - source.mean(0)) / source.std(0)


standardize.mistake(
    "test_scaled_alone",
    _scale_with(lambda rows, train, test: _z(rows, rows)),
    """The test rows are scaled by their own mean and standard deviation, so the same house would
    get different numbers in the two tables. Use the training rows' for both.""",
)
standardize.mistake(
    "test_own_mean",
    _scale_with(lambda rows, train, test: (rows - rows.mean(0)) / train.std(0)),
    "The test rows are centred on their own mean. The mean, too, must come from `train`.",
)
standardize.mistake(
    "test_own_std",
    _scale_with(lambda rows, train, test: (rows - train.mean(0)) / rows.std(0)),
    "The test rows are divided by their own standard deviation. That, too, comes from `train`.",
)
standardize.mistake(
    "tables_pooled",
    _scale_with(lambda rows, train, test: _z(rows, np.vstack([train, test]))),
    "Your mean and standard deviation come from both tables together. The test rows get no say.",
)
standardize.mistake(
    "measured_on_test",
    _scale_with(lambda rows, train, test: _z(rows, test)),
    "Your mean and standard deviation come from `test`. They should come from `train`.",
)
standardize.mistake(
    "variance_not_std",
    _scale_with(lambda rows, train, test: (rows - train.mean(0)) / train.var(0)),
    "You divide by the variance. The standard deviation is its square root.",
)
standardize.mistake(
    "root_of_std",
    _scale_with(lambda rows, train, test: (rows - train.mean(0)) / np.sqrt(train.std(0))),
    "You divide by the root of the standard deviation, which has had its root taken already.",
)
standardize.mistake(
    "n_minus_one",
    _scale_with(lambda rows, train, test: (rows - train.mean(0)) / train.std(0, ddof=1)),
    """Your standard deviation divides by n − 1, as `ddof=1` and pandas do. Use NumPy's default,
    which divides by n.""",
)
standardize.mistake(
    "no_axis",
    _scale_with(lambda rows, train, test: (rows - train.mean()) / train.std()),
    "You use one mean and one standard deviation for the whole table. Which `axis` gives columns?",
)
standardize.mistake(
    "no_axis_and_scaled_alone",
    _scale_with(lambda rows, train, test: (rows - rows.mean()) / rows.std()),
    """Each table is scaled by one mean and one standard deviation of its own. You need one of each
    for every column, and they must all come from `train`.""",
)
standardize.mistake(
    "row_means",
    _scale_with(lambda rows, train, test: (rows - train.mean(1)) / train.std(1)),
    "You take a mean for each row. You need one for each column.",
)
standardize.mistake(
    "shared_std",
    _scale_with(lambda rows, train, test: (rows - train.mean(0)) / train.std()),
    "Each column has its own mean, but they share one standard deviation. `std` needs `axis` too.",
)
standardize.mistake(
    "shared_mean",
    _scale_with(lambda rows, train, test: (rows - train.mean()) / train.std(0)),
    "Each column has its own standard deviation, but they share one mean. `mean` needs `axis` too.",
)
standardize.mistake(
    "only_centred",
    _scale_with(lambda rows, train, test: rows - train.mean(0)),
    "The columns are centred, but keep their old spread. What should they be divided by?",
)
standardize.mistake(
    "only_scaled",
    _scale_with(lambda rows, train, test: rows / train.std(0)),
    "The columns have the right spread, but are not centred. What should be subtracted first?",
)
standardize.mistake(
    "only_mean_divided",
    _scale_with(lambda rows, train, test: rows - train.mean(0) / train.std(0)),
    "Only the mean is divided, because Python divides before it subtracts. Add brackets.",
)
standardize.mistake(
    "min_max_scaling",
    _scale_with(lambda rows, train, test: (rows - train.min(0)) / np.ptp(train, axis=0)),
    "This squeezes the training rows between 0 and 1. Standardising uses the mean and `std`.",
)
standardize.mistake(
    "test_unscaled",
    lambda train, test: (_z(train, train), test),
    """The test rows come back unscaled. If you measure `train` after scaling it, you get a mean of
    0 and a spread of 1, which change nothing. Store both first, and apply them to `test` too.""",
)
standardize.mistake(
    "train_only",
    lambda train, test: _z(train, train),
    "The training rows are right. Return the scaled test rows with them, as a pair.",
)


@function(
    "An epoch of mini-batches",
    """Write `minibatch_epoch(weights, X, y, learning_rate, batch_size)`. Go through the rows once,
    in order, `batch_size` at a time, and make one update from each batch. The last batch may be
    short. `X` has its column of ones. Return the final weights, and leave `weights` as it was.
    You may call your `gradient_step`.""",
    example=([0, 0], [[1, 1], [1, 2], [1, 4]], [1, 3, 3], 0.01, 1),
    inputs=[
        ([1, 2], [[1, 1], [1, 2], [1, 4]], [2, 7, 4], 0.1, 2),  # a short last batch
        ([0.5, -1], *_rows(4, 1, seed=6), 0.05, 1),
        ([2, 0.5], *_rows(5, 1, seed=7), 0.03, 8),  # one batch, larger than the data
        ([0, 1, -1], *_rows(9, 2, seed=8), 0.02, 3),
        ([0.3, 0, 1], *_rows(11, 2, seed=9), 0.01, 4),
    ],
    hints=[
        "Each update is a step of batch descent, on a few of the rows.",
        "`range(0, len(y), batch_size)` gives the first row of each batch.",
        """Take `X[first : first + batch_size]`, and the same slice of `y`. A slice that runs past
        the end just stops there. Each step starts from the weights that the last one left.""",
    ],
    why="""Each batch is treated as if it were the whole data, so its gradient is a mean over its
    own rows, however many it has. A `batch_size` of 1 gives stochastic descent and one of n gives
    batch descent, so this one function holds all three methods.""",
)
def minibatch_epoch(
    weights: Vector, X: Matrix, y: Vector, learning_rate: float, batch_size: int
) -> Vector:
    """The weights after one pass through the rows, with an update for each batch."""
    for first in range(0, len(y), batch_size):
        rows = slice(first, first + batch_size)
        errors = X[rows] @ weights - y[rows]
        weights = weights - learning_rate * X[rows].T @ errors / len(errors)
    return weights


def _batches(n: int, size: int) -> list[Any]:
    return np.split(np.arange(n), range(size, n, size))


def _epoch_with(batches: Part = _batches, scale: Part = lambda rows, n, size: 1) -> Part:
    """An epoch over `batches(n, size)`, each step multiplied by `scale(its rows, n, size)`."""

    def run(w: Vector, X: Matrix, y: Vector, rate: float, size: int) -> Vector:
        for rows in batches(len(y), size):
            w = _by_batches(w, X, y, rate * scale(len(rows), len(y), size), [rows])
        return w

    return run


minibatch_epoch.alternative(_epoch_with())
minibatch_epoch.mistake(
    "short_batch_dropped",
    _epoch_with(lambda n, size: [rows for rows in _batches(n, size) if len(rows) == size]),
    "The short batch at the end is left out. Every row should be used once.",
)
minibatch_epoch.mistake(
    "divided_by_batch_size",
    _epoch_with(scale=lambda rows, n, size: rows / size),
    "You divide by `batch_size`, even when the batch is short. Divide by the rows that it has.",
)
minibatch_epoch.mistake(
    "divided_by_all",
    _epoch_with(scale=lambda rows, n, size: rows / n),
    "You divide by the number of rows in the whole data. Each gradient is a mean over its batch.",
)
minibatch_epoch.mistake(
    "sum_not_mean",
    _epoch_with(scale=lambda rows, n, size: rows),
    "Each step uses the sum over its batch, so larger batches take longer steps. Take the mean.",
)
minibatch_epoch.mistake(
    "uphill",
    _epoch_with(scale=lambda rows, n, size: -1),
    "Each step goes uphill. The error is prediction minus target, and the gradient is subtracted.",
)
minibatch_epoch.mistake(
    "first_batch_only",
    _epoch_with(lambda n, size: _batches(n, size)[:1]),
    "Only the first batch is used. Does your `return` wait for the loop to finish?",
)
minibatch_epoch.mistake(
    "last_batch_only",
    _epoch_with(lambda n, size: _batches(n, size)[-1:]),
    "Only the last batch counts. Each step must start from the weights that the one before left.",
)
minibatch_epoch.mistake(
    "all_rows_each_step",
    _epoch_with(lambda n, size: [np.arange(n) for _ in _batches(n, size)]),
    "You make the right number of updates, but each uses all the rows. Pass it only its batch.",
)
minibatch_epoch.mistake(
    "batches_overlap",
    _epoch_with(lambda n, size: [np.arange(n)[first : first + size] for first in range(n)]),
    "Your batches overlap, each starting one row after the last. Move on by `batch_size` rows.",
)
minibatch_epoch.mistake(
    "one_full_batch",
    _epoch_with(lambda n, size: _batches(n, n)),
    "You make one update from all the rows, whatever `batch_size` is. That is batch descent.",
)
minibatch_epoch.mistake(
    "update_per_row",
    _epoch_with(lambda n, size: _batches(n, 1)),
    "You update after every row, whatever `batch_size` is. That is stochastic descent.",
)
