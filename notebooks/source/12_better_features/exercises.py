"""Exercises for lesson 12, better features."""

import numpy as np

from course_lib.practice.authoring import ByHand, Matrix, Scalar, Vector, function, repair


@function(
    "From a weight to a percentage",
    """A model's target is in logs, and one of its features is not. Write
    `percent_change(weight, steps)`: the percentage by which the prediction changes when that
    feature goes up by `steps` units. Return 25 for a quarter more, and −50 for a half less.""",
    example=(0.2, 2.0),
    inputs=[(0.5, 3.0), (-0.04, 10.0), (0.7, 1.0), (0.3, -2.0)],
    hints=[
        "How much do `steps` units add to the log? What does that multiply the prediction by?",
        "The factor is `np.exp(weight * steps)`. A factor of 1.25 is a change of 25%.",
    ],
    why="""The steps add up in the log, so their factors multiply. Ten decades at 4% less each do
    not make 40% less, because each takes its share of a smaller price.""",
)
def percent_change(weight: float, steps: float) -> Scalar:
    """The percentage change in the prediction."""
    factor = np.exp(weight * steps)
    return 100 * (factor - 1)


percent_change.alternative(lambda w, steps: np.exp(w) ** steps * 100 - 100)
percent_change.mistake(
    "small_change_rule",
    lambda w, steps: 100 * w * steps,
    "That is the shortcut, which holds only for small changes. What undoes a logarithm?",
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
    "times_weight", 12, "You multiplied by the weight. With logs on both sides it is a power."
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


gap_between_lines = ByHand(
    "Read an interaction",
    r"""A model of monthly rent in dollars, for flats measured in square metres, is

    $$\hat y = 200 + 8 \, \text{area} - 60 \, \text{central}
    + 5 \, (\text{area} \times \text{central})$$

    where central is 1 in the city centre and 0 elsewhere. What is the slope of area in the centre?
    And how much more does a flat of 50 square metres cost there than elsewhere?""",
    answer=(8 + 5, -60 + 5 * 50),
    names=("slope", "gap"),
    decimals=0,
    hints=[
        "Write the model out twice: once with central = 0, and once with central = 1.",
        "In the centre, two terms hold the area. For the gap, predict both rents and subtract.",
    ],
    why="""Elsewhere the line is 200 + 8 × area, and in the centre it is 140 + 13 × area. At 50
    square metres that is 600 against 790, so the answers are {answer}. The weight of −60 is the gap
    for a flat with no floor.""",
)
gap_between_lines.mistake(
    "gap_at_zero", (13, -60), "The slope is right. Your gap is the one at an area of 0."
)
gap_between_lines.mistake(
    "gap_from_product_only",
    (13, 250),
    "The slope is right. The gap has two terms, and you have one.",
)
gap_between_lines.mistake(
    "slope_difference_given",
    (5, 190),
    "The gap is right. The product's weight is the difference between the two slopes.",
)
gap_between_lines.mistake(
    "weights_given",
    (5, -60),
    "Those are two of the weights. Write out the line for the centre first.",
)
gap_between_lines.mistake(
    "rent_not_gap",
    (13, 790),
    "The slope is right. That is the rent in the centre; subtract the rent elsewhere.",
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
    why="""Each hinge is zero up to its knot, so its weight changes the slope only from there on,
    and the pieces meet. Give these columns to `LinearRegression` and you have fitted a spline.""",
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
    "The hinges are right, but `x` itself is missing, so the first piece could only be level.",
)
hinge_columns.mistake(
    "columns_as_rows",
    lambda x, knots: hinge_columns(x, knots).T,
    "Your columns lie on their sides, as rows. `np.column_stack` stands them up.",
)
hinge_columns.mistake(
    "not_clipped",
    lambda x, knots: np.column_stack([x, x[:, None] - knots]),
    "Before its knot, each of your columns is negative. A hinge is zero there.",
)
hinge_columns.mistake(
    "knot_not_subtracted",
    lambda x, knots: np.column_stack([x, x[:, None] * (x[:, None] > knots)]),
    "Past the knot you keep `x` itself, so the curve would jump. A hinge starts from zero.",
)
hinge_columns.mistake(
    "hinges_reversed",
    lambda x, knots: np.column_stack([x, np.maximum(0, knots - x[:, None])]),
    "Your hinges face the other way: they are zero after the knot. Which is subtracted from which?",
)


def _apart(first: float, second: float, up: bool = True) -> Scalar:
    """The distance between two angles' points on the circle."""
    return np.hypot(np.sin(first) - np.sin(second), up * (np.cos(first) - np.cos(second)))


@repair(
    "Repair the clock",
    """This function should put two times on a clock face of radius 1, and return the straight
    distance between them. With a period of 24, it should find 23 and 0 as close as 0 and 1, and it
    does not. It also puts some different times in the same place. Mend the two faults.""",
    example=(0.0, 12.0, 24.0),
    inputs=[(23.0, 1.0, 24.0), (3.0, 9.0, 24.0), (360.0, 20.0, 365.0), (1.0, 4.0, 7.0)],
    hints=[
        "When the time equals the period, the angle should be one full turn. Is it?",
        "A full turn is `2 * np.pi`. Then compare `across` and `up` with the lesson's formulas.",
    ],
    why="""One period must be one full turn, or the end of the cycle does not meet its start. And a
    place on a circle takes two different numbers, a sine and a cosine.""",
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
    "The two columns are right. But one period takes the hand only half way round.",
)
repair_clock_distance.mistake(
    "still_same_columns",
    lambda a, b, period: 2**0.5 * _apart(2 * np.pi * a / period, 2 * np.pi * b / period, False),
    "The angle is right. But `across` and `up` are the same, so 3:00 and 9:00 land together.",
)
repair_clock_distance.mistake(
    "degrees_not_radians",
    lambda a, b, period: _apart(360 * a / period, 360 * b / period),
    r"Your angle is in degrees. NumPy's full turn is $2\pi$, and not 360.",
)
