"""Quiz questions for lesson 04, polynomial regression."""

from course_lib.practice.authoring import Choice, Numeric

degree_predict = Choice(
    "You raise the degree from 1 to 15, with only a few training rows. What do the two errors do?",
    right=(
        "Training error falls; held-out error falls, then rises",
        "The first bends follow the pattern. Later ones follow accidents of the training rows.",
    ),
    wrong=[
        (
            "Both errors keep falling, though ever more slowly",
            "Only the training error must fall. The fit knows nothing of the held-out rows.",
        ),
        (
            "Both errors fall at first, and then both rise again",
            "The training error cannot rise: a new power can always be given a weight of zero.",
        ),
        (
            "Training error falls; held-out error stays about the same",
            "Needless bends are not harmless. Between training rows they can swing far off.",
        ),
    ],
)

curves_predict = Choice(
    """The truth is a wave. You fit a straight line, and a polynomial of degree 10, to each of many
    small samples. Which fits agree more closely with each other?""",
    right=(
        "The lines, though they all miss the wave",
        "A line is too stiff to follow the noise, or the wave: low variance and high bias.",
    ),
    wrong=[
        (
            "The polynomials, as they all find the wave",
            "They find it on average, but each one also follows the noise of its own sample.",
        ),
        (
            "Neither, as the noise is the same for both",
            "The noise is the same, but a flexible model responds to it much more.",
        ),
        (
            "The lines, so they must be nearer the truth",
            "They do agree. But fits can agree with each other and all be wrong in the same way.",
        ),
    ],
)

beyond_predict = Choice(
    """Polynomials of degree 2, 3 and 5 fit the years before 1980 almost equally well. What will
    they predict for twenty years later?""",
    right=(
        "Values that may be very far apart",
        "The rows hold the curves together only where there are rows. Beyond, high powers rule.",
    ),
    wrong=[
        (
            "Almost the same value as each other",
            "Agreeing inside the data puts almost no limit on what polynomials do outside it.",
        ),
        (
            "Different values, the best from degree 5",
            "A higher power grows faster, so a small error in its weight does more harm out there.",
        ),
        (
            "Values close to the last one seen",
            "A polynomial never levels off. Far enough out, it climbs or dives without limit.",
        ),
    ],
)

linear_in_weights = Choice(
    "Which of these models can least squares *not* fit just by adding columns to a table?",
    right=(
        r"$\hat y = w_0 + w_1 x^{w_2}$",
        "The weight $w_2$ is an exponent, so you cannot compute the column before you know it.",
    ),
    wrong=[
        (r"$\hat y = w_0 + w_1 x + w_2 x^5$", "Compute the column $x^5$, and it is a plane again."),
        (r"$\hat y = w_0 + w_1 / x$", "Compute the column $1 / x$, and fit a line to it."),
        (
            r"$\hat y = w_0 + w_1 \sqrt{x}$",
            "The root is taken of the data, before fitting. The weight only multiplies it.",
        ),
    ],
)

exact_degree = Numeric(
    """Eight training rows all have different values of $x$. What is the lowest degree that is sure
    to give a training MSE of zero, whatever the targets are?""",
    answer=8 - 1,
    decimals=0,
    why="""Degree 7 has eight weights, one for each row, just as a line's two weights can hit any
    two points. It would hit eight random numbers too, so the perfect score tells you nothing.""",
)
exact_degree.mistake("Count the intercept too. What degree passes through two points?", 8)
exact_degree.mistake("A degree has one more weight than its number, not one fewer.", 9)

overfit_diagnose = Choice(
    "A curve has an MSE of 2 on its training rows, and of 90 on held-out rows. What should help?",
    right=(
        "A lower degree, or more training rows",
        "The wide gap is the sign of overfitting. Both remedies reduce the variance.",
    ),
    wrong=[
        (
            "A higher degree, to capture what it misses",
            "It already follows its own rows too closely. More freedom would widen the gap.",
        ),
        (
            "Holding out more of the rows",
            "That measures the error more precisely, and leaves even fewer rows to learn from.",
        ),
        (
            "Centring the feature first",
            "Centring protects the arithmetic. The least-squares curve is the same curve.",
        ),
    ],
)

bias_more_rows = Choice(
    """A straight line is fitted to a pattern that is clearly curved. You collect a hundred times as
    many rows, over the same range. What happens?""",
    right=(
        "The variance shrinks, and the bias remains",
        "You find the best straight line very precisely, and it is still a straight line.",
    ),
    wrong=[
        (
            "The bias shrinks, and the variance remains",
            "More rows steady a fit. They cannot give it a shape that its formula lacks.",
        ),
        (
            "Both the bias and the variance shrink to zero",
            "No number of rows can bend a line. Only a more flexible model removes this bias.",
        ),
        (
            "The noise in each new row shrinks",
            "Noise belongs to the rows. A new row scatters as much, however many came before.",
        ),
    ],
)

error_parts = Numeric(
    """At one value of $x$, a model has a bias of 3 and a variance of 5. The noise there has a
    variance of 4. What squared error do you expect on a new row?""",
    answer=3**2 + 5 + 4,
    decimals=0,
    why="The squared bias, the variance and the noise add up: 9 + 5 + 4.",
)
error_parts.mistake("The bias is in the target's units. Square it before adding.", 3 + 5 + 4)
error_parts.mistake("A new row brings its own noise as well.", 3**2 + 5)
error_parts.mistake("The two variances are in squared units already.", 3**2 + 5**2 + 4**2)

centring_changes = Choice(
    """You subtract 1980 from every year before taking powers, and fit a parabola again. If the
    arithmetic were exact, what would change?""",
    right=(
        "Some weights, but none of the predictions",
        "It is the same parabola, described from a new origin. Only rounding makes centring vital.",
    ),
    wrong=[
        (
            "The predictions, but none of the weights",
            "The intercept is now the prediction for 1980 and not for year 0, so it must change.",
        ),
        (
            "Both the weights and the predictions",
            "A parabola in the shifted year is a parabola in the year, so the best is the same.",
        ),
        (
            "Nothing at all, in the weights or the predictions",
            "The columns hold different numbers, so the same curve needs different weights.",
        ),
    ],
)
