"""Exercises for lesson 02, simple linear regression."""

import numpy as np

from course_lib.practice.authoring import ByHand, Scalar, Vector, function, noisy_line, repair


@function(
    "Predict with a line",
    r"""Write `predict_line(x, intercept, slope)`. It takes an array `x` and returns an array with
    the prediction $\hat y = w_0 + w_1 x$ for each of its values.""",
    example=([1, 2, 4], 0.4, 0.8),
    inputs=[([2, 5], 3.0, 2.0), ([110, 125, 140], -48.0, 0.6), ([-3, 0, 0.5, 7], 1.5, -2.5)],
    hints=[
        "Which argument is $w_0$, and which is $w_1$?",
        "NumPy does arithmetic on a whole array at once: `2 * x` doubles every value of `x`.",
        "Multiply `x` by `slope`, add `intercept`, and return the result.",
    ],
    why="""The line starts at the intercept and rises by the slope for each unit of `x`. NumPy
    applies both steps to every value, so no loop is needed.""",
)
def predict_line(x: Vector, intercept: float, slope: float) -> Vector:
    """The line's prediction for each value of x."""
    return intercept + slope * x


predict_line.alternative(lambda x, w0, w1: [w1 * value + w0 for value in x])
predict_line.mistake(
    "no_intercept",
    lambda x, w0, w1: w1 * x,
    "The intercept is missing, so your line passes through zero. What should it predict at x = 0?",
)
predict_line.mistake(
    "weights_swapped",
    lambda x, w0, w1: w1 + w0 * x,
    "Slope and intercept are swapped. Which of them says how much the prediction changes with x?",
)
predict_line.mistake(
    "slope_times_intercept",
    lambda x, w0, w1: w1 * (x + w0),
    "The slope multiplies the intercept as well as x. Look at your brackets.",
)
predict_line.mistake(
    "intercept_times_x",
    lambda x, w0, w1: (w0 + w1) * x,
    "The intercept is multiplied by x too. It should add the same amount to every prediction.",
)
predict_line.mistake(
    "slope_unused",
    lambda x, w0, w1: w0 + x,
    "The slope is not used: your line always rises by 1 for each unit of x.",
)
predict_line.mistake(
    "slope_added",
    lambda x, w0, w1: w0 + w1 + x,
    "The slope is added to x. In the formula, $w_1 x$ means one times the other.",
)


residual_by_hand = ByHand(
    "A residual by hand",
    r"""A line predicts weight in kg from height in cm: $\hat y = -48 + 0.6 x$. One child is 130 cm
    tall and weighs 27 kg. What is this child's residual?""",
    answer=27 - predict_line(130, -48, 0.6),
    decimals=1,
    unit="kg",
    hints=[
        "Start with the weight that the line predicts for this child.",
        r"The prediction is $-48 + 0.6 \times 130$. A residual is actual minus predicted.",
    ],
    why="""The line predicts 30 kg, so the residual is 27 − 30 = {answer} kg. It is negative because
    the child weighs less than predicted: the point lies below the line.""",
)
residual_by_hand.mistake(
    "reversed_subtraction",
    30 - 27,
    "That is predicted minus actual. A residual goes the other way round.",
)
residual_by_hand.mistake(
    "prediction_given", 30, "That is the prediction. How far is the actual weight from it?"
)
residual_by_hand.mistake(
    "squared", (27 - 30) ** 2, "That is the squared residual. A residual keeps its sign."
)
residual_by_hand.mistake(
    "no_intercept", 27 - 0.6 * 130, "Your prediction leaves out the intercept."
)
residual_by_hand.mistake(
    "intercept_sign", 27 - (48 + 0.6 * 130), "The intercept is −48, and you used +48."
)


@function(
    "Mean squared error",
    r"""Write `mse(y_true, y_pred)`. It takes two arrays of the same length and returns one number,
    the mean of the squared residuals: $\frac{1}{n} \sum_i (y_i - \hat y_i)^2$.""",
    example=([1, 3, 3, 2, 5], [1.2, 2, 3.6, 2.8, 4.4]),
    inputs=[
        ([4, 1, 7], [2, 2, 3]),  # residuals of both signs, which do not average to zero
        ([20, 31, 26, 24], [22.5, 34, 26.5, 30]),  # every prediction too high
        ([0.001, 0.004, 0.002, 0.007, 0.003], [0.002, 0.001, 0.002, 0.003, 0.005]),  # tiny
        noisy_line(12),
    ],
    hints=[
        "Read the name backwards: first the errors, then their squares, then the mean.",
        "`y_true - y_pred` gives every residual at once, and `** 2` squares each of them.",
        "Set `residuals = y_true - y_pred`, then pass their squares to `np.mean`.",
    ],
    why="""Squaring comes first, so that residuals above and below the line cannot cancel. Taking
    the mean, and not the sum, lets you compare fits to different numbers of rows.""",
)
def mse(y_true: Vector, y_pred: Vector) -> Scalar:
    """The mean of the squared residuals."""
    residuals = y_true - y_pred
    return np.mean(residuals**2)


@mse.alternative
def _(y_true: Vector, y_pred: Vector) -> float:
    total = 0.0
    for actual, predicted in zip(y_true, y_pred, strict=True):
        total += (predicted - actual) ** 2
    return total / len(y_true)


mse.mistake(
    "sum_not_mean",
    lambda y, p: np.sum((y - p) ** 2),
    """Your result is n times too large, where n is the number of rows. You have the sum of the
    squared residuals; what turns a sum into a mean?""",
)
mse.mistake(
    "square_after_mean",
    lambda y, p: np.mean(y - p) ** 2,
    "You square after averaging, so residuals of opposite sign cancel first. Square each one.",
)
mse.mistake(
    "square_after_sum",
    lambda y, p: np.sum(y - p) ** 2 / len(y),
    "You square after summing, so residuals of opposite sign cancel first. Square each one.",
)
mse.mistake(
    "squared_total",
    lambda y, p: np.sum(y - p) ** 2,
    "You square after summing, and never divide by n. Square each residual, then take the mean.",
)
mse.mistake(
    "absolute_error",
    lambda y, p: np.mean(np.abs(y - p)),
    "This is the mean absolute error. What does MSE do to each residual to remove its sign?",
)
mse.mistake(
    "root_taken",
    lambda y, p: np.sqrt(mse(y, p)),
    "This is the root of the MSE, known as RMSE. The MSE itself stays in squared units.",
)
mse.mistake(
    "not_squared",
    lambda y, p: np.mean(y - p),
    "The residuals are not squared, so those above and below the line cancel.",
)
mse.mistake(
    "halved",
    lambda y, p: mse(y, p) / 2,
    "Your result is half the MSE. Some books divide by 2 as well; this formula does not.",
)
mse.mistake(
    "times_half_n",
    lambda y, p: 1 / 2 * len(y) * np.sum((y - p) ** 2),
    "Your sum of squares ends up multiplied by n/2. The MSE divides it by n alone.",
)
mse.mistake(
    "n_minus_one",
    lambda y, p: np.sum((y - p) ** 2) / (len(y) - 1),
    "You divide by n − 1, as for a sample variance. A mean divides by the number of rows.",
)
mse.mistake(
    "variance_of_residuals",
    lambda y, p: np.var(y - p),
    """This is the variance of the residuals, which misses a line that is too high everywhere.
    Square the residuals themselves, without subtracting their mean.""",
)
mse.mistake(
    "only_prediction_squared",
    lambda y, p: np.mean(y - p**2),
    "Only `y_pred` is squared, because `**` comes before `-`. Where do the brackets go?",
)
mse.mistake(
    "difference_of_squares",
    lambda y, p: np.mean(y**2 - p**2),
    "You subtract the squares. Subtract first, then square the difference.",
)
mse.mistake(
    "doubled_not_squared",
    lambda y, p: np.mean((y - p) * 2),
    "The residuals are doubled, not squared. One star multiplies; a power needs two.",
)
mse.mistake(
    "mean_not_taken",
    lambda y, p: (y - p) ** 2,
    "These are the squared residuals, one for each row. One step remains, to make them one number.",
)


def _last_row_only(y_true: Vector, y_pred: Vector) -> float:
    return (y_true[-1] - y_pred[-1]) ** 2 / len(y_true)


mse.mistake(
    "last_row_only",
    _last_row_only,
    "Only the last row counts. Every row's square must be added to the total.",
)


# Neither x nor y has mean 0 or spread 1, and no line fits exactly: easy data would hide mistakes.
PAIRS = [([1, 2, 6], [2, 7, 8]), ([8, 2, 5, 3], [-1, 9, 6, 4]), noisy_line(9), noisy_line(20, 1)]


@function(
    "The least-squares line",
    r"""Write `fit_line(x, y)`. It takes two arrays and returns `(intercept, slope)` for the line
    with the smallest mean squared error:

    $$w_1 = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{\sum_i (x_i - \bar x)^2},
    \qquad w_0 = \bar y - w_1 \bar x$$""",
    example=([1, 2, 4, 3, 5], [1, 3, 3, 2, 5]),
    inputs=PAIRS,
    returns=("the intercept", "the slope"),
    hints=[
        "Find the slope first, because the intercept needs it. A bar means a mean: `x.mean()`.",
        "Set `dx = x - x.mean()` and `dy = y - y.mean()`. The slope is one sum divided by another.",
        """The slope is `np.sum(dx * dy) / np.sum(dx**2)`. Put it into the formula for $w_0$, and
        end with `return intercept, slope`.""",
    ],
    why=r"""The top of the fraction measures how x and y move together, and the bottom how much x
    moves by itself. The intercept then lifts the line until it passes through the point of means,
    $(\bar x, \bar y)$.""",
)
def fit_line(x: Vector, y: Vector) -> tuple[float, float]:
    """The intercept and slope of the least-squares line."""
    dx = x - x.mean()
    dy = y - y.mean()
    slope = np.sum(dx * dy) / np.sum(dx**2)
    intercept = y.mean() - slope * x.mean()
    return intercept, slope


def _slope(x: Vector, y: Vector) -> float:
    return fit_line(x, y)[1]


def _with_slope(x: Vector, y: Vector, slope: float) -> tuple[float, float]:
    """What a learner returns whose slope is wrong, but whose intercept follows from it."""
    return y.mean() - slope * x.mean(), slope


fit_line.alternative(lambda x, y: np.polyfit(x, y, 1)[::-1])
fit_line.mistake(
    "slope_first",
    lambda x, y: fit_line(x, y)[::-1],
    "Both numbers are right, but slope and intercept are swapped. Return the intercept first.",
)
fit_line.mistake(
    "slope_only",
    _slope,
    "That is the slope, and it is right. Return the intercept too, as `intercept, slope`.",
)
fit_line.mistake(
    "x_from_y",
    lambda x, y: fit_line(y, x),
    "This line predicts x from y, which is a different line. Have x and y changed places?",
)
fit_line.mistake(
    "spread_of_y",
    lambda x, y: _with_slope(x, y, _slope(y, x)),
    "The slope is divided by the spread of y. Whose squared deviations go under the line?",
)
fit_line.mistake(
    "slope_inverted",
    lambda x, y: _with_slope(x, y, 1 / _slope(x, y)),
    "The fraction for the slope is upside down. Its units should be y per unit of x.",
)
fit_line.mistake(
    "means_not_subtracted",
    lambda x, y: _with_slope(x, y, x @ y / (x @ x)),
    "The slope uses x and y as they are. Subtract each one's mean before you multiply.",
)
fit_line.mistake(
    "bottom_not_centred",
    lambda x, y: _with_slope(x, y, (x - x.mean()) @ y / (x @ x)),
    r"The bottom of the fraction sums $x^2$. It needs the mean subtracted too, as the top has.",
)
fit_line.mistake(
    "through_origin",
    lambda x, y: (0, x @ y / (x @ x)),
    "This is the best line through the origin. The formula subtracts the means first.",
)
fit_line.mistake(
    "mixed_divisors",
    lambda x, y: _with_slope(x, y, np.cov(x, y)[0, 1] / np.var(x)),
    """The slope is off by n / (n − 1). Is the top divided by n − 1, and the bottom by n? Some of
    NumPy's functions differ in just that way.""",
)
fit_line.mistake(
    "sum_over_mean",
    lambda x, y: _with_slope(x, y, _slope(x, y) * len(x)),
    "The slope is n times too large: the top of your fraction is a sum, but the bottom is a mean.",
)
fit_line.mistake(
    "mean_over_sum",
    lambda x, y: _with_slope(x, y, _slope(x, y) / len(x)),
    "The slope is n times too small: the top of your fraction is a mean, but the bottom is a sum.",
)
fit_line.mistake(
    "std_not_variance",
    lambda x, y: _with_slope(x, y, _slope(x, y) * x.std()),
    "You divide by the standard deviation of x. The formula has no root: it needs the variance.",
)
fit_line.mistake(
    "correlation_as_slope",
    lambda x, y: _with_slope(x, y, np.corrcoef(x, y)[0, 1]),
    "Your slope is the correlation, which has no units. Only the spread of x goes under the line.",
)
fit_line.mistake(
    "intercept_sign",
    lambda x, y: (y.mean() + _slope(x, y) * x.mean(), _slope(x, y)),
    r"The slope is right. In the intercept, $w_1 \bar x$ has the wrong sign.",
)
fit_line.mistake(
    "means_swapped",
    lambda x, y: (x.mean() - _slope(x, y) * y.mean(), _slope(x, y)),
    "The slope is right. In the intercept, the means of x and y have changed places.",
)
fit_line.mistake(
    "intercept_at_mean",
    lambda x, y: (y.mean(), _slope(x, y)),
    r"The slope is right, but your intercept is the line's height at $\bar x$, not at x = 0.",
)
fit_line.mistake(
    "zero_intercept",
    lambda x, y: (0, _slope(x, y)),
    "The slope is right, but the intercept is 0. The line must pass through the point of means.",
)
fit_line.mistake(
    "intercept_per_row",
    lambda x, y: (y - _slope(x, y) * x, _slope(x, y)),
    "The slope is right, but you get an intercept for every row. Its formula uses the two means.",
)
fit_line.mistake(
    "summed_before_product",
    lambda x, y: _with_slope(x, y, 0),
    """Your slope is always 0, because deviations add up to zero. Multiply each x deviation by
    its own y deviation before you add anything.""",
)
fit_line.mistake(
    "divided_row_by_row",
    lambda x, y: _with_slope(x, y, np.sum((y - y.mean()) * (dx := x - x.mean()) / dx**2)),
    "You divide row by row. Add up the top and the bottom of the fraction first, and then divide.",
)
fit_line.mistake(
    "square_after_sum",
    lambda x, y: _with_slope(x, y, (x - x.mean()) @ (y - y.mean()) / np.sum(x - x.mean()) ** 2),
    """You square the x deviations after adding them, and they add up to zero. Square each one
    first.""",
)


read_slope = ByHand(
    "Read the slope",
    r"""Take the line $\hat y = -48 + 0.6 x$ again, with height in cm and weight in kg. One child is
    15 cm taller than another. How much heavier does the line predict the taller child to be?""",
    answer=0.6 * 15,
    decimals=1,
    unit="kg",
    hints=[
        "Say the slope aloud with its units. What does one more centimetre do to the prediction?",
        "Predict for 120 cm and for 135 cm, and subtract. What happens to the intercept?",
    ],
    why="""Each centimetre adds 0.6 kg to the prediction, so 15 cm add {answer} kg. The intercept is
    in both predictions and cancels, which is why you do not need either child's height.""",
)
read_slope.mistake(
    "intercept_included",
    -48 + 0.6 * 15,
    "That is the prediction for a height of 15 cm. In a difference, what happens to the intercept?",
)
read_slope.mistake(
    "one_unit_only", 0.6, "That is the difference for 1 cm. These children differ by 15."
)
read_slope.mistake(
    "divided_by_slope",
    15 / 0.6,
    "You divided by the slope. It is in kg per cm: which way gives kg?",
)


@repair(
    "Repair the correlation",
    r"""This function should return the correlation,

    $$r = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}
    {\sqrt{\sum_i (x_i - \bar x)^2 \, \sum_i (y_i - \bar y)^2}}$$

    It runs without an error, but its answer changes when you measure height in metres, and a
    correlation has no units. Find the two faults and mend them.""",
    example=([1, 2, 4, 3, 5], [1, 3, 3, 2, 5]),
    inputs=PAIRS,
    hints=[
        "Go through the formula one symbol at a time, and find each one in the code.",
        "The formula treats x and y alike. Does the code? Then look at the bottom of the fraction.",
        "`dy` needs the mean of `y`, and the bottom of the fraction needs `np.sqrt`.",
    ],
    why="""Each variable is centred on its own mean. The root gives the bottom of the fraction the
    same units as the top, so they cancel and r lies between −1 and 1. Changing the units, or
    swapping x and y, is a quick test of any correlation code: the answer must not move.""",
)
def repair_correlation(x: Vector, y: Vector) -> float:
    """How closely the points follow a line, from -1 to 1."""
    dx = x - x.mean()
    dy = y - y.mean()
    return np.sum(dx * dy) / np.sqrt(np.sum(dx**2) * np.sum(dy**2))


@repair_correlation.broken
def _(x: Vector, y: Vector) -> float:
    dx = x - x.mean()
    dy = y - x.mean()
    return np.sum(dx * dy) / (np.sum(dx**2) * np.sum(dy**2))


repair_correlation.alternative(lambda x, y: np.corrcoef(x, y)[0, 1])
repair_correlation.mistake(
    "still_no_root",
    lambda x, y: repair_correlation(x, y) / (len(x) * x.std() * y.std()),
    "The centring is mended. One fault remains: look at the bottom of the fraction.",
)
repair_correlation.mistake(
    "still_wrong_centre",
    lambda x, y: repair_correlation(x, y) * y.std() / np.sqrt(np.mean((y - x.mean()) ** 2)),
    "The root is in place. One fault remains: what is subtracted from y?",
)
repair_correlation.mistake(
    "root_of_x_only",
    lambda x, y: repair_correlation(x, y) / np.linalg.norm(y - y.mean()),
    "The root covers only the sum for x. It belongs over the product of both sums.",
)
repair_correlation.mistake(
    "root_twice",
    lambda x, y: repair_correlation(x, y) * np.sqrt(len(x) * x.std() * y.std()),
    "The root is taken twice. Once, over the product of the two sums, is enough.",
)
repair_correlation.mistake(
    "squared_correlation",
    lambda x, y: repair_correlation(x, y) ** 2,
    "This is the square of the correlation, which has lost the direction of the line.",
)
repair_correlation.mistake(
    "sign_lost",
    lambda x, y: abs(repair_correlation(x, y)),
    "The size is right, but yours is never negative. A falling line has a negative correlation.",
)
repair_correlation.mistake(
    "slope_returned", _slope, "This is the slope, which still has units: y per unit of x."
)
repair_correlation.mistake(
    "halved_not_rooted",
    lambda x, y: 2 * repair_correlation(x, y) / (len(x) * x.std() * y.std()),
    """The bottom is halved, where it needs a root. (In Python, a power of one half needs
    brackets round the half.)""",
)
repair_correlation.mistake(
    "second_root_on_top",
    lambda x, y: repair_correlation(x, y) * len(y) * y.var(),
    "The second root multiplies the whole fraction. Put brackets round the bottom.",
)
