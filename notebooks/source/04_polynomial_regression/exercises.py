"""Exercises for lesson 04, polynomial regression."""

import numpy as np

from course_lib import PolynomialRegression
from course_lib.practice.authoring import (
    ByHand,
    Choose,
    Matrix,
    Scalar,
    Vector,
    function,
    noisy_line,
    repair,
)

read_residual_bend = Choose(
    "Read the residual plot",
    "Use the plot above. What does the line do for cars of about 100 horsepower?",
    right=(
        "It promises more miles per gallon than most of them give",
        "Their residuals are mostly negative: the actual value is below the prediction.",
    ),
    wrong=[
        (
            "It promises fewer miles per gallon than most of them give",
            "A residual is actual minus predicted. Which is larger when it is below zero?",
        ),
        (
            "It is right on average, as its residuals add up to zero",
            "They add up to zero over all the cars. Look at only those near 100 horsepower.",
        ),
        (
            "It predicts a negative number of miles per gallon",
            "The height of a point here is a miss, and not a prediction.",
        ),
    ],
    hints=[
        "Find 100 on the horizontal axis. Are most points there above the line at zero, or below?",
        "They are below zero, and a residual is the actual value minus the prediction.",
    ],
    why="""Near 100 horsepower most residuals are negative, so the predictions are too high. Misses
    in other ranges balance them, which is why an overall average cannot reveal a bend.""",
)


@function(
    "Powers as features",
    """Write `powers(x, degree)`. It takes an array of n values and returns a table of shape
    (n, degree), whose columns are `x`, its square, its cube and so on. Leave out the column of
    ones: the model adds that itself.""",
    example=([2, 3], 3),
    inputs=[([3, 5, 4], 2), ([-2, 0.5, 4], 3), ([1.5, 7, -3, 2], 1), ([0.3, 2.5], 5)],
    hints=[
        "Make one column at a time. Which exponents do you need, and which `range` gives them?",
        "`x ** k` is one column, and `np.column_stack` sets a list of columns side by side.",
        "Collect `x ** k` for `k in range(1, degree + 1)` in a list, and stack it.",
    ],
    why="""`range` stops before its second argument, hence the `+ 1`. Each row of the result still
    describes one car, which now has `degree` features, all made from one measurement.""",
)
def powers(x: Vector, degree: int) -> Matrix:
    """The columns x, x squared, and so on up to this degree."""
    return np.column_stack([x**k for k in range(1, degree + 1)])


powers.alternative(lambda x, d: x[:, None] ** np.arange(1, d + 1))
powers.alternative(lambda x, d: [[value ** (k + 1) for k in range(d)] for value in x])
powers.mistake(
    "exponents_from_zero",
    lambda x, d: x[:, None] ** np.arange(d),
    "Your exponents start at 0 and stop one short. `range(3)` gives 0, 1 and 2.",
)
powers.mistake(
    "ones_column",
    lambda x, d: x[:, None] ** np.arange(d + 1),
    "There is a column of ones in front: that is `x ** 0`. Start from the first power.",
)
powers.mistake(
    "highest_missing",
    lambda x, d: np.column_stack([x**k for k in range(1, d)]),
    "The highest power is missing. `range` stops before its second argument.",
)
powers.mistake(
    "powers_in_rows",
    lambda x, d: powers(x, d).T,
    "The powers are in rows. Each value of x needs a row, and each power a column.",
)
powers.mistake(
    "highest_first",
    lambda x, d: powers(x, d)[:, ::-1],
    "The columns run from the highest power down. Put x itself first.",
)
powers.mistake(
    "multiples_not_powers",
    lambda x, d: x[:, None] * np.arange(1, d + 1),
    "These are multiples of x, which can only make a straight line. A power is `**`.",
)
powers.mistake(
    "base_and_exponent_swapped",
    lambda x, d: np.arange(1, d + 1) ** x[:, None],
    "Base and exponent have changed places: you have 2 to the power x for x squared.",
)
powers.mistake(
    "highest_only",
    lambda x, d: x**d,
    "That is the highest power alone. Include all the lower ones.",
)
powers.mistake(
    "highest_repeated",
    lambda x, d: np.column_stack([x**d] * d),
    "Every column is the highest power. The exponent should change from column to column.",
)
powers.mistake(
    "repeated_squaring",
    lambda x, d: x[:, None] ** 2 ** np.arange(d),
    "Each column is the square of the last, so the exponents run 1, 2, 4. Multiply by x instead.",
)
powers.mistake(
    "reshaped_not_transposed",
    lambda x, d: powers(x, d).T.reshape(-1, d),
    """The right numbers are in the wrong places: they were poured into the new shape in order,
    where rows and columns should be exchanged.""",
)


def _mpg(horsepower: float) -> float:
    return 60 - 0.5 * horsepower + 0.001 * horsepower**2


parabola_by_hand = ByHand(
    "The same step, twice",
    r"""Take a parabola with round weights, $\hat y = 60 - 0.5 x + 0.001 x^2$, for mpg from
    horsepower. By how much does the prediction change from 50 to 100 horsepower? And from 150 to
    200? A fall is a negative change.""",
    answer=(_mpg(100) - _mpg(50), _mpg(200) - _mpg(150)),
    names=("first", "second"),
    decimals=1,
    unit="mpg",
    hints=[
        "Work out all four predictions, then subtract: the later one minus the earlier one.",
        r"At 50 horsepower the prediction is $60 - 0.5 \times 50 + 0.001 \times 2500$.",
    ],
    why="""The changes are {answer}. The term in $x$ takes off 25 both times, but the term in $x^2$
    gives back more as $x$ grows. A curve has no one slope.""",
)
parabola_by_hand.mistake(
    "linear_term_only", (-25, -25), "That is the term in $x$ alone. $x^2$ changes too."
)
parabola_by_hand.mistake(
    "step_squared",
    (-25 + 0.001 * 50**2, -25 + 0.001 * 50**2),
    "You square the step of 50. Square each horsepower first, and then subtract.",
)
parabola_by_hand.mistake(
    "signs_lost",
    (_mpg(50) - _mpg(100), _mpg(150) - _mpg(200)),
    "The sizes are right. The predictions fall, so the changes are negative.",
)
parabola_by_hand.mistake(
    "predictions_given",
    (_mpg(100), _mpg(200)),
    "Those are the predictions at 100 and 200. How far did each one move?",
)
parabola_by_hand.mistake(
    "square_term_sign",
    (-25 - 0.001 * (100**2 - 50**2), -25 - 0.001 * (200**2 - 150**2)),
    "The term in $x^2$ is added, so it works against the fall.",
)


def _split(n: int, training: int, seed: int) -> tuple[Vector, Vector, Vector, Vector]:
    x, y = noisy_line(n, seed)
    return x[:training], y[:training], x[training:], y[training:]


def _misses(x: Vector, y: Vector, x_new: Vector, y_new: Vector, degree: int) -> Vector:
    return y_new - np.polynomial.Polynomial.fit(x, y, degree)(x_new)


@function(
    "The error on held-out rows",
    """Write `held_out_mse(x_train, y_train, x_held, y_held, degree)`. It returns one number: the
    MSE that a polynomial of this degree makes on rows that it has never seen.""",
    example=([0, 1, 2], [0, 1, 4], [3, 4], [8, 19], 2),
    inputs=[
        ([0, 1, 2, 3], [1, 2, 2, 5], [1, 4, 5], [4, 3, 7], 1),
        (*_split(14, 8, seed=1), 2),
        (*_split(20, 10, seed=2), 3),
    ],
    given=["from course_lib import PolynomialRegression"],
    starter="model = PolynomialRegression(...)\nmodel.fit(...)\nreturn ...",
    hints=[
        "There are three steps: fit, predict, score. Which rows does each step get?",
        "`PolynomialRegression(degree).fit(...)` sees the training rows only. Everything after "
        "that uses the held-out rows only.",
        "The residuals are `y_held - model.predict(x_held)`. Take the mean of their squares.",
    ],
    why="""`y_held` is used once, after the fit is finished, so the curve cannot have bent towards
    it. That is what makes the score a fair trial.""",
)
def held_out_mse(
    x_train: Vector, y_train: Vector, x_held: Vector, y_held: Vector, degree: int
) -> Scalar:
    """The MSE of a polynomial on rows that it was not fitted to."""
    model = PolynomialRegression(degree).fit(x_train, y_train)
    return np.mean((y_held - model.predict(x_held)) ** 2)


held_out_mse.alternative(lambda *given: sum(_misses(*given) ** 2) / len(given[2]))
held_out_mse.mistake(
    "training_error",
    lambda x, y, u, v, d: held_out_mse(x, y, x, y, d),
    "This is the training error: you score the curve on the rows that it was fitted to.",
)
held_out_mse.mistake(
    "fitted_on_held_out",
    lambda x, y, u, v, d: held_out_mse(u, v, u, v, d),
    "You fit to the held-out rows, so they are no longer unseen. Fit to the training rows.",
)
held_out_mse.mistake(
    "fitted_on_all",
    lambda x, y, u, v, d: held_out_mse(np.append(x, u), np.append(y, v), u, v, d),
    "You fit to all the rows together, so the curve has seen the rows that test it.",
)
held_out_mse.mistake(
    "sets_swapped",
    lambda x, y, u, v, d: held_out_mse(u, v, x, y, d),
    "The two sets have changed places: you fit to the held-out rows, and score on the others.",
)
held_out_mse.mistake(
    "default_degree",
    lambda x, y, u, v, d: held_out_mse(x, y, u, v, 2),
    "You always fit a parabola, which is the default. Pass `degree` on to the model.",
)
held_out_mse.mistake(
    "always_a_line",
    lambda x, y, u, v, d: held_out_mse(x, y, u, v, 1),
    "You always fit a straight line. Pass `degree` on to the model.",
)
held_out_mse.mistake(
    "r2_returned",
    lambda x, y, u, v, d: 1 - held_out_mse(x, y, u, v, d) / v.var(),
    "The rows are right, but this is $R^2$. The task asks for the MSE.",
)
held_out_mse.mistake(
    "divided_by_training_rows",
    lambda *given: np.sum(_misses(*given) ** 2) / len(given[0]),
    "You divide by the number of training rows. The mean is over the held-out rows.",
)
held_out_mse.mistake(
    "sum_not_mean",
    lambda *given: np.sum(_misses(*given) ** 2),
    "The rows are right, but you have the sum of the squared residuals, and not their mean.",
)
held_out_mse.mistake(
    "root_taken",
    lambda *given: np.sqrt(held_out_mse(*given)),
    "The rows are right, but this is the square root of the MSE.",
)
held_out_mse.mistake(
    "square_after_mean",
    lambda *given: np.mean(_misses(*given)) ** 2,
    "You square after averaging, so misses of opposite sign cancel first.",
)
held_out_mse.mistake(
    "absolute_error",
    lambda *given: np.mean(np.abs(_misses(*given))),
    "The rows are right, but you average the sizes of the residuals, and not their squares.",
)


bias_by_hand = ByHand(
    "Bias and variance by hand",
    """At one value of $x$, the truth is 20. Curves fitted to four different samples predict 21, 21,
    25 and 25 there. Going by these four, what are the bias and the variance?""",
    answer=(np.mean([21, 21, 25, 25]) - 20, np.var([21, 21, 25, 25])),
    names=("bias", "variance"),
    decimals=1,
    hints=[
        "Both start from the average prediction. Only one of them involves the truth.",
        "The average is 23. The bias compares it with 20. The variance is the mean of the squared "
        "distances of the four predictions from 23.",
    ],
    why="""The average prediction is 23, and each prediction is 2 away from it, which gives
    {answer}. As a check, the squared misses are 1, 1, 25 and 25, and their mean, 13, is the
    squared bias plus the variance.""",
)
bias_by_hand.mistake(
    "variance_from_truth",
    (3, 13),
    "The bias is right. Measure variance from the average, not from 20.",
)
bias_by_hand.mistake(
    "std_not_variance", (3, 2), "The bias is right. The other is the root of the variance."
)
bias_by_hand.mistake(
    "sum_not_mean", (3, 16), "The bias is right. The variance is a mean, and you have a sum."
)
bias_by_hand.mistake(
    "n_minus_one", (3, 16 / 3), "The bias is right. For the variance, divide by 4, not by 3."
)
bias_by_hand.mistake(
    "bias_squared", (9, 4), "The variance is right. The other is the bias squared."
)
bias_by_hand.mistake(
    "bias_sign", (-3, 4), "The variance is right. Bias is average prediction minus truth."
)
bias_by_hand.mistake(
    "average_as_bias", (23, 4), "The variance is right. How far is that average from the truth?"
)


@repair(
    "Repair the centring",
    """The years `x_train` were centred, and a parabola was fitted to the centred values and their
    squares. This function should prepare those same two columns for some new years, `x_new`. But
    the predictions come out absurd, and asking about one year alone always gives the same answer,
    whichever year it is. Find the two faults.""",
    example=([1990, 2000, 2010], [2003, 2020]),
    inputs=[
        ([1, 2, 6], [5, 8]),
        ([1960, 1975, 1981, 2000], [2010]),
        ([0.5, 4, 4.5, 9, 20], [-2, 3, 11]),
    ],
    hints=[
        "The weights were learned for distances from one particular year. Which year?",
        "Take the mean from `x_train`. Then ask which comes first, subtracting or squaring.",
        "Set `centred = x_new - x_train.mean()`, and stack `centred` with its own square.",
    ],
    why="""The centre is part of the model, so it comes from the training rows and never changes.
    And the order matters: a square that is centred afterwards is still almost a copy of the year,
    and is not the column that the weights were fitted to.""",
)
def repair_centred_columns(x_train: Vector, x_new: Vector) -> Matrix:
    """The centred value and its square, for each new row."""
    centre = x_train.mean()
    return np.column_stack([x_new - centre, (x_new - centre) ** 2])


@repair_centred_columns.broken
def _(x_train: Vector, x_new: Vector) -> Matrix:
    centre = x_new.mean()
    return np.column_stack([x_new - centre, x_new**2 - centre**2])


repair_centred_columns.alternative(lambda x, new: powers(new - sum(x) / len(x), 2))
repair_centred_columns.mistake(
    "still_new_centre",
    lambda x, new: powers(new - new.mean(), 2),
    "The square is mended. One fault remains: the centre moves with the rows that you ask about.",
)
repair_centred_columns.mistake(
    "still_difference_of_squares",
    lambda x, new: powers(new, 2) - [x.mean(), x.mean() ** 2],
    "The centre is mended. One fault remains: $x^2 - c^2$ is not the square of $x - c$.",
)
repair_centred_columns.mistake(
    "squared_before_centring",
    lambda x, new: powers(new, 2) - powers(x, 2).mean(axis=0),
    "You square first and centre afterwards. The model's column is the square of the centred year.",
)
repair_centred_columns.mistake(
    "raw_year_squared",
    lambda x, new: np.column_stack([new - x.mean(), new**2]),
    "The first column is right, but the second squares the raw year.",
)
repair_centred_columns.mistake(
    "centre_of_all_rows",
    lambda x, new: powers(new - np.append(x, new).mean(), 2),
    "Your centre is the mean of old and new rows together. The model knew only the old ones.",
)
repair_centred_columns.mistake(
    "training_columns",
    lambda x, new: powers(x - x.mean(), 2),
    "These are the columns for the training rows. Prepare the new ones.",
)
repair_centred_columns.mistake(
    "also_scaled",
    lambda x, new: powers((new - x.mean()) / x.std(), 2),
    "You also divide by the standard deviation. This model was fitted to years that were only "
    "centred, and new rows must be treated the same way.",
)
