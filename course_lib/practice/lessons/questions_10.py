"""Quiz questions for lesson 10, classification."""

from math import exp

from course_lib.practice.authoring import Choice, Numeric

separable_predict = Choice(
    "A line can separate these classes perfectly. What will the weights do as descent goes on?",
    right=(
        "Keep growing, while the cost keeps falling",
        "Larger weights make right answers more confident, and the log loss always rewards that.",
    ),
    wrong=[
        (
            "Stop as soon as every bird is on the right side",
            "The perceptron does. The log loss still charges a little for a probability of 0.99.",
        ),
        (
            "Settle at a minimum, as they did for the sexes",
            "There, birds on the wrong side made large weights costly. Here there are none.",
        ),
        (
            "Jump about, while the cost rises",
            "That is the sign of too large a learning rate. Easy classes do not cause it.",
        ),
    ],
)

threshold_predict = Choice(
    "You raise the spam filter's threshold from 0.5 to 0.9. What happens to its mistakes?",
    right=(
        "Fewer false positives, more false negatives",
        "Fewer emails are flagged, of both kinds: fewer false alarms, and more spam let through.",
    ),
    wrong=[
        (
            "More false positives, fewer false negatives",
            "That is what a lower threshold does, by flagging more emails.",
        ),
        (
            "Fewer false positives, fewer false negatives",
            "That would take a better model. A threshold only trades one mistake for the other.",
        ),
        (
            "Nothing, until the model is fitted again",
            "The probabilities stay the same, but the decisions made from them change.",
        ),
    ],
)

margin_predict = Choice(
    """A point is on its own side, well outside the margin. You drag it further away still. What
    does the SVM's line do?""",
    right=(
        "It stays exactly where it is",
        "The point's hinge loss is zero before and after, so the cost does not notice the move.",
    ),
    wrong=[
        (
            "It follows the point a little",
            "A least-squares line would, as every row pulls on it. Here, no loss means no pull.",
        ),
        (
            "It turns sharply, as the point gains leverage",
            "Only a row with some loss, or on the margin's edge, has any say in this line.",
        ),
        (
            "It stays, but its margin widens",
            "The margin is held by the nearest points, and they have not moved.",
        ),
    ],
)

logistic_output = Choice(
    "Which of these is a job for logistic regression?",
    right=(
        "The chance that a parcel arrives late",
        "Late or not is a class, and logistic regression gives the probability of a class.",
    ),
    wrong=[
        (
            "The number of days that a parcel takes",
            "That is a quantity. Despite its name, logistic regression is for classes.",
        ),
        (
            "The logarithm of a parcel's price",
            "That is still a quantity: linear regression with a log target, as in lesson 8.",
        ),
        (
            "Groups of similar parcels, with no labels",
            "That is clustering. Logistic regression needs each training row's true class.",
        ),
    ],
)

logistic_probability = Numeric(
    "A logistic model has $w_0 = -3$ and $w_1 = 2$. What probability does it give at $x = 2$?",
    answer=1 / (1 + exp(-(-3 + 2 * 2))),
    decimals=2,
    why=r"The score is $-3 + 2 \times 2 = 1$, and its sigmoid is $1 / (1 + \exp(-1))$.",
)
logistic_probability.mistake("That is the score. Pass it through the sigmoid.", 1)
logistic_probability.mistake("That is the other class's probability.", 1 / (1 + exp(1)))
logistic_probability.mistake("Your score leaves out the intercept.", 1 / (1 + exp(-4)))
logistic_probability.mistake("Those are the odds. A probability cannot pass 1.", exp(1))

odds_weight = Choice(
    """In a logistic model a feature has a weight of 0.7, and exp(0.7) is about 2. What does one
    more unit of it do, with the other features held fixed?""",
    right=(
        "It doubles the odds",
        "The score is the log of the odds, so adding 0.7 to it multiplies the odds by exp(0.7).",
    ),
    wrong=[
        (
            "It doubles the probability",
            "That is nearly true for tiny probabilities, but 0.6 cannot double.",
        ),
        (
            "It adds 0.7 to the probability",
            "It adds 0.7 to the score. The effect on the probability depends on where you start.",
        ),
        (
            "It adds 2 to the odds",
            "Adding to a logarithm multiplies the number itself.",
        ),
    ],
)

log_loss_worst = Choice(
    "Each option gives a row's class, and its probability of spam. Which has the largest log loss?",
    right=(
        "Not spam, 0.99",
        "The truth was given only 0.01. Sure and wrong is what the log loss punishes most.",
    ),
    wrong=[
        ("Spam, 0.10", "This is wrong, but the truth was given 0.10. Another row gave it less."),
        ("Spam, 0.99", "The truth was given 0.99, so this row costs almost nothing."),
        ("Not spam, 0.01", "The truth, not spam, was given 0.99. This row costs almost nothing."),
    ],
)

screening_metric = Choice(
    """One part in a thousand has a dangerous crack. A cheap scan picks parts for a closer look, and
    must miss as few cracks as it can. Which number matters most?""",
    right=("Its recall", "Recall is the share of the cracked parts that the scan picks out."),
    wrong=[
        (
            "Its precision",
            "Precision counts wasted inspections. It ignores cracks that were missed.",
        ),
        ("Its accuracy", "A scan that picks nothing is 99.9% accurate, and misses every crack."),
        ("Its margin", "A margin is a distance in the features. It does not count missed cracks."),
    ],
)

smaller_c = Choice(
    "You lower an SVM's `C` from 100 to 0.1. What should you expect?",
    right=(
        "Smaller slopes and a wider margin",
        "The losses count for less beside the penalty, and small slopes make a wide margin.",
    ),
    wrong=[
        (
            "Larger slopes and a narrower margin",
            "A smaller λ would do that. `C` multiplies the loss, so it works the other way.",
        ),
        (
            "Smaller slopes and a narrower margin",
            "With smaller slopes, the score takes longer to climb from 0 to 1.",
        ),
        (
            "Larger slopes and a wider margin",
            "The half-width is 1 over the size of the slopes, so they cannot both grow.",
        ),
    ],
)

three_losses = Choice(
    "The perceptron, logistic regression and a linear SVM get the same rows. How do they differ?",
    right=(
        "In the cost that chooses their weights",
        "All three predict from the sign of a weighted sum. They disagree on which line is best.",
    ),
    wrong=[
        (
            "In the shape of their boundaries",
            "All three are straight. The sigmoid bends the probability, and not the boundary.",
        ),
        (
            "In their task: only two of them are classifiers",
            "All three classify. An SVM is a method, and logistic regression is badly named.",
        ),
        (
            "In whether they need labelled rows",
            "All three are supervised, and learn from each row's true class.",
        ),
    ],
)
