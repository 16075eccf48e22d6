"""Quiz questions for lesson 06, gradient descent."""

from course_lib.practice.authoring import Choice, Numeric

ball_steps_predict = Choice(
    """A ball steps down the bowl $J = w^2$ with a small, fixed learning rate. What happens to its
    steps as it nears the bottom?""",
    right=(
        "They get shorter",
        "A step is the rate times the slope, and the slope fades towards the bottom.",
    ),
    wrong=[
        (
            "They get longer",
            "A real ball would gather speed. This one has no memory: it feels only the slope.",
        ),
        (
            "They stay the same length",
            "The rate stays the same, but it multiplies a slope that changes.",
        ),
        (
            "They reverse",
            "They reverse only after jumping past the bottom, which takes a large rate.",
        ),
    ],
)

large_rate_predict = Choice(
    """Batch descent reaches the best line for the five points at a learning rate of 0.1. What will
    it do at 0.2?""",
    right=(
        "Swing ever further from the best line",
        "Each step lands higher up the far wall, where it is steeper, so the next is longer.",
    ),
    wrong=[
        (
            "Reach the best line in about half the updates",
            "Doubling a rate that is far too small does that. But there is a limit close by.",
        ),
        (
            "Wobble near the best line without settling",
            "One-row updates do that. Batch descent bounces for ever at only one exact rate.",
        ),
        (
            "Settle on a different, worse line",
            "It can settle only where the gradient is zero, and this bowl has one such place.",
        ),
    ],
)

scaling_predict = Choice(
    "You standardise the feature, and run descent to the end. What does the standardising change?",
    right=(
        "The route to the bottom, but not the predictions",
        "The same lines are on offer under new labels. The bowl is rounder, so the route is short.",
    ),
    wrong=[
        (
            "The predictions, which become more accurate",
            "The best line is the same line in any units. Its lowest cost does not change.",
        ),
        (
            "The predictions, which come out in standard deviations",
            "Only the feature was rescaled. The target, and so the predictions, keep their units.",
        ),
        (
            "Nothing but the numbers on the axes",
            "One learning rate serves all the weights, so their units do change the route.",
        ),
    ],
)

race_predict = Choice(
    """Three descents start far from the minimum, with the same small learning rate. Which has the
    lowest cost after one pass through 40 rows?""",
    right=(
        "The one that uses 1 row an update",
        "It has made 40 updates. Far from the minimum, even one row points roughly the right way.",
    ),
    wrong=[
        (
            "The one that uses all 40 rows an update",
            "Its direction is exact, but it has taken only one short step.",
        ),
        (
            "The one that uses 8 rows an update",
            "It has made 5 updates, which puts it second for now.",
        ),
        (
            "None: they have seen the same rows",
            "They have read the same rows, but taken very different numbers of steps.",
        ),
    ],
)

two_valleys_predict = Choice(
    """A curve has a shallow valley and a deep one. Descent starts on the outer wall of the shallow
    one, with a small learning rate. Where does it end?""",
    right=(
        "At the bottom of the shallow valley",
        "The slope is zero there, so the steps stop. Descent knows only the ground under it.",
    ),
    wrong=[
        (
            "At the bottom of the deep valley",
            "To get there it would have to climb the hill between, and small steps only go down.",
        ),
        (
            "In the deep valley, given enough updates",
            "Where the slope is zero, every further update has a length of zero.",
        ),
        (
            "On the hill between the valleys",
            "The top is flat, but the ground on both sides leads away from it.",
        ),
    ],
)

one_weight_update = Numeric(
    """A weight is 2. The partial derivative of the cost for that weight is −6, and the learning
    rate is 0.1. What is the weight after one update?""",
    answer=2 - 0.1 * -6,
    decimals=1,
    why="""A negative slope means that the cost falls as the weight grows, so the weight goes up:
    2 − 0.1 × (−6) = {answer}.""",
)
one_weight_update.mistake("That step goes uphill. The update subtracts the slope.", 2 + 0.1 * -6)
one_weight_update.mistake("That is a whole slope's worth. Use the learning rate.", 2 + 6)
one_weight_update.mistake("That is the step. Add it to the weight.", 0.1 * 6)

cost_and_descent = Choice(
    "How are the cost function and gradient descent related?",
    right=(
        "The cost scores weights, and descent searches for a low score",
        "They are separate choices. One cost can be minimised in several ways, as $J$ has been.",
    ),
    wrong=[
        (
            "The cost function runs descent in order to work out its value",
            "A cost is a formula of the weights and the data. It does no searching.",
        ),
        (
            "Descent adjusts the cost function until it agrees with the data",
            "The cost surface never moves. Descent changes the weights, our place on it.",
        ),
        (
            "They are two names for one method of fitting",
            "The closed form and brute force minimise the same cost with no descent at all.",
        ),
    ],
)

count_updates = Numeric(
    """Mini-batch descent runs for 3 epochs on 1,000 rows, with 50 rows in a batch. How many updates
    does it make?""",
    answer=3 * 1000 / 50,
    decimals=0,
    why="""An epoch has 1,000 / 50 = 20 batches, and each makes one update, so there are {answer}.
    Batch descent would have made 3, and stochastic descent 3,000.""",
)
count_updates.mistake("That is one epoch's worth, and there are three.", 1000 / 50)
count_updates.mistake("That is batch descent, with one update an epoch.", 3)
count_updates.mistake("That is stochastic descent, with one update a row.", 3 * 1000)
count_updates.mistake("That is epochs times batch size. How many batches fill an epoch?", 3 * 50)

name_the_variant = Choice(
    """A program loops over shuffled rows and changes the weights after each one, at a fixed rate.
    After many epochs its cost still jitters, a little above the minimum. Why?""",
    right=(
        "It is stochastic descent, and each row pulls its own way",
        "Single rows have errors even at the best weights. A shrinking rate would calm the jitter.",
    ),
    wrong=[
        (
            "It is batch descent, and it needs more epochs",
            "Batch descent averages all the rows before it moves, and its cost does not jitter.",
        ),
        (
            "It has been caught in a local minimum of the cost",
            "The squared cost of a linear model is convex, so there is no such trap.",
        ),
        (
            "Its learning rate is too small to finish the last stretch",
            "The jitter grows with the rate. A smaller one would end nearer the minimum.",
        ),
    ],
)

limit_and_units = Choice(
    """Descent works well with a feature in metres. You change the feature to millimetres, and keep
    the learning rate. What is likely to happen?""",
    right=(
        "It diverges, as the bowl is now far more sharply curved",
        "A feature 1,000 times as large makes the curvature up to a million times as great.",
    ),
    wrong=[
        (
            "It crawls, as the slope has much further to travel",
            "The best slope is 1,000 times smaller now, and the steps towards it are larger.",
        ),
        (
            "It runs as before, as the rows hold the same information",
            "The best predictions are the same, but the stability limit depends on the units.",
        ),
        (
            "It finds a better line, as the feature is more precise",
            "New units add no information, so the best line predicts just what it did.",
        ),
    ],
)

why_use_descent = Choice(
    "Least squares has a closed form. Why is gradient descent worth knowing?",
    right=(
        "It also works for costs that have no closed form",
        "All that it needs is a gradient. Logistic regression and neural networks rely on that.",
    ),
    wrong=[
        (
            "It reaches a lower MSE than the closed form does",
            "The closed form gives the very bottom of the bowl. Descent can at best match it.",
        ),
        (
            "It finds the global minimum of any cost whatever",
            "It finds a flat place. Only a convex cost promises that this is the lowest one.",
        ),
        (
            "It has fewer settings to choose",
            "The closed form has none. Descent needs a rate, a start and a rule for stopping.",
        ),
    ],
)
