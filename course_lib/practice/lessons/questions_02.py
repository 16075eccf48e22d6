"""Quiz questions for lesson 02, simple linear regression."""

from course_lib.practice.authoring import Choice, Numeric

best_line_predict = Choice(
    "What will the line that best predicts these points do?",
    right=(
        "Run through the middle, perhaps touching no point",
        "Every miss counts, so the best line keeps all of them small. It need not hit any point.",
    ),
    wrong=[
        (
            "Pass exactly through as many points as it possibly can",
            "A line can hit three points and be far from all the rest. Hits earn nothing extra.",
        ),
        (
            "Join the leftmost point to the rightmost",
            "That lets two rows decide, and ignores all the others.",
        ),
        (
            "Keep exactly half of the points on each side of it",
            "Many poor lines do that, even a flat one. What counts is how large the misses are.",
        ),
    ],
)

leverage_predict = Choice(
    "You drag one point up by a fixed distance. Which point tilts the fitted line most?",
    right=(
        "One whose $x$ is far from the mean of $x$",
        r"""The line turns about $(\bar x, \bar y)$ like a see-saw, so the pull on the slope grows
        with $x - \bar x$. Such a point has high leverage.""",
    ),
    wrong=[
        (
            "One whose $x$ is close to the mean of $x$",
            "A point in the middle lifts the whole line a little, and hardly turns it.",
        ),
        (
            "The one that is already furthest from the line",
            "The change in slope depends on where the point is along x, not on its residual.",
        ),
        (
            "Any: all points tilt it equally",
            "All points lift the line's centre equally, but they do not turn it equally.",
        ),
    ],
)

resample_predict = Choice(
    """Each random sample of children gives a slightly different slope. With samples 4 times as
    large, how widely will the slopes be spread?""",
    right=(
        "About half as widely",
        r"The spread shrinks like $1 / \sqrt{n}$, so halving it takes 4 times the rows.",
    ),
    wrong=[
        (
            "About a quarter as widely",
            "More rows help, but more slowly than that: a quarter would take 16 times the rows.",
        ),
        (
            "Just as widely",
            "The children vary as much as before, but more of that now averages out.",
        ),
        (
            "About twice as widely",
            "A larger sample holds more unusual children, but each has less say in the line.",
        ),
    ],
)

slope_units = Choice(
    """A line predicts weight in kg from height in cm, with slope 0.6. You fit it again with height
    in metres. What is the new slope?""",
    right=(
        "60 kg per metre",
        "A metre is 100 cm, so it adds 100 times as much weight. The predictions are the same.",
    ),
    wrong=[
        (
            "0.006 kg per metre",
            "The heights become 100 times smaller, so the slope must grow to predict the same.",
        ),
        (
            "0.6 kg per metre",
            "The children are the same, but a slope has units, so its number changes with them.",
        ),
        (
            "6 kg per metre",
            "That is the weight added by 10 cm. A metre is 100 cm.",
        ),
    ],
)

intercept_meaning = Choice(
    r"For children aged 5 to 8, a line is $\hat y = -48 + 0.6 x$, in kg and cm. What is the −48?",
    right=(
        "The line's value at 0 cm, far outside the data",
        "It sets the line at the right level for real heights, and describes no real child.",
    ),
    wrong=[
        (
            "A sign that the fit failed, as no weight is negative",
            "The line is only asked to work among the heights it saw. There it is positive.",
        ),
        (
            "The amount by which the line misses on average",
            "Misses are residuals, and those of a least-squares line average to zero.",
        ),
        (
            "The prediction for the shortest child",
            "The intercept belongs to x = 0, not to the smallest x in the data.",
        ),
    ],
)

line_through_means = Numeric(
    """In one class the mean height is 128 cm and the mean weight is 29 kg. The least-squares line
    for that class has slope 0.5 kg per cm. What is its intercept?""",
    answer=29 - 0.5 * 128,
    decimals=0,
    unit="kg",
    why=r"""The line passes through the point of means, so
    $w_0 = \bar y - w_1 \bar x = 29 - 0.5 \times 128$.""",
)
line_through_means.mistake("That is the line's value at the mean height, not at 0 cm.", 29)
line_through_means.mistake("Going back from 128 cm to 0 cm, the line falls.", 29 + 0.5 * 128)
line_through_means.mistake("Height and weight have changed places.", 128 - 0.5 * 29)

r2_meaning = Choice(
    "A line that predicts weight from height has $R^2 = 0.7$. What does that tell you?",
    right=(
        "Its squared error is 70% less than that of guessing the mean",
        "$R^2$ compares the line with always predicting the mean: 30% of that error is left.",
    ),
    wrong=[
        (
            "It predicts the right weight for 70% of the children",
            "$R^2$ counts no hits. A line can score 0.7 and be exactly right for nobody.",
        ),
        (
            "Its predictions are typically within 30% of the actual weight",
            "$R^2$ measures misses against the spread of the weights, not against their size.",
        ),
        (
            "The correlation between height and weight is 0.7",
            "For a line, $R^2$ is the square of the correlation, which is about 0.84 here.",
        ),
    ],
)

x_on_y = Choice(
    "You have the best line for weight from height. How do you best predict height from weight?",
    right=(
        "Fit again, with the two columns swapped",
        "The first line makes misses in kg small. Making misses in cm small gives another line.",
    ),
    wrong=[
        (
            "Rearrange the equation to give height",
            "That is the same line, best for misses in kg. It serves both only in a perfect fit.",
        ),
        (
            "Keep the slope, and find a new intercept",
            "The slope is in kg per cm, and the new one must be in cm per kg.",
        ),
        (
            "Change the sign of the slope",
            "Taller goes with heavier whichever you predict, so both slopes are positive.",
        ),
    ],
)

extrapolation = Choice(
    """A line fits children aged 5 to 8 well. It predicts 60 kg for an adult of 180 cm. How far can
    you trust that?""",
    right=(
        "Little: no row shows that the pattern holds at that height",
        "This is extrapolation. A good fit is evidence only about the range that the data covers.",
    ),
    wrong=[
        (
            "Well, provided that $R^2$ on the children is high",
            "$R^2$ scores the line on the rows it saw, and none of them is near 180 cm.",
        ),
        (
            "Well, provided that there were very many children",
            "More children pin down the children's line. They say nothing new about adults.",
        ),
        (
            "Not at all: a line only predicts for heights that it has seen",
            "A line predicts well between the heights it saw. The risk is in going beyond them.",
        ),
    ],
)
