"""Exercises for lesson 16, likelihood."""

import numpy as np

from course_lib.practice.authoring import ByHand, Scalar, Vector, function, noisy_line, repair

likelihood_by_hand = ByHand(
    "A likelihood by hand",
    """For a yes-or-no target, a row's probability takes the place of its density. A model gives
    three emails probabilities of 0.9, 0.6 and 0.2 of being spam. The first two are spam, and the
    third is not. What is the model's likelihood?""",
    answer=0.9 * 0.6 * 0.8,
    decimals=3,
    hints=[
        "For each email, what probability did the model give to what really happened?",
        "It gave the third email a probability of 1 − 0.2 of not being spam. Multiply the three.",
    ],
    why="""The model gave 0.9, 0.6 and 0.8 to what happened, and their product is {answer}. Minus
    the logarithm of that, divided by 3, is lesson 10's log loss.""",
)
likelihood_by_hand.mistake(
    "wrong_class_probability",
    0.9 * 0.6 * 0.2,
    "The third email is not spam. What probability did the model give to that?",
)
likelihood_by_hand.mistake(
    "sum_not_product", 0.9 + 0.6 + 0.8, "You added. The chances of independent rows multiply."
)
likelihood_by_hand.mistake(
    "mean_not_product", (0.9 + 0.6 + 0.8) / 3, "That is the mean. The likelihood is a product."
)
likelihood_by_hand.mistake(
    "log_taken",
    np.log(0.9 * 0.6 * 0.8),
    "That is the log-likelihood. The task asks for the product itself.",
)


@function(
    "The log-likelihood of a line",
    """Write `normal_log_likelihood(y_true, y_pred, sigma)`, from the formula above. NumPy has
    `np.log`, `np.sqrt` and `np.pi`.""",
    example=([1, 3, 3, 2, 5], [1.2, 2, 3.6, 2.8, 4.4], 1.0),
    inputs=[([4, 1, 7], [2, 2, 3], 2.0), ([20, 31], [20.5, 30], 0.4), (*noisy_line(9), 3.0)],
    hints=[
        "Work out the RSS and the number of rows first. Then there are two terms, both subtracted.",
        "The first term is `-rss / (2 * sigma**2)`. Mind the brackets under the line.",
    ],
    why=r"""The first term rewards small residuals. The second charges for a wide bell, and without
    it the best $\sigma$ would be infinite. The two balance when $\sigma$ equals the RMSE.""",
)
def normal_log_likelihood(y_true: Vector, y_pred: Vector, sigma: float) -> Scalar:
    """The log-likelihood of these predictions, with normal noise."""
    rss = np.sum((y_true - y_pred) ** 2)
    return -rss / (2 * sigma**2) - len(y_true) * np.log(sigma * np.sqrt(2 * np.pi))


def _width(sigma: float) -> Scalar:
    """What each row is charged for the width of its bell."""
    return np.log(sigma * np.sqrt(2 * np.pi))


normal_log_likelihood.alternative(lambda y, p, s: np.sum(-(((y - p) / s) ** 2) / 2 - _width(s)))
normal_log_likelihood.mistake(
    "first_term_only",
    lambda y, p, s: -np.sum((y - p) ** 2) / (2 * s**2),
    "That is the first term alone. The second charges each row for the width of its bell.",
)
normal_log_likelihood.mistake(
    "second_term_once",
    lambda y, p, s: -np.sum((y - p) ** 2) / (2 * s**2) - _width(s),
    "The second term is counted once. Every row has a bell, so what multiplies it?",
)
normal_log_likelihood.mistake(
    "times_variance",
    lambda y, p, s: -np.sum((y - p) ** 2) / 2 * s**2 - len(y) * _width(s),
    "You multiply by sigma squared. Python reads `a / 2 * b` as `(a / 2) * b`.",
)
normal_log_likelihood.mistake(
    "mse_not_rss",
    lambda y, p, s: -np.mean((y - p) ** 2) / (2 * s**2) - len(y) * _width(s),
    "The first term uses the MSE. The formula has the RSS, which is a sum.",
)
normal_log_likelihood.mistake(
    "negated",
    lambda y, p, s: -normal_log_likelihood(y, p, s),
    "That is minus the log-likelihood, which is a cost. Here, higher should mean better.",
)


@function(
    "The Poisson loss",
    r"""Write `poisson_loss(y_true, y_pred)`: the mean over the rows of $\hat y - y \log \hat y$.
    The predictions are positive, and a count may be zero.""",
    example=([0, 2, 5], [1, 2, 4]),
    inputs=[([3, 0], [2, 0.5]), ([1, 4, 9], [2, 3, 12]), ([40, 7, 0, 15], [31, 9.5, 2, 15])],
    hints=[
        "Only the prediction goes inside the logarithm.",
        "Work out `y_pred - y_true * np.log(y_pred)` for every row, and take the mean.",
    ],
    why="""Each row's loss is least when the prediction equals the count. The count itself is never
    logged, so zeros do no harm. The loss can be negative, because we dropped a constant; only
    differences between models matter.""",
)
def poisson_loss(y_true: Vector, y_pred: Vector) -> Scalar:
    """The mean Poisson loss."""
    return np.mean(y_pred - y_true * np.log(y_pred))


poisson_loss.alternative(lambda y, p: (p.sum() - y @ np.log(p)) / len(y))
poisson_loss.mistake(
    "sum_not_mean",
    lambda y, p: poisson_loss(y, p) * len(y),
    "That is the sum over the rows. What turns it into a mean?",
)
poisson_loss.mistake(
    "first_term_missing",
    lambda y, p: np.mean(-y * np.log(p)),
    "The first term is missing, so ever larger predictions would always score better.",
)
poisson_loss.mistake(
    "log_times_difference",
    lambda y, p: np.mean((p - y) * np.log(p)),
    "The logarithm multiplies the whole difference. It should multiply only the count.",
)
poisson_loss.mistake(
    "base_ten",
    lambda y, p: np.mean(p - y * np.log10(p)),
    "That logarithm is to base 10. The natural one is `np.log`.",
)


read_rate_ratio = ByHand(
    "Read a Poisson weight",
    """A Poisson regression of visitors to a museum gives school holidays a weight of 0.4. For a day
    in term time it predicts 200 visitors. How many does it predict for a day in the holidays that
    is otherwise the same?""",
    answer=200 * np.exp(0.4),
    decimals=0,
    unit="visitors",
    hints=[
        "The weight is added inside the exp. What does that do to the result?",
        "The prediction is multiplied by `np.exp(0.4)`.",
    ],
    why="""Adding 0.4 inside the exp multiplies the prediction by 1.49, which gives {answer}. On a
    day with 20 visitors, the same weight would add only 10.""",
)
read_rate_ratio.mistake(
    "small_change_rule", 280, "That adds 40%. The weight is a percentage only when it is small."
)
read_rate_ratio.mistake("times_weight", 80, "You multiplied by the weight. The factor is its exp.")
read_rate_ratio.mistake(
    "increase_given", 200 * np.expm1(0.4), "That is the increase. Add the 200 back."
)
read_rate_ratio.mistake("factor_added", 200 + np.exp(0.4), "You added the factor. It multiplies.")


@repair(
    "Repair the pinball loss",
    """This function should return the mean pinball loss for the quantile `q`. But it can come out
    negative, and with `q = 0.9` it charges less for a prediction that is too low. Mend the two
    faults.""",
    example=([10, 20], [14, 18], 0.9),
    inputs=[
        ([4, 1, 7], [2, 2, 3], 0.8),
        ([20, 31, 26, 24], [22.5, 30, 29, 30], 0.25),
        (*noisy_line(9), 0.95),
    ],
    hints=[
        "When a prediction is too low, what is the sign of its residual? Which price should apply?",
        "A positive residual costs `q` for each unit. And the formula uses the size of a residual.",
    ],
    why="""A positive residual means that the prediction was too low. For a high quantile that is
    the dear mistake, so it pushes the fit upwards. With `q = 0.5` the loss is half the MAE.""",
)
def repair_pinball(y_true: Vector, y_pred: Vector, q: float) -> Scalar:
    """The mean pinball loss."""
    residuals = y_true - y_pred
    prices = np.where(residuals > 0, q, 1 - q)
    return np.mean(prices * np.abs(residuals))


@repair_pinball.broken
def _(y_true: Vector, y_pred: Vector, q: float) -> Scalar:
    residuals = y_true - y_pred
    prices = np.where(residuals > 0, 1 - q, q)
    return np.mean(prices * residuals)


repair_pinball.alternative(lambda y, p, q: np.mean(np.maximum(q * (y - p), (q - 1) * (y - p))))
repair_pinball.mistake(
    "still_prices_swapped",
    lambda y, p, q: repair_pinball(y, p, 1 - q),
    "It is never negative now. But the two prices are still the wrong way round.",
)
repair_pinball.mistake(
    "still_negative_loss",
    lambda y, p, q: np.mean(np.where(y > p, q, 1 - q) * (y - p)),
    "The prices are right now. But a prediction that is too high still earns a negative loss.",
)


penalty_from_prior = ByHand(
    "From a prior to a penalty",
    r"""The noise has a standard deviation of 6. Before seeing any rows, you believe that a weight
    is between −4 and 4, with a probability of about 95%. Which ridge penalty $\lambda$ says the
    same?""",
    answer=6**2 / 2**2,
    decimals=0,  # so that 1.96 standard deviations give the same answer as 2
    hints=[
        r"About 95% of a bell lies within two standard deviations. So what is $\tau$?",
        r"$\tau$ is 2, and $\lambda = \sigma^2 / \tau^2$.",
    ],
    why=r"""Two standard deviations make 4, so $\tau$ is 2 and $\lambda$ is 36 / 4 = {answer}. Ridge
    gives every weight this same prior, which is sensible only if the features are on one scale.""",
)
penalty_from_prior.mistake(
    "prior_too_wide", 36 / 16, "You took 4 as the prior's standard deviation. It spans two."
)
penalty_from_prior.mistake("not_squared", 6 / 2, "Both standard deviations should be squared.")
penalty_from_prior.mistake(
    "fraction_inverted", 4 / 36, "The fraction is upside down. More noise means more penalty."
)
