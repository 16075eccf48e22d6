"""Quiz questions for lesson 09, regularization."""

from course_lib.practice.authoring import Choice, Numeric

ridge_predict = Choice(
    "You raise λ from nearly zero to a large value. What does the RMSE on the training rows do?",
    right=(
        "It rises all the way",
        "Least squares already had the lowest training error. Each step away from it fits worse.",
    ),
    wrong=[
        (
            "It falls, and then rises",
            "The error on new rows often does that. On the training rows nothing beats λ = 0.",
        ),
        (
            "It falls all the way",
            "The penalty makes the weights smaller, and smaller weights are not a closer fit.",
        ),
        (
            "It stays the same",
            "The penalty changes the weights, so it changes the predictions and their errors.",
        ),
    ],
)

lasso_predict = Choice(
    """Living area and rooms say nearly the same thing. Ridge ended up giving each a modest weight.
    What will a fairly strong lasso do with them?""",
    right=(
        "Keep one of them, and drop the other",
        "Weights of 10 and 0 cost lasso the same as 5 and 5, so it uses whichever fits better.",
    ),
    wrong=[
        (
            "Share the weight between them evenly",
            "That is what squares reward. Without them, sharing saves nothing in penalty.",
        ),
        (
            "Drop both, since each repeats the other",
            "Once one has gone, the other repeats nothing, and size matters a lot to price.",
        ),
        (
            "Keep both large, since their signs cancel",
            "The penalty adds up sizes, without their signs. Opposite weights both pay in full.",
        ),
    ],
)

corner_predict = Choice(
    """An oval grows from a point outside the budget until it first touches it. You try many
    starting points. On which shape does it often touch exactly on an axis?""",
    right=(
        "Only the diamond",
        "The diamond's corners stick out along the axes, and catch ovals from many directions.",
    ),
    wrong=[
        (
            "Only the disc",
            "A disc is equally round everywhere, so its points on the axes are nothing special.",
        ),
        (
            "Both, about equally",
            "Both shapes cross the axes, but only one of them sticks out there.",
        ),
        (
            "Neither of them",
            "Hitting one exact point sounds unlikely, but a corner is hit from a whole wedge.",
        ),
    ],
)

huge_penalty = Choice(
    "What does ridge predict for a house when λ is enormous?",
    right=(
        "The mean of the training prices",
        "The slopes shrink to nearly zero, and the free intercept settles at the mean.",
    ),
    wrong=[
        (
            "A price of nearly zero dollars",
            "That would happen if the intercept were penalised too. It is spared.",
        ),
        (
            "The same as least squares predicts",
            "That is the other end of the path, where λ is zero.",
        ),
        (
            "An enormous price",
            "λ is part of the cost. It is never added to a prediction.",
        ),
    ],
)

penalty_units = Choice(
    """You fit ridge without standardising. Then you change one feature from metres to millimetres,
    and fit again with the same λ. How is that feature treated?""",
    right=(
        "It is shrunk less than before",
        "Its numbers are 1,000 times larger, so a tiny weight does its job and costs very little.",
    ),
    wrong=[
        (
            "It is shrunk more than before",
            "The penalty is on the weight, and larger numbers need a smaller weight.",
        ),
        (
            "It is shrunk just as much as before",
            "The fit's gain is the same in any units, but the penalty on the weight is not.",
        ),
        (
            "It is dropped from the model",
            "Ridge does not drop features, and this one has become cheaper to use.",
        ),
    ],
)

ridge_twins = Choice(
    """A standardised feature has a least-squares slope of 6. By accident it is put in the table
    twice. What two weights does ridge give, with a very small λ?""",
    right=("3 and 3", "They must add up to about 6, and an equal split has the smallest squares."),
    wrong=[
        ("6 and 0", "That fits as well, but its squares add up to 36. Another split is cheaper."),
        ("6 and 6", "That counts the feature twice, and doubles its effect on the predictions."),
        ("9 and −3", "That fits as well, but its squares add up to 90. Ridge avoids such pairs."),
    ],
)

lasso_zero_meaning = Choice(
    "Lasso gives the number of rooms a weight of exactly zero. What can you conclude?",
    right=(
        "Beside the other features, it was not worth its penalty",
        "A zero belongs to this λ, this sample and these other features, which may cover for it.",
    ),
    wrong=[
        (
            "It is not correlated with the price",
            "It can be strongly correlated with the price, and still add little to living area.",
        ),
        (
            "Adding a room to a house would not change what it sells for",
            "No weight shows a cause, and a zero that a penalty chose shows it least of all.",
        ),
        (
            "Lasso would drop it from any other sample too",
            "Among features that overlap, which one survives can change from sample to sample.",
        ),
    ],
)

penalty_when = Choice(
    "Which of these least-squares fits is most likely to gain from a penalty?",
    right=(
        "40 features and 60 rows, with a low training error",
        "So many weights on so few rows have high variance, which is what a penalty removes.",
    ),
    wrong=[
        (
            "3 features and 50,000 rows, with a low training error",
            "So many rows already pin the weights down. There is little variance to remove.",
        ),
        (
            "A straight line through data that clearly bend",
            "That is underfitting. A penalty makes a model stiffer, and this one is too stiff.",
        ),
        (
            "A fit in which one feature gives the target away",
            "That is leakage. The cure is to remove the feature, and a penalty would keep it.",
        ),
    ],
)

lasso_alpha_convert = Numeric(
    r"""A book fits the lasso to 50 rows by minimising $\text{RSS} + 200 \sum |w_j|$. Which `alpha`
    gives the same fit in `Lasso`?""",
    answer=200 / (2 * 50),
    decimals=0,
    why=r"""Dividing a whole cost by a number does not move its minimum. Divide by $2n = 100$, and
    the book's cost becomes $\text{RSS} / (2n) + 2 \sum |w_j|$.""",
)
lasso_alpha_convert.mistake("That would be right for `Ridge`. `Lasso` divides the RSS first.", 200)
lasso_alpha_convert.mistake("You divided by n. `Lasso` divides the RSS by 2n.", 200 / 50)
lasso_alpha_convert.mistake("You divided by 2. `Lasso` divides the RSS by n as well.", 200 / 2)
lasso_alpha_convert.mistake("The RSS is divided by 2n, so the penalty must be too.", 200 * 100)

penalty_tradeoff = Choice(
    "What does a stronger penalty usually do to a model's bias and variance?",
    right=(
        "More bias, less variance",
        "The weights are pulled from their best values, and depend less on the sample's noise.",
    ),
    wrong=[
        (
            "Less bias, more variance",
            "That is what more freedom does, such as a higher degree or a weaker penalty.",
        ),
        (
            "Less bias, less variance",
            "If both fell, the strongest penalty would always be best. It gives only the baseline.",
        ),
        (
            "More bias, more variance",
            "Then no penalty would ever help. Shrunken weights swing less between samples.",
        ),
    ],
)
