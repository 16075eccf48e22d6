"""Exercises for lesson 00, the guide to the course and its NumPy."""

import numpy as np

from course_lib.practice.authoring import ByHand, Matrix, Scalar, Vector, function, repair


@function(
    "Pounds to kilograms",
    """The cars were weighed in pounds, and one pound is 0.4536 kg. Write `to_kilograms(pounds)`,
    which returns the same weight in kilograms.""",
    example=(2000.0,),
    inputs=[(10.0,), (3504.0,), (0.5,), (1835.0,)],
    tolerance=1e-4,  # admits the exact pound, 0.45359237 kg
    hints=[
        "One pound is 0.4536 kg. How many kilograms are two pounds? And ten?",
        "Python multiplies with `*`. The function's input is called `pounds`.",
        "Keep the word `return`, and replace the three dots with `pounds` times 0.4536.",
    ],
    why="""Each pound adds 0.4536 kg, so you multiply. This is a straight line already, with slope
    0.4536. Here you were told the slope; in regression, the computer finds it from examples.""",
)
def to_kilograms(pounds: float) -> float:
    """A weight in pounds, converted to kilograms."""
    return pounds * 0.4536


to_kilograms.alternative(lambda pounds: pounds / 2.20462)
to_kilograms.mistake(
    "divided_by_factor",
    lambda pounds: pounds / 0.4536,
    """You divided by 0.4536, which turns kilograms into pounds. A pound is less than a kilogram,
    so should the number grow or shrink?""",
)
to_kilograms.mistake(
    "factor_over_weight",
    lambda pounds: 0.4536 / pounds,
    "You divided 0.4536 by the weight, so heavier cars come out lighter. Try two pounds by hand.",
)
to_kilograms.mistake(
    "factor_added",
    lambda pounds: pounds + 0.4536,
    "You added 0.4536 once, but every one of the pounds is worth that much.",
)
to_kilograms.mistake(
    "not_converted", lambda pounds: pounds, "That is still the weight in pounds. Convert it first."
)
to_kilograms.mistake(
    "rough_factor",
    lambda pounds: pounds * 0.45,
    "Close, but 0.45 is too rough. Use all four digits of 0.4536.",
)


@function(
    "The mean of some values",
    """Write `mean_above(values, limit)`. It takes an array and a number, and returns the mean of
    the values that are greater than `limit`. There is always at least one.""",
    example=([1, 8, 4, 6], 4.0),
    inputs=[
        ([2, 9, 5, 6], 5.0),  # one value is exactly at the limit
        ([-4, 0, -1, -7, 7], -2.0),  # a zero that must be counted
        ([18, 31.5, 24, 40, 15, 27, 25.5], 24.5),
    ],
    hints=[
        "There are two steps: keep some of the values, then take the mean of those.",
        "`values > limit` is a mask. What does it do inside square brackets?",
        "`values[values > limit]` holds the values that you want. It has a `.mean()`.",
    ],
    why="""The mask picks out the values, and the mean is taken of what is left. The mean of the
    mask itself would answer another question: what share of the values are above the limit?""",
)
def mean_above(values: Vector, limit: float) -> Scalar:
    """The mean of the values that are greater than limit."""
    return values[values > limit].mean()


mean_above.alternative(lambda v, limit: sum(a for a in v if a > limit) / sum(v > limit))
mean_above.mistake(
    "mean_of_mask",
    lambda v, limit: np.mean(v > limit),
    "That is the mean of the mask: the share of values above the limit. Use it to pick the values.",
)
mean_above.mistake(
    "limit_included",
    lambda v, limit: v[v >= limit].mean(),
    "A value equal to the limit is being kept. The task says greater than.",
)
mean_above.mistake(
    "kept_below",
    lambda v, limit: v[v < limit].mean(),
    "You kept the values below the limit. Which way should the comparison point?",
)
mean_above.mistake(
    "not_filtered",
    lambda v, limit: v.mean(),
    "That is the mean of all the values. Pick out those above the limit first.",
)
mean_above.mistake(
    "sum_not_mean",
    lambda v, limit: v[v > limit].sum(),
    "You picked the right values, and have their sum. What turns it into a mean?",
)
mean_above.mistake(
    "divided_by_all",
    lambda v, limit: v[v > limit].sum() / len(v),
    "You add up the right values, but divide by the number of all the values, kept or not.",
)
mean_above.mistake(
    "mean_not_taken",
    lambda v, limit: v[v > limit],
    "Those are the right values. One step is left: their mean.",
)


bills_by_hand = ByHand(
    "Two bills by hand",
    """Work out `table @ costs` on paper, for these arrays.

    ```text
    table = np.array([[2, 1],
                      [4, 3]])
    costs = np.array([5, 10])
    ```""",
    answer=np.array([[2, 1], [4, 3]]) @ [5, 10],
    names=("first", "second"),
    decimals=0,
    hints=[
        "Each row of `table` is one shopper, and gives one number of the result.",
        "The first shopper bought 2 items at 5 each, and 1 item at 10.",
    ],
    why="""Each row is multiplied by the costs and added up: 2 × 5 + 1 × 10, and 4 × 5 + 3 × 10.
    That gives {answer}, one number for each row.""",
)
bills_by_hand.mistake(
    "down_the_columns",
    (2 * 5 + 4 * 10, 1 * 5 + 3 * 10),
    "You went down the columns of the table. `@` takes one row at a time.",
)
bills_by_hand.mistake(
    "cost_per_row",
    ((2 + 1) * 5, (4 + 3) * 10),
    "You gave each row one cost. Each cost belongs to a column, and every row uses both.",
)
bills_by_hand.mistake(
    "added_down_columns",
    (2 * 5 + 4 * 5, 1 * 10 + 3 * 10),
    "The products are right, but you added them down the columns. Add along each row.",
)
bills_by_hand.mistake(
    "products_not_added",
    (2 * 5, 1 * 10),
    "Those are the two products in the first row. `@` adds them, then does the second row.",
)


@function(
    "Above or below average",
    """Write `subtract_column_means(table)`. It returns a new table of the same shape, in which
    each entry has had the mean of its own column taken away.""",
    example=([[1, 10], [3, 30]],),
    inputs=[
        ([[1, 20], [5, 50]],),
        ([[2, 100], [4, 130], [9, 220]],),
        ([[1, -2, 30], [4, 0.5, 10], [2, 7, 14], [13, 1, 26]],),
    ],
    hints=[
        "First get one mean for each column. `mean` takes an `axis`, as `sum` does.",
        "`table.mean(axis=0)` is one row of means. Broadcasting can repeat it for every row.",
        "Subtract that row of means from `table`, and return the result.",
    ],
    why="""`axis=0` averages down the rows, leaving one mean for each column. Broadcasting then
    subtracts that row of means from every row. Every column of the result has a mean of zero.""",
)
def subtract_column_means(table: Matrix) -> Matrix:
    """The table, with each column's mean taken away from that column."""
    return table - table.mean(axis=0)


subtract_column_means.alternative(lambda t: np.transpose([c - sum(c) / len(c) for c in t.T]))
subtract_column_means.mistake(
    "overall_mean",
    lambda t: t - t.mean(),
    "You subtract one mean, that of the whole table. Which argument gives one for each column?",
)
subtract_column_means.mistake(
    "row_means_misfit",
    lambda t: t - t.mean(axis=1),
    """You take a mean for each row, and those fit the table only if it happens to be square.
    Which axis runs down a column?""",
)
subtract_column_means.mistake(
    "row_means",
    lambda t: t - t.mean(axis=1, keepdims=True),
    "Each entry has lost the mean of its row. It should lose the mean of its column.",
)
subtract_column_means.mistake(
    "sum_not_mean",
    lambda t: t - t.sum(axis=0),
    "You subtract each column's sum. The task asks for its mean.",
)
subtract_column_means.mistake(
    "means_returned",
    lambda t: t.mean(axis=0),
    "Those are the right means. Now take them away from the table.",
)
subtract_column_means.mistake(
    "reversed_subtraction",
    lambda t: t.mean(axis=0) - t,
    "The subtraction is the wrong way round. An entry above its mean should come out positive.",
)


@repair(
    "Repair the largest gap",
    """This function should return the largest gap between a measurement and the guess for that
    same measurement. `measured` has shape `(n,)`, and `guesses` arrives as a column, of shape
    `(n, 1)`. It runs without an error, yet even perfect guesses get a large gap. Mend it.""",
    example=([10, 20, 30], [[11], [18], [30]]),
    inputs=[
        ([4, 9], [[7], [8]]),  # the largest gap is a guess that is too high
        ([20, 35, 50], [[21], [29], [52]]),
        ([1.5, -2, 8, 3], [[1], [-2.25], [8.75], [3]]),
    ],
    hints=[
        "Put `print(gaps.shape)` inside the function. How many gaps should there be?",
        "Shape `(n,)` minus shape `(n, 1)` compares every measurement with every guess.",
        "Make `guesses` flat with `.ravel()` before you subtract.",
    ],
    why="""With both arrays flat, each measurement meets only its own guess, and there are n gaps.
    Before, there were n × n, and the largest compared one row's measurement with another's
    guess. Trying perfect guesses, which must give 0, is a quick test for this fault.""",
)
def repair_largest_gap(measured: Vector, guesses: Matrix) -> Scalar:
    """The largest distance between a measurement and its own guess."""
    gaps = np.abs(measured - guesses.ravel())  # abs drops any minus sign
    return gaps.max()


@repair_largest_gap.broken
def _(measured: Vector, guesses: Matrix) -> Scalar:
    gaps = np.abs(measured - guesses)  # abs drops any minus sign
    return gaps.max()


repair_largest_gap.alternative(lambda m, g: np.abs(m.reshape(-1, 1) - g).max())
repair_largest_gap.alternative(lambda m, g: max(abs(m - g[:, 0])))
repair_largest_gap.mistake(
    "still_every_pair",
    lambda m, g: np.abs(m - g).max(),
    """Every measurement still meets every guess, so one array is still flat and the other a
    column. `ravel` returns a new array: do you use it? And `.T` does nothing to a flat array.""",
)
repair_largest_gap.mistake(
    "first_guess_only",
    lambda m, g: np.abs(m - g[0]).max(),
    "Only the first guess is used. You need all of the first column.",
)
repair_largest_gap.mistake(
    "abs_lost",
    lambda m, g: (m - g.ravel()).max(),
    "The shapes are mended, but `np.abs` has gone, so a guess that is too high is overlooked.",
)
repair_largest_gap.mistake(
    "all_gaps",
    lambda m, g: np.abs(m - g.ravel()),
    "These are the right gaps. Return only the largest.",
)
repair_largest_gap.mistake(
    "array_of_one",
    lambda m, g: [repair_largest_gap(m, g)],
    """The gap is right, but each row of `guesses` is an array of one number, and so is your
    result. Make `guesses` flat first.""",
)
