"""Quiz questions for lesson 05, cost functions."""

from course_lib.practice.authoring import Choice, Numeric

outlier_costs_predict = Choice(
    """One point lies far above the rest. You drag it straight up, until it is twice as far away.
    What does the line with the least MAE do?""",
    right=(
        "It stays where it was",
        """Under the absolute loss a point pulls equally hard from any distance. Only the side
        that it is on matters.""",
    ),
    wrong=[
        (
            "It follows, twice as far as before",
            "That is how the least-squares line behaves: its pull grows with the residual.",
        ),
        (
            "It follows, four times as far as before",
            "Four times is what happens to that point's squared loss. The MAE squares nothing.",
        ),
        (
            "It moves away",
            "The point still pulls upwards. No cost here rewards a larger miss.",
        ),
    ],
)

cost_valley_predict = Choice(
    """All the $x$ values are positive. You take the best line and make it steeper. What should you
    do to its intercept, to keep the cost as low as you can?""",
    right=(
        "Lower it",
        "A steeper line is too high where the data are, and a lower intercept brings it back.",
    ),
    wrong=[
        (
            "Raise it",
            "The steeper line is already above the points. This would lift it further.",
        ),
        (
            "Leave it alone",
            "The old intercept was the best partner for the old slope, and not for this one.",
        ),
        (
            "Set it to zero",
            "Nothing favours a line through the origin. It should pass through the mean point.",
        ),
    ],
)

grid_size_predict = Choice(
    """A search tries 5 intercepts with 5 slopes. You change to 10 of each, over the same ranges.
    What happens to the work?""",
    right=(
        "It is 4 times as much",
        "Every intercept meets every slope, so 5 × 5 lines become 10 × 10.",
    ),
    wrong=[
        (
            "It is twice as much",
            "That would be so with one weight. Here both lists double, and they multiply.",
        ),
        (
            "It grows by 10 lines",
            "There are 10 more values, but each meets every value of the other weight.",
        ),
        (
            "It is 25 times as much",
            "25 is the number of lines on the first grid. How many has the second?",
        ),
    ],
)

zero_residual_sum = Choice(
    "The residuals of a line add up to exactly zero. What do you know about the line?",
    right=(
        "It passes through the mean point",
        "That is all. It may have any slope, and so it may fit very badly.",
    ),
    wrong=[
        (
            "It is the least-squares line",
            "That is one such line, but so is every other line through the mean point.",
        ),
        (
            "It passes through every point",
            "Large misses above the line can cancel large misses below it.",
        ),
        (
            "It has half of the points above it",
            "One large positive residual can balance many small negative ones.",
        ),
    ],
)

halving_the_cost = Choice(
    "You fit a line by minimising the MSE, and a friend minimises $J$. How do the results compare?",
    right=(
        "The same line, with a different cost",
        "Halving every line's score leaves their order unchanged, so the same one wins.",
    ),
    wrong=[
        (
            "Your friend's weights are half of yours",
            "The half scales the height of the bowl. It does not move the lowest point sideways.",
        ),
        (
            "Your friend's line fits twice as well",
            "The number is half as large, but the residuals behind it are the same.",
        ),
        (
            "Your friend's line minds outliers less",
            "Every row's loss is halved alike, so the outlier keeps its share of the cost.",
        ),
    ],
)

outlier_share = Numeric(
    """A model misses nine rows by 1 each, and a tenth row by 9. That row is half of the total
    absolute loss. What percentage of the total squared loss is it?""",
    answer=100 * 9**2 / (9 * 1**2 + 9**2),
    decimals=0,
    unit="percent",
    why="""Its squared loss is 81, and the other nine add up to 9, so its share is {answer}%. A fit
    by least squares will work mainly for that one row.""",
)
outlier_share.mistake("That is its share of the absolute loss. Square each miss first.", 50)
outlier_share.mistake("That is its squared loss. Divide by the total of all ten.", 9**2)
outlier_share.mistake("That is the share of the other nine rows together.", 100 * 9 / 90)

mean_or_median = Choice(
    """A shop's daily sales are usually low, with a few enormous days. You want predictions that add
    up to about the right total for the year. Which cost suits?""",
    right=(
        "MSE, because it aims at the mean",
        "The mean times the number of days is the total. Here the enormous days are real money.",
    ),
    wrong=[
        (
            "MAE, because it aims at the median",
            "The median is a typical day. It leaves out the huge ones, so the total is too low.",
        ),
        (
            "Huber, because it is a compromise",
            "It caps the pull of the enormous days, so the total would still be too low.",
        ),
        (
            "Any: they all give the same fit",
            "They roughly agree when misses are symmetric. A few enormous days pull them apart.",
        ),
    ],
)

huber_large_delta = Choice(
    r"You make Huber's $\delta$ far larger than any residual. Which line do you get?",
    right=(
        "The one with the least MSE",
        "Every residual is now in the squared piece, so the Huber cost is $J$.",
    ),
    wrong=[
        (
            "The one with the least MAE",
            r"That is the other extreme. With a tiny $\delta$, nearly every residual is beyond it.",
        ),
        (
            "One that ignores the outliers",
            r"A residual gets gentler treatment only beyond $\delta$, and now none is.",
        ),
        (
            "A flat one, at the median",
            r"$\delta$ changes how misses are priced. It does nothing to discourage a slope.",
        ),
    ],
)

convex_promise = Choice(
    "The MSE of a linear model is convex. What does that promise?",
    right=(
        "Weights that no small change improves are the best of all",
        "A convex surface has no second, deeper valley hidden behind a hill.",
    ),
    wrong=[
        (
            "The best weights have a cost of zero, or very close to it",
            "The bottom of the bowl can be high. Its height is what the model cannot explain.",
        ),
        (
            "The best weights will also predict well for rows not yet seen",
            "The cost knows only the training rows. Lesson 4's overfitted curves were convex fits.",
        ),
        (
            "The fitted curve can only bend upwards",
            "It is the cost surface that is convex. The fitted curve may have any shape.",
        ),
    ],
)

grid_points = Numeric(
    """A model has 3 features and an intercept. A brute-force search tries 20 values of each weight.
    How many times does it compute the cost?""",
    answer=20 ** (3 + 1),
    decimals=0,
    why="There are 4 weights, and each multiplies the count by 20: $20^4$ = {answer}.",
)
grid_points.mistake("The intercept is a weight too, and must be searched with the rest.", 20**3)
grid_points.mistake("That tries each weight alone. The search tries every combination.", 20 * 4)
