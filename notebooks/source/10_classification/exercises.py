"""Exercises for lesson 10, classification."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.practice.authoring import ByHand, Matrix, Scalar, Vector, function, repair

perceptron_by_hand = ByHand(
    "A perceptron update by hand",
    """The weights are $w_0 = 1$, $w_1 = 2$ and $w_2 = -1$. The next row has $x_1 = 3$ and
    $x_2 = 2$, and belongs to the negative class. What are the weights after this row?""",
    answer=(1 - 1, 2 - 3, -1 - 2),
    names=("w0", "w1", "w2"),
    decimals=0,
    hints=[
        "Work out the score first. Is the row on the right side?",
        "The score is 5, but $t = -1$, so this is a mistake. The row's inputs are 1, 3 and 2.",
    ],
    why="""The score is 1 + 2 × 3 − 1 × 2 = 5, which is wrong for a negative row. Subtracting the
    inputs (1, 3, 2) gives (0, −1, −3). The row's score is now −9, on the right side.""",
)
perceptron_by_hand.mistake(
    "The weights stay put only if the row is right. Compare the sign of its score with its class.",
    (1, 2, -1),
)
perceptron_by_hand.mistake(
    "You added the row, which raises a score that was already too high. What is t?", (2, 5, 1)
)
perceptron_by_hand.mistake("The slopes are right. The intercept has an input too: 1.", (1, -1, -3))
perceptron_by_hand.mistake("That is the change. Add it to the old weights.", (-1, -3, -2))
perceptron_by_hand.mistake(
    "You took 1 from every weight. Each changes by t times its own input.", (0, 1, -2)
)


@function(
    "The sigmoid",
    """Write `sigmoid(scores)`, which takes an array of scores and returns an array of
    probabilities.""",
    example=([-2, 0, 2],),
    inputs=[([1, -3],), ([0.5, 0, 4, -1.5],), ([-8, -0.1, 0.25, 3, 7],)],
    hints=[
        "`np.exp` works on a whole array at once.",
        "A large score should give nearly 1. What must the bottom of the fraction then be near?",
        "Put brackets round the whole bottom of the fraction, `1 + np.exp(-scores)`.",
    ],
    why="""For a large score the exponential is nearly 0, and the fraction nearly 1. For a very
    negative score it is huge, and the fraction nearly 0. Below about −700 it is too large for the
    computer, so the library's version takes a longer way round.""",
)
def sigmoid(scores: Vector) -> Vector:
    """The probability of the positive class, for each score."""
    return 1 / (1 + np.exp(-scores))


sigmoid.alternative(lambda scores: [np.e**s / (1 + np.e**s) for s in scores])
sigmoid.mistake(
    "Your curve falls where it should rise: this is the other class's probability. Check the sign.",
    lambda scores: 1 / (1 + np.exp(scores)),
)
sigmoid.mistake(
    "Your results are all above 1. Python reads `1 / 1 + a` as `(1 / 1) + a`: it needs brackets.",
    lambda scores: 1 + np.exp(-scores),
)
sigmoid.mistake(
    "These are the odds, which can pass 1. The bottom of the fraction has lost its `1 +`.",
    lambda scores: np.exp(scores),
)
sigmoid.mistake(
    "The 1 is inside the exponential. It is added afterwards.",
    lambda scores: 1 / np.exp(1 - scores),
)
sigmoid.mistake(
    "Your powers are of 10. `np.exp` takes powers of 2.718..., which the rest relies on.",
    lambda scores: 1 / (1 + 10**-scores),
)
sigmoid.mistake(
    "These are decisions, 0 or 1. Return the probabilities, before any threshold.",
    lambda scores: (scores > 0) * 1.0,
)


@function(
    "Log loss",
    """Write `log_loss(y, probabilities)`, which returns the mean log loss. `y` holds 0s and 1s, and
    `probabilities` holds each row's probability of being a 1.""",
    example=([1, 0], [0.9, 0.5]),
    inputs=[
        ([1, 0, 0], [0.8, 0.3, 0.6]),
        ([0, 1, 1, 0, 1], [0.99, 0.7, 0.02, 0.1, 0.55]),  # sure and wrong, both ways
        ([1, 1, 0, 1], [0.6, 0.95, 0.25, 0.4]),
    ],
    hints=[
        "For each row, what probability did the model give to the class that was true?",
        "`np.where(y == 1, a, b)` takes `a` where y is 1 and `b` elsewhere.",
        "Take `np.log` of those probabilities, then their mean, and change the sign.",
    ],
    why="""Picking the true class's probability does the same as the formula's two terms. The
    logarithm of a probability is negative, so the minus sign makes the loss positive.""",
)
def log_loss(y: Vector, probabilities: Vector) -> Scalar:
    """The mean of minus the log of the probability given to the true class."""
    given_to_truth = np.where(y == 1, probabilities, 1 - probabilities)
    return -np.mean(np.log(given_to_truth))


log_loss.alternative(lambda y, p: -(y @ np.log(p) + (1 - y) @ np.log(1 - p)) / len(y))
log_loss.mistake(
    "Your loss is negative. The log of a probability is below zero; what turns it into a cost?",
    lambda y, p: -log_loss(y, p),
)
log_loss.mistake(
    "You have the sum of the rows' losses. What turns a sum into a mean?",
    lambda y, p: log_loss(y, p) * len(y),
)
log_loss.mistake(
    "Only the rows with y = 1 are charged, so always saying 1 would be free. Add the other term.",
    lambda y, p: -np.mean(y * np.log(p)),
)
log_loss.mistake(
    "`y` is not used. When y is 0, what probability did the model give to the truth?",
    lambda y, p: -np.mean(np.log(p)),
)
log_loss.mistake(
    "The classes are swapped: you charge for the probability given to the wrong one.",
    lambda y, p: log_loss(1 - y, p),
)
log_loss.mistake(
    "The minus sign reaches only the term for y = 1. It belongs outside both.",
    lambda y, p: np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p)),
)
log_loss.mistake(
    "For y = 0 you subtract the logarithm from 1. The subtraction goes inside the logarithm.",
    lambda y, p: -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p))),
)
log_loss.mistake(
    "You average the probabilities, then take the log. Each row needs its own logarithm.",
    lambda y, p: -np.log(np.mean(1 - np.abs(y - p))),
)
log_loss.mistake(
    "Your logarithm is to base 10. Use the natural one, `np.log`.",
    lambda y, p: log_loss(y, p) / np.log(10),
)
log_loss.mistake(
    "Your logarithm is to base 2. Use the natural one, `np.log`.",
    lambda y, p: log_loss(y, p) / np.log(2),
)
log_loss.mistake(
    "You apply the sigmoid, but these are probabilities already.",
    lambda y, p: log_loss(y, sigmoid(p)),
)
log_loss.mistake(
    "This is the MSE of the probabilities, which never charges a row more than 1.",
    lambda y, p: np.mean((y - p) ** 2),
)


@function(
    "One step of logistic descent",
    """Write `logistic_step(weights, X, y, learning_rate)`, which returns the weights after one
    batch update on the log loss. `X` has its column of ones, and `y` holds 0s and 1s. Start from
    lesson 6's `gradient_step`.""",
    example=([0, 0], [[1, 1], [1, 3]], [0, 1], 0.1),
    inputs=[
        ([0.5, -1], [[1, 2], [1, -1], [1, 4]], [1, 0, 1], 0.3),
        ([-1, 0.4, 2], [[1, 3, -1], [1, 0.5, 2], [1, -2, 0], [1, 1, 1]], [0, 0, 1, 0], 2.0),
        ([0.2, 0.7], [[1, 5], [1, -3], [1, 0.5], [1, 2], [1, -1]], [1, 1, 0, 1, 0], 0.05),
    ],
    hints=[
        "Go from the weights to scores, to probabilities, to errors, to the gradient.",
        "The scores are `X @ weights`. An error is the sigmoid of a score, minus `y`.",
        "The gradient is `X.T @ errors / len(y)`. Step against it, scaled by the learning rate.",
    ],
    why="""One line differs from lesson 6: the scores pass through the sigmoid. A row that the model
    gets right with confidence has an error near zero, and hardly pulls. Unlike the perceptron's,
    its pull fades gradually, which lets the weights settle.""",
)
def logistic_step(weights: Vector, X: Matrix, y: Vector, learning_rate: float) -> Vector:
    """The weights after one step down the log loss."""
    probabilities = 1 / (1 + np.exp(-(X @ weights)))
    gradient = X.T @ (probabilities - y) / len(y)
    return weights - learning_rate * gradient


def _with_errors(errors: Callable[[Vector, Vector], Any]) -> Callable[..., Vector]:
    """The step that takes this function of the scores and of y as its errors."""
    return lambda w, X, y, rate: w - rate * X.T @ errors(X @ w, y) / len(y)


logistic_step.alternative(
    lambda w, X, y, rate: list(w + rate * np.mean(X * (y - sigmoid(X @ w))[:, None], axis=0))
)
logistic_step.mistake(
    "This is lesson 6's step for least squares. What turns a score into a probability?",
    _with_errors(lambda scores, y: scores - y),
)
logistic_step.mistake(
    "The step goes uphill. The error is probability minus y, and we move against the gradient.",
    _with_errors(lambda scores, y: y - sigmoid(scores)),
)
logistic_step.mistake(
    "The sigmoid is applied after y is subtracted. It belongs on the scores alone.",
    _with_errors(lambda scores, y: sigmoid(scores - y)),
)
logistic_step.mistake(
    "Your sigmoid is back to front: it needs `exp` of minus the score.",
    _with_errors(lambda scores, y: sigmoid(-scores) - y),
)
logistic_step.mistake(
    "Your sigmoid lacks the brackets round the bottom of its fraction.",
    _with_errors(lambda scores, y: 1 + np.exp(-scores) - y),
)
logistic_step.mistake(
    "Your errors use decisions, 0 or 1, as the perceptron's do. Use the probabilities.",
    _with_errors(lambda scores, y: (scores > 0) - y),
)
logistic_step.mistake(
    "The errors are multiplied by the sigmoid's slope. With the log loss, that factor cancels.",
    _with_errors(lambda s, y: (sigmoid(s) - y) * sigmoid(s) * sigmoid(-s)),
)
logistic_step.mistake(
    "Your step is n times too long. The gradient is a mean over the rows, and you have the sum.",
    lambda w, X, y, rate: logistic_step(w, X, y, rate * len(y)),
)
logistic_step.mistake(
    "Your step is twice too long. There is no square in the log loss, so no factor of 2.",
    lambda w, X, y, rate: logistic_step(w, X, y, 2 * rate),
)
logistic_step.mistake(
    "The learning rate is not used: you step by the whole gradient.",
    lambda w, X, y, rate: logistic_step(w, X, y, 1),
)
logistic_step.mistake(
    "That is the gradient, and it is right. Use it to update the weights.",
    lambda w, X, y, rate: w - logistic_step(w, X, y, 1),
)
logistic_step.mistake(
    "That is the change in the weights. Return the new weights.",
    lambda w, X, y, rate: logistic_step(w, X, y, rate) - w,
)
logistic_step.mistake(
    "Every weight moves by the mean error. Each needs the error times its own input.",
    lambda w, X, y, rate: w - rate * np.mean(sigmoid(X @ w) - y),
)


@logistic_step.mistake(
    "You update one weight, then work out new errors for the next. Update them together."
)
def _(weights: Vector, X: Matrix, y: Vector, learning_rate: float) -> Vector:
    new = weights.copy()
    for j in range(len(new)):
        new[j] = logistic_step(new, X, y, learning_rate)[j]
    return new


@function(
    "Precision and recall",
    """Write `precision_recall(y, probabilities, threshold)`. `y` holds 0s and 1s. Flag the rows
    whose probability is at least the threshold, and return `precision, recall`, each from 0 to 1.
    You may assume that some row is flagged and some row is positive.""",
    example=([1, 1, 0, 1], [0.9, 0.2, 0.1, 0.7], 0.5),
    inputs=[
        ([1, 0, 0, 1, 0], [0.8, 0.7, 0.9, 0.2, 0.1], 0.6),
        ([1, 1, 0, 1, 0, 1, 0], [0.3, 0.1, 0.4, 0.9, 0.2, 0.6, 0.05], 0.3),  # one on the threshold
        ([0, 1, 1, 0, 1, 1, 0, 1], [0.95, 0.85, 0.6, 0.55, 0.9, 0.3, 0.2, 0.7], 0.8),
    ],
    hints=[
        "Make a mask of the flagged rows. Both results have the same count on top.",
        "`flagged & (y == 1)` marks the true positives, and `np.sum` counts a mask.",
        "Divide that count by the number flagged (precision), and by the number of 1s (recall).",
    ],
    why="""Both count the true positives. Precision compares them with a column of the confusion
    matrix, everything flagged. Recall compares them with a row, everything really positive.
    Neither uses the true negatives, so a mass of easy negatives cannot flatter them.""",
)
def precision_recall(y: Vector, probabilities: Vector, threshold: float) -> tuple[Scalar, Scalar]:
    """The precision and the recall at this threshold."""
    flagged = probabilities >= threshold
    true_positives = np.sum(flagged & (y == 1))
    return true_positives / np.sum(flagged), true_positives / np.sum(y == 1)


precision_recall.alternative(lambda y, p, cut: [y[p >= cut].mean(), (p[y == 1] >= cut).mean()])
precision_recall.mistake(
    "Precision and recall are swapped. Which of them is a share of the flagged rows?",
    lambda y, p, cut: precision_recall(y, p, cut)[::-1],
)
precision_recall.mistake(
    "`threshold` is not used: you always flag at 0.5.", lambda y, p, _: precision_recall(y, p, 0.5)
)
precision_recall.mistake(
    "A row exactly on the threshold is let through. 'At least' includes it.",
    lambda y, p, cut: precision_recall(y, p, cut + 1e-9),
)
precision_recall.mistake(
    "You flag the rows below the threshold. A high probability means positive.",
    lambda y, p, cut: (y[p < cut].mean(), (p[y == 1] < cut).mean()),
)
precision_recall.mistake(
    "These are percentages. Return shares, from 0 to 1.",
    lambda y, p, cut: 100 * np.array(precision_recall(y, p, cut)),
)
precision_recall.mistake(
    "Recall is right, but your first number is the accuracy. Precision looks only at flagged rows.",
    lambda y, p, cut: (np.mean((p >= cut) == y), precision_recall(y, p, cut)[1]),
)
precision_recall.mistake(
    "Precision is right, but recall is divided by all the rows. Only the positive ones count.",
    lambda y, p, cut: (precision_recall(y, p, cut)[0], np.mean(y * (p >= cut))),
)
precision_recall.mistake(
    "The top of each fraction counts every right row. The true negatives do not belong there.",
    lambda y, p, cut: np.sum((p >= cut) == y) / np.array([np.sum(p >= cut), y.sum()]),
)
precision_recall.mistake(
    "You divide by the mistakes alone. The true positives belong underneath as well.",
    lambda y, p, cut: [share / (1 - share) for share in precision_recall(y, p, cut)],
)


rare_positive_by_hand = ByHand(
    "A rare disease",
    """Of 1,000 people, 20 have a disease. A test flags 18 of those 20, and also 42 healthy people.
    Draw the confusion matrix. What are the test's accuracy, precision and recall, in percent?""",
    answer=(100 * (1000 - 2 - 42) / 1000, 100 * 18 / (18 + 42), 100 * 18 / 20),
    names=("accuracy", "precision", "recall"),
    decimals=1,
    hints=[
        "How many people are flagged in all? How many mistakes are there, of both kinds?",
        "60 people are flagged. The mistakes are 42 false positives and 2 false negatives.",
    ],
    why="""Accuracy is 956 of 1,000, precision 18 of 60 and recall 18 of 20. Most alarms are false,
    because the healthy are so many. A "test" that flags nobody would have a better accuracy, 98%,
    and a recall of zero.""",
)
rare_positive_by_hand.mistake("Precision and recall have changed places.", (95.6, 90, 30))
rare_positive_by_hand.mistake(
    "Precision and recall are right. Accuracy must also count the 2 who were missed.",
    (95.8, 30, 90),
)
rare_positive_by_hand.mistake(
    "Precision and recall are right. Accuracy must also count the 42 false alarms.", (99.8, 30, 90)
)
rare_positive_by_hand.mistake(
    "Precision is a share of everyone who was flagged, the sick included.", (95.6, 1800 / 42, 90)
)
rare_positive_by_hand.mistake(
    "Precision and recall are right. Healthy people who are let through count as right too.",
    (1.8, 30, 90),
)


@repair(
    "Repair the hinge loss",
    """This function should return the mean hinge loss. `y` holds 0s and 1s. At present it charges
    every negative row the same, whatever its score, and the result can even be below zero. Mend
    both faults, and leave `y` as it was.""",
    example=([1, 1, 0], [2, 0.5, 1.5]),
    inputs=[
        ([1, 0, 0], [3, -0.25, 2]),
        ([0, 1, 0, 1], [-4, -1.5, 0.5, 0.2]),
        ([1, 0, 1, 1, 0], [1, -1.2, 6, 0.9, -0.4]),
    ],
    hints=[
        "The formula uses the sign t. What does the code multiply a negative row's score by?",
        "`2 * y - 1` turns 0 and 1 into −1 and +1. And should a very safe row earn a refund?",
        "`np.maximum(0, shortfalls)` raises each negative value to zero. `np.max` does not.",
    ],
    why="""With signs of −1 and +1, the product is positive on the right side for both classes.
    The maximum is the hinge: a row beyond the margin costs nothing and earns nothing, so it cannot
    pay for another row's mistake, and it has no say in the line.""",
)
def repair_hinge_loss(y: Vector, scores: Vector) -> Scalar:
    """The mean of the rows' hinge losses."""
    signs = 2 * y - 1
    shortfalls = 1 - signs * scores
    return np.mean(np.maximum(0, shortfalls))


@repair_hinge_loss.broken
def _(y: Vector, scores: Vector) -> Scalar:
    shortfalls = 1 - y * scores
    return np.mean(shortfalls)


def _shortfalls(y: Vector, scores: Vector) -> Vector:
    return 1 - np.where(y == 1, scores, -scores)


repair_hinge_loss.alternative(lambda y, s: sum(v for v in _shortfalls(y, s) if v > 0) / len(y))
repair_hinge_loss.mistake(
    "The signs are mended. One fault remains: a row beyond the margin gets a negative loss.",
    lambda y, s: np.mean(_shortfalls(y, s)),
)
repair_hinge_loss.mistake(
    "No loss is negative now. One fault remains: a negative row's score is multiplied by 0.",
    lambda y, s: np.mean(np.maximum(0, 1 - y * s)),
)
repair_hinge_loss.mistake(
    "You stop at zero after averaging, so safe rows still cancel bad ones. Do it row by row.",
    lambda y, s: max(0, np.mean(_shortfalls(y, s))),
)
repair_hinge_loss.mistake(
    "That is the worst row's loss. Compare each row's shortfall with 0, and then take the mean.",
    lambda y, s: np.max(_shortfalls(y, s)),
)
repair_hinge_loss.mistake(
    "Taking the size charges a row for being far on the right side. It should pay nothing.",
    lambda y, s: np.mean(np.abs(_shortfalls(y, s))),
)
repair_hinge_loss.mistake(
    "The signs are the wrong way round. A row with y = 1 has t = +1.",
    lambda y, s: repair_hinge_loss(1 - y, s),
)
repair_hinge_loss.mistake(
    "The 1 has gone, which leaves the perceptron's loss. A row inside the margin should pay too.",
    lambda y, s: np.mean(np.maximum(0, _shortfalls(y, s) - 1)),
)
repair_hinge_loss.mistake(
    "You average over the rows that pay. The rows with no loss count towards n as well.",
    lambda y, s: np.mean([v for v in _shortfalls(y, s) if v > 0]),
)
