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
    "no_update",
    (1, 2, -1),
    "The weights stay put only if the row is right. Compare the sign of its score with its class.",
)
perceptron_by_hand.mistake(
    "row_added",
    (2, 5, 1),
    "You added the row, which raises a score that was already too high. What is t?",
)
perceptron_by_hand.mistake(
    "intercept_fixed", (1, -1, -3), "The slopes are right. The intercept has an input too: 1."
)
perceptron_by_hand.mistake(
    "change_given", (-1, -3, -2), "That is the change. Add it to the old weights."
)
perceptron_by_hand.mistake(
    "inputs_unused",
    (0, 1, -2),
    "You took 1 from every weight. Each changes by t times its own input.",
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
    "exponent_sign",
    lambda scores: 1 / (1 + np.exp(scores)),
    "Your curve falls where it should rise: this is the other class's probability. Check the sign.",
)
sigmoid.mistake(
    "bottom_not_bracketed",
    lambda scores: 1 + np.exp(-scores),
    "Your results are all above 1. Python reads `1 / 1 + a` as `(1 / 1) + a`: it needs brackets.",
)
sigmoid.mistake(
    "odds_returned",
    lambda scores: np.exp(scores),
    "These are the odds, which can pass 1. The bottom of the fraction has lost its `1 +`.",
)
sigmoid.mistake(
    "one_inside_exp",
    lambda scores: 1 / np.exp(1 - scores),
    "The 1 is inside the exponential. It is added afterwards.",
)
sigmoid.mistake(
    "base_ten",
    lambda scores: 1 / (1 + 10**-scores),
    "Your powers are of 10. `np.exp` takes powers of 2.718..., which the rest relies on.",
)
sigmoid.mistake(
    "decisions_returned",
    lambda scores: (scores > 0) * 1.0,
    "These are decisions, 0 or 1. Return the probabilities, before any threshold.",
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
    "negative_loss",
    lambda y, p: -log_loss(y, p),
    "Your loss is negative. The log of a probability is below zero; what turns it into a cost?",
)
log_loss.mistake(
    "sum_not_mean",
    lambda y, p: log_loss(y, p) * len(y),
    "You have the sum of the rows' losses. What turns a sum into a mean?",
)
log_loss.mistake(
    "positives_only",
    lambda y, p: -np.mean(y * np.log(p)),
    "Only the rows with y = 1 are charged, so always saying 1 would be free. Add the other term.",
)
log_loss.mistake(
    "y_unused",
    lambda y, p: -np.mean(np.log(p)),
    "`y` is not used. When y is 0, what probability did the model give to the truth?",
)
log_loss.mistake(
    "classes_swapped",
    lambda y, p: log_loss(1 - y, p),
    "The classes are swapped: you charge for the probability given to the wrong one.",
)
log_loss.mistake(
    "minus_on_one_term",
    lambda y, p: np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p)),
    "The minus sign reaches only the term for y = 1. It belongs outside both.",
)
log_loss.mistake(
    "subtracted_outside_log",
    lambda y, p: -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p))),
    "For y = 0 you subtract the logarithm from 1. The subtraction goes inside the logarithm.",
)
log_loss.mistake(
    "log_after_mean",
    lambda y, p: -np.log(np.mean(1 - np.abs(y - p))),
    "You average the probabilities, then take the log. Each row needs its own logarithm.",
)
log_loss.mistake(
    "base_ten",
    lambda y, p: log_loss(y, p) / np.log(10),
    "Your logarithm is to base 10. Use the natural one, `np.log`.",
)
log_loss.mistake(
    "base_two",
    lambda y, p: log_loss(y, p) / np.log(2),
    "Your logarithm is to base 2. Use the natural one, `np.log`.",
)
log_loss.mistake(
    "sigmoid_twice",
    lambda y, p: log_loss(y, sigmoid(p)),
    "You apply the sigmoid, but these are probabilities already.",
)
log_loss.mistake(
    "squared_error",
    lambda y, p: np.mean((y - p) ** 2),
    "This is the MSE of the probabilities, which never charges a row more than 1.",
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
    "no_sigmoid",
    _with_errors(lambda scores, y: scores - y),
    "This is lesson 6's step for least squares. What turns a score into a probability?",
)
logistic_step.mistake(
    "uphill",
    _with_errors(lambda scores, y: y - sigmoid(scores)),
    "The step goes uphill. The error is probability minus y, and we move against the gradient.",
)
logistic_step.mistake(
    "sigmoid_of_errors",
    _with_errors(lambda scores, y: sigmoid(scores - y)),
    "The sigmoid is applied after y is subtracted. It belongs on the scores alone.",
)
logistic_step.mistake(
    "exponent_sign",
    _with_errors(lambda scores, y: sigmoid(-scores) - y),
    "Your sigmoid is back to front: it needs `exp` of minus the score.",
)
logistic_step.mistake(
    "sigmoid_not_bracketed",
    _with_errors(lambda scores, y: 1 + np.exp(-scores) - y),
    "Your sigmoid lacks the brackets round the bottom of its fraction.",
)
logistic_step.mistake(
    "decisions_as_errors",
    _with_errors(lambda scores, y: (scores > 0) - y),
    "Your errors use decisions, 0 or 1, as the perceptron's do. Use the probabilities.",
)
logistic_step.mistake(
    "times_sigmoid_slope",
    _with_errors(lambda s, y: (sigmoid(s) - y) * sigmoid(s) * sigmoid(-s)),
    "The errors are multiplied by the sigmoid's slope. With the log loss, that factor cancels.",
)
logistic_step.mistake(
    "sum_not_mean",
    lambda w, X, y, rate: logistic_step(w, X, y, rate * len(y)),
    "Your step is n times too long. The gradient is a mean over the rows, and you have the sum.",
)
logistic_step.mistake(
    "step_doubled",
    lambda w, X, y, rate: logistic_step(w, X, y, 2 * rate),
    "Your step is twice too long. There is no square in the log loss, so no factor of 2.",
)
logistic_step.mistake(
    "no_learning_rate",
    lambda w, X, y, rate: logistic_step(w, X, y, 1),
    "The learning rate is not used: you step by the whole gradient.",
)
logistic_step.mistake(
    "gradient_returned",
    lambda w, X, y, rate: w - logistic_step(w, X, y, 1),
    "That is the gradient, and it is right. Use it to update the weights.",
)
logistic_step.mistake(
    "change_returned",
    lambda w, X, y, rate: logistic_step(w, X, y, rate) - w,
    "That is the change in the weights. Return the new weights.",
)
logistic_step.mistake(
    "mean_error_only",
    lambda w, X, y, rate: w - rate * np.mean(sigmoid(X @ w) - y),
    "Every weight moves by the mean error. Each needs the error times its own input.",
)


def _updated_one_by_one(weights: Vector, X: Matrix, y: Vector, learning_rate: float) -> Vector:
    new = weights.copy()
    for j in range(len(new)):
        new[j] = logistic_step(new, X, y, learning_rate)[j]
    return new


logistic_step.mistake(
    "updated_one_by_one",
    _updated_one_by_one,
    "You update one weight, then work out new errors for the next. Update them together.",
)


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
    returns=("the precision", "the recall"),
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
    "recall_first",
    lambda y, p, cut: precision_recall(y, p, cut)[::-1],
    "Precision and recall are swapped. Which of them is a share of the flagged rows?",
)
precision_recall.mistake(
    "threshold_fixed",
    lambda y, p, _: precision_recall(y, p, 0.5),
    "`threshold` is not used: you always flag at 0.5.",
)
precision_recall.mistake(
    "threshold_excluded",
    lambda y, p, cut: precision_recall(y, p, cut + 1e-9),
    "A row exactly on the threshold is let through. 'At least' includes it.",
)
precision_recall.mistake(
    "flags_below",
    lambda y, p, cut: (y[p < cut].mean(), (p[y == 1] < cut).mean()),
    "You flag the rows below the threshold. A high probability means positive.",
)
precision_recall.mistake(
    "percentages",
    lambda y, p, cut: 100 * np.array(precision_recall(y, p, cut)),
    "These are percentages. Return shares, from 0 to 1.",
)
precision_recall.mistake(
    "accuracy_as_precision",
    lambda y, p, cut: (np.mean((p >= cut) == y), precision_recall(y, p, cut)[1]),
    "Recall is right, but your first number is the accuracy. Precision looks only at flagged rows.",
)
precision_recall.mistake(
    "recall_over_all",
    lambda y, p, cut: (precision_recall(y, p, cut)[0], np.mean(y * (p >= cut))),
    "Precision is right, but recall is divided by all the rows. Only the positive ones count.",
)
precision_recall.mistake(
    "true_negatives_counted",
    lambda y, p, cut: np.sum((p >= cut) == y) / np.array([np.sum(p >= cut), y.sum()]),
    "The top of each fraction counts every right row. The true negatives do not belong there.",
)
precision_recall.mistake(
    "divided_by_errors",
    lambda y, p, cut: [share / (1 - share) for share in precision_recall(y, p, cut)],
    "You divide by the mistakes alone. The true positives belong underneath as well.",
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
rare_positive_by_hand.mistake(
    "recall_first", (95.6, 90, 30), "Precision and recall have changed places."
)
rare_positive_by_hand.mistake(
    "misses_not_counted",
    (95.8, 30, 90),
    "Precision and recall are right. Accuracy must also count the 2 who were missed.",
)
rare_positive_by_hand.mistake(
    "false_alarms_not_counted",
    (99.8, 30, 90),
    "Precision and recall are right. Accuracy must also count the 42 false alarms.",
)
rare_positive_by_hand.mistake(
    "precision_over_false_alarms",
    (95.6, 1800 / 42, 90),
    "Precision is a share of everyone who was flagged, the sick included.",
)
rare_positive_by_hand.mistake(
    "true_negatives_not_counted",
    (1.8, 30, 90),
    "Precision and recall are right. Healthy people who are let through count as right too.",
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
    "still_negative_loss",
    lambda y, s: np.mean(_shortfalls(y, s)),
    "The signs are mended. One fault remains: a row beyond the margin gets a negative loss.",
)
repair_hinge_loss.mistake(
    "still_zero_one_labels",
    lambda y, s: np.mean(np.maximum(0, 1 - y * s)),
    "No loss is negative now. One fault remains: a negative row's score is multiplied by 0.",
)
repair_hinge_loss.mistake(
    "clipped_after_mean",
    lambda y, s: max(0, np.mean(_shortfalls(y, s))),
    "You stop at zero after averaging, so safe rows still cancel bad ones. Do it row by row.",
)
repair_hinge_loss.mistake(
    "worst_row",
    lambda y, s: np.max(_shortfalls(y, s)),
    "That is the worst row's loss. Compare each row's shortfall with 0, and then take the mean.",
)
repair_hinge_loss.mistake(
    "abs_not_clipped",
    lambda y, s: np.mean(np.abs(_shortfalls(y, s))),
    "Taking the size charges a row for being far on the right side. It should pay nothing.",
)
repair_hinge_loss.mistake(
    "signs_reversed",
    lambda y, s: repair_hinge_loss(1 - y, s),
    "The signs are the wrong way round. A row with y = 1 has t = +1.",
)
repair_hinge_loss.mistake(
    "no_margin",
    lambda y, s: np.mean(np.maximum(0, _shortfalls(y, s) - 1)),
    "The 1 has gone, which leaves the perceptron's loss. A row inside the margin should pay too.",
)
repair_hinge_loss.mistake(
    "mean_of_paying_rows",
    lambda y, s: np.mean([v for v in _shortfalls(y, s) if v > 0]),
    "You average over the rows that pay. The rows with no loss count towards n as well.",
)
