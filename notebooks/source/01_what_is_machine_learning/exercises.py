"""Exercises for lesson 01, the tour of machine learning."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.practice.authoring import ByHand, Choose, Matrix, Scalar, Vector, function, repair


def _words(*lines: str) -> tuple[Any, ...]:
    return tuple(np.array(line.split()) for line in lines)


@function(
    "Accuracy",
    """Write `share_correct(actual, predicted)`. It takes two arrays of labels, of the same length,
    and returns the share of places where they agree, as a number from 0 to 1.""",
    example=_words("cat dog dog cat", "cat dog cat cat"),
    inputs=[
        _words("yes no no", "yes no yes"),
        _words("a b c a b", "b b a c a"),  # three classes, in the same numbers but other places
        _words("no no no yes yes no yes", "no yes no no yes no yes"),
    ],
    hints=[
        "Compare the two arrays place by place. Which sign asks whether two things are equal?",
        "`actual == predicted` is a mask, with True wherever the prediction is right.",
        "True counts as 1 and False as 0. What is the mean of the mask?",
    ],
    why="""The comparison gives True for each right prediction. Their sum is the number right, so
    their mean is the share. It works for any labels, and for any number of classes.""",
)
def share_correct(actual: Any, predicted: Any) -> Scalar:
    """The share of predictions that are right."""
    return np.mean(actual == predicted)


share_correct.alternative(lambda a, p: sum(x == y for x, y in zip(a, p, strict=True)) / len(a))
share_correct.mistake(
    "count_not_share",
    lambda a, p: np.sum(a == p),
    "That is the number of right predictions. What turns a count into a share?",
)
share_correct.mistake(
    "share_wrong",
    lambda a, p: np.mean(a != p),
    "That is the share of predictions that are wrong. Accuracy counts those that agree.",
)
share_correct.mistake(
    "percentage",
    lambda a, p: 100 * np.mean(a == p),
    "That is a percentage. Return a share, from 0 to 1.",
)
share_correct.mistake(
    "mask_returned",
    lambda a, p: a == p,
    "The mask is right. Now turn it into one number: the share of it that is True.",
)
share_correct.mistake(
    "right_over_wrong",
    lambda a, p: np.sum(a == p) / np.sum(a != p),
    "You divide the right predictions by the wrong ones. Divide by the number of all of them.",
)
share_correct.mistake(
    "every_row_counted",
    lambda a, p: len(a == p) / len(a),
    """You always get 1, so every row is counted, False as well as True. What counts only the
    Trues?""",
)


read_cutoff_curve = Choose(
    "Read the curve",
    "Towards the right of the plot, the accuracy stops rising a little above 0.6. Why there?",
    right=(
        "The filter flags almost nothing, and about 60% of the emails are not spam",
        "With a very high cut-off, the rule becomes the filter that always says 'not spam'.",
    ),
    wrong=[
        (
            "The filter flags almost everything, and about 60% of the emails are spam",
            "An email is flagged when it is above the cut-off. How many are above a high one?",
        ),
        (
            "The filter still catches about 60% of the spam, however high the cut-off",
            "Accuracy counts all the emails. An ordinary email that is let through is right too.",
        ),
        (
            "The filter has not yet been shown enough emails to do better there",
            "Every point of the curve uses the same emails. Only the cut-off changes.",
        ),
    ],
    hints=[
        "Imagine a cut-off of 100%. What would the filter say about each email?",
        "You have seen a number near 0.6 already, beside the score of our written rule.",
    ],
    why="""Few emails are more than 2% exclamation marks, so the filter lets nearly all through. It
    is then right about the ordinary emails and wrong about the spam. An accuracy means little
    until you know what doing nothing would score.""",
)


@function(
    "Train a model of your own",
    """An estate agent's model is: price = rate × area. Its one parameter is the rate. Write
    `best_rate(area, price, rates)`, which tries each of the `rates` and returns the one whose
    predictions miss the prices by the least, on average. All three are arrays. A miss counts the
    same whether it is too high or too low: `np.abs` drops the sign, and `np.argmin` gives the
    position of the smallest value.""",
    example=([10, 20, 30], [21, 39, 62], [1, 2, 3]),
    inputs=[
        ([1, 2, 4], [4, 8, 36], [9, 4, 7, 2]),
        ([10, 12, 15, 20], [50, 60, 75, 300], [3, 5, 8, 10, 14]),  # one odd house
        ([5, 8, 9, 11, 14], [60, 95, 110, 20, 170], [15, 12, 10, 6]),
    ],
    starter="""
        # 1. Make a list with the average miss of each rate.
        # 2. Return the rate whose average miss is smallest.
        return ...
    """,
    hints=[
        "Follow the search for the cut-off. With one rate, the predictions are `rate * area`.",
        "The average miss with one rate is `np.mean(np.abs(price - rate * area))`.",
        "`np.argmin(misses)` is the position of the best rate. Look that position up in `rates`.",
    ],
    why="""Here are the three parts again. The model is `rate * area`, the score is the average
    miss, and training tries each rate. This score measures badness, so the smallest wins. Without
    `np.abs`, misses above and below would cancel.""",
)
def best_rate(area: Vector, price: Vector, rates: Vector) -> float:
    """The rate whose predictions have the smallest average miss."""
    misses = [np.mean(np.abs(price - rate * area)) for rate in rates]
    return rates[np.argmin(misses)]


def _judged_by(badness: Callable[[Vector], Any]) -> Callable[[Vector, Vector, Vector], float]:
    """The search, with another score of the differences `price - prediction`."""
    return lambda area, price, rates: min(rates, key=lambda rate: badness(price - rate * area))


def _misses(area: Vector, price: Vector, rates: Vector) -> Vector:
    return np.abs(price - np.outer(rates, area)).mean(axis=1)


best_rate.alternative(_judged_by(lambda misses: sum(map(abs, misses))))
best_rate.mistake(
    "position_returned",
    lambda *given: _misses(*given).argmin(),
    "That is the position of the best rate. Return the rate that stands there.",
)
best_rate.mistake(
    "miss_returned",
    lambda *given: _misses(*given).min(),
    "That is the smallest average miss. Return the rate that achieves it.",
)
best_rate.mistake(
    "worst_rate",
    _judged_by(lambda misses: -np.abs(misses).mean()),
    "You keep the rate with the largest miss. For accuracy more was better; is it here?",
)
best_rate.mistake(
    "signed_misses_highest",
    _judged_by(np.mean),
    "The misses keep their signs, so the highest rate always wins. Drop each sign first.",
)
best_rate.mistake(
    "signed_misses_lowest",
    _judged_by(lambda misses: -misses.mean()),
    "The misses keep their signs, so the lowest rate always wins. Drop each sign first.",
)
best_rate.mistake(
    "abs_after_mean",
    _judged_by(lambda misses: abs(misses.mean())),
    "You drop the sign after averaging, when high and low misses have already cancelled.",
)
best_rate.mistake(
    "squared_misses",
    _judged_by(lambda misses: np.mean(misses**2)),
    "You square the misses. Lesson 2 will do that, but this task asks for their plain size.",
)
best_rate.mistake(
    "misses_not_averaged",
    lambda area, price, rates: rates[np.argmin([abs(price - rate * area) for rate in rates])],
    """Your list holds every house's miss for each rate. Take their mean, so that each rate has
    one number.""",
)


kmeans_round = ByHand(
    "One round by hand",
    """Five customers spend 2, 4, 9, 11 and 19 dollars, and that is their only feature. Two centres
    start at 0 and at 12. Assign, then move. Where are the centres now?""",
    answer=(np.mean([2, 4]), np.mean([9, 11, 19])),
    names=("lower", "upper"),
    decimals=1,
    hints=[
        "For each customer, which is nearer: 0 or 12?",
        "The customers at 2 and 4 join the lower centre. Each centre goes to its group's mean.",
    ],
    why="""Customers below 6, the halfway point, join the lower centre. The groups are 2, 4 and
    9, 11, 19, with means {answer}. Another round would change nothing, so k-means has finished.""",
)
kmeans_round.mistake(
    "sum_not_mean",
    (2 + 4, 9 + 11 + 19),
    "The groups are right, but those are their sums. A centre moves to the mean.",
)
kmeans_round.mistake(
    "old_centre_counted",
    (np.mean([0, 2, 4]), np.mean([12, 9, 11, 19])),
    "You counted each old centre as a customer. Only the rows go into the mean.",
)
kmeans_round.mistake(
    "divided_by_all",
    ((2 + 4) / 5, (9 + 11 + 19) / 5),
    "You divided by all five customers. Divide each sum by the size of its own group.",
)
kmeans_round.mistake(
    "median_not_mean",
    (3, 11),
    "The upper centre is on its middle customer. It goes to the mean, which need not be a row.",
)
kmeans_round.mistake(
    "wrong_group",
    (np.mean([2, 4, 9]), np.mean([11, 19])),
    "The customer at 9 is in the wrong group. How far is it from 0, and from 12?",
)


@repair(
    "Repair the assign step",
    """`point` holds one customer's features, and `centres` has a row for each centre. This
    function should return the position of the nearest centre, counting from 0. By Pythagoras, a
    squared distance is the sum of the squared differences in each feature. Mend the two faults.""",
    example=([1, 1], [[9, 8], [2, 0], [5, 5]]),
    inputs=[
        ([2, 3], [[8, -3], [9, 9], [3, 4]]),  # the first centre's differences cancel
        ([10, 20], [[13, 23], [10, 25], [1, 30], [30, 22]]),  # nearest only in a straight line
        ([6, 7], [[1, 2], [7, 5], [12, 15]]),  # the nearest is not the one with the least sum
        ([1, 5, 2], [[9, 0, -1], [2, 6, 3], [7, 9, 8], [1, 5, 9]]),
    ],
    hints=[
        "Try a centre that is 6 to the right of the point and 6 below it. What distance comes out?",
        "Which should come first, squaring or adding? Then ask what `argmax` picks.",
        "Square `differences` inside the sum, and use `argmin`.",
    ],
    why="""Squaring each difference first stops +6 in one feature from cancelling −6 in another. The
    nearest centre has the smallest distance. There is no need for a square root, because the
    smallest squared distance belongs to the same centre.""",
)
def repair_nearest(point: Vector, centres: Matrix) -> Any:
    """The position of the centre that is nearest to the point."""
    differences = centres - point
    squared_distances = np.sum(differences**2, axis=1)
    return squared_distances.argmin()


@repair_nearest.broken
def _(point: Vector, centres: Matrix) -> Any:
    differences = centres - point
    squared_distances = np.sum(differences, axis=1) ** 2
    return squared_distances.argmax()


repair_nearest.alternative(lambda p, c: np.argmin([np.linalg.norm(row - p) for row in c]))
repair_nearest.mistake(
    "still_furthest",
    lambda p, c: np.sum((c - p) ** 2, axis=1).argmax(),
    "The distances are mended. One fault remains: you return the centre that is furthest away.",
)
repair_nearest.mistake(
    "still_cancelling",
    lambda p, c: np.argmin(np.sum(c - p, axis=1) ** 2),
    "You now pick the smallest. One fault remains: differences cancel before they are squared.",
)
repair_nearest.mistake(
    "absolute_distance",
    lambda p, c: np.abs(c - p).sum(axis=1).argmin(),
    "You add the sizes of the differences. A straight-line distance adds their squares.",
)
repair_nearest.mistake(
    "total_per_feature",
    lambda p, c: np.sum((c - p) ** 2, axis=0).argmin(),
    "You get a total for each feature. You need one for each centre, as there was before.",
)
repair_nearest.mistake(
    "distance_returned",
    lambda p, c: np.sum((c - p) ** 2, axis=1).min(),
    "That is the smallest squared distance. Return its position, which `argmin` gives.",
)
repair_nearest.mistake(
    "centre_returned",
    lambda p, c: c[repair_nearest(p, c)],
    "That is the right centre. Return its position in `centres`, and not the centre itself.",
)
repair_nearest.mistake(
    "only_point_squared",
    lambda point, centres: np.sum(centres - point**2, axis=1).argmin(),
    "Only `point` is squared, because `**` comes before `-`. Put brackets round the difference.",
)


basket_rule = ByHand(
    "A rule by hand",
    """Suppose that a shop has 200 baskets. Of these, 40 hold coffee, 50 hold biscuits, and 30 hold
    both. Work out the three numbers for the rule "if coffee, then biscuits". Write shares as
    numbers from 0 to 1.""",
    answer=(30 / 200, 30 / 40, (30 / 40) / (50 / 200)),
    names=("support", "confidence", "lift"),
    decimals=2,
    hints=[
        "Support and confidence both count the 30 baskets with both items. Out of how many?",
        "Support is out of all the baskets, and confidence is out of those with coffee.",
        "For the lift, divide the confidence by the share of all baskets that hold biscuits.",
    ],
    why="""The support is 30 / 200 and the confidence is 30 / 40. Biscuits are in 50 / 200 of all
    baskets, and the confidence divided by that is the lift: {answer}. The reverse rule has the same
    support and lift, but a confidence of 30 / 50.""",
)
basket_rule.mistake(
    "rule_reversed",
    (30 / 200, 30 / 50, 3),
    "That is the confidence of 'if biscuits, then coffee'. Start from the baskets with coffee.",
)
basket_rule.mistake(
    "confidence_of_biscuits",
    (30 / 200, 30 / 50, (30 / 50) / (50 / 200)),
    "Your confidence is out of the baskets with biscuits, and the lift has inherited the slip.",
)
basket_rule.mistake(
    "lift_over_coffee",
    (30 / 200, 30 / 40, (30 / 40) / (40 / 200)),
    "The lift is divided by the share with coffee. Compare with how common biscuits are.",
)
basket_rule.mistake(
    "lift_over_support",
    (30 / 200, 30 / 40, (30 / 40) / (30 / 200)),
    "The lift is divided by the support of the pair. Compare with the share that hold biscuits.",
)
basket_rule.mistake(
    "lift_inverted",
    (30 / 200, 30 / 40, (50 / 200) / (30 / 40)),
    "The lift is upside down. It is above 1 when coffee makes biscuits more likely.",
)
basket_rule.mistake(
    "support_of_coffee",
    (40 / 200, 30 / 40, 3),
    "Your support is that of coffee alone. A rule's support counts baskets with both items.",
)
basket_rule.mistake(
    "support_as_count", (30, 30 / 40, 3), "The support is a share of all the baskets, not a count."
)
basket_rule.mistake(
    "percentages", (15, 75, 3), "Those are percentages. Write the two shares from 0 to 1."
)
