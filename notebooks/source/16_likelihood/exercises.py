"""Exercises for lesson 16, likelihood."""

import numpy as np

from course_lib.practice.authoring import (
    ByHand,
    Matrix,
    Scalar,
    Vector,
    function,
    noisy_line,
    repair,
)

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
    "sum_not_product", 0.9 + 0.6 + 0.8, "You added. Independent rows are multiplied."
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
        "The first term is `-rss / (2 * sigma**2)`. Keep the brackets round `2 * sigma**2`.",
    ],
    why=r"""The first term rewards small residuals. The second charges for a large $\sigma$:
    without it, the best $\sigma$ would be infinite. With both, the best $\sigma$ is the RMSE.""",
)
def normal_log_likelihood(y_true: Vector, y_pred: Vector, sigma: float) -> Scalar:
    """The log-likelihood of these predictions, with Gaussian noise."""
    rss = np.sum((y_true - y_pred) ** 2)
    return -rss / (2 * sigma**2) - len(y_true) * np.log(sigma * np.sqrt(2 * np.pi))


def _width(sigma: float) -> Scalar:
    """The second term of one row's log density, without its minus sign."""
    return np.log(sigma * np.sqrt(2 * np.pi))


normal_log_likelihood.alternative(lambda y, p, s: np.sum(-(((y - p) / s) ** 2) / 2 - _width(s)))
normal_log_likelihood.mistake(
    "first_term_only",
    lambda y, p, s: -np.sum((y - p) ** 2) / (2 * s**2),
    "That is the first term alone. Subtract the second, which has the logarithm.",
)
normal_log_likelihood.mistake(
    "second_term_once",
    lambda y, p, s: -np.sum((y - p) ** 2) / (2 * s**2) - _width(s),
    "The second term is counted once. Every row adds it, so what multiplies it?",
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
    "Read a Poisson coefficient",
    """A Poisson regression of visitors to a museum has a dummy variable for school holidays, with
    the coefficient 0.4. For a school day it predicts 200 visitors. How many does it predict for a
    day in the holidays that is otherwise the same?""",
    answer=200 * np.exp(0.4),
    decimals=0,
    unit="visitors",
    hints=[
        "The coefficient is added inside the exp. What does that do to the result?",
        "The prediction is multiplied by `np.exp(0.4)`.",
    ],
    why="""The rate ratio is exp(0.4) = 1.49, and multiplying by it gives {answer}. On a day with
    20 visitors, the same coefficient would add only 10.""",
)
read_rate_ratio.mistake(
    "small_change_rule", 280, "That adds 40%. That shortcut works only for a small coefficient."
)
read_rate_ratio.mistake(
    "times_weight", 80, "You multiplied by the coefficient. The rate ratio is its exp."
)
read_rate_ratio.mistake(
    "increase_given", 200 * np.expm1(0.4), "That is the increase. Add the 200 back."
)
read_rate_ratio.mistake(
    "factor_added", 200 + np.exp(0.4), "You added the rate ratio. It multiplies."
)


@function(
    "A rate ratio with statsmodels",
    """Each row is a factory. `accidents` is its count of accidents, `hours` is the thousands of
    hours worked there, and `trained` is 1 if its workers had safety training and 0 if not. Write
    `exposure_rate_ratio(accidents, trained, hours)`. Fit a Poisson regression with `hours` as the
    exposure, and return the rate ratio of `trained`.""",
    example=([4, 6, 9, 11], [0, 0, 1, 1], [10, 10, 30, 50]),
    inputs=[
        ([3, 9, 4, 2], [0, 0, 1, 1], [2, 4, 5, 7]),
        ([12, 5, 7, 20, 3], [1, 0, 1, 0, 1], [30, 8, 11, 25, 9]),
        ([0, 8, 15, 6, 2, 9], [0, 1, 1, 0, 0, 1], [3, 6, 14, 12, 5, 4]),
    ],
    starter="""
    import pandas as pd
    import statsmodels.formula.api as smf

    table = pd.DataFrame({"accidents": accidents, "trained": trained})
    model = smf.poisson(..., table, exposure=...).fit(disp=0)
    return np.exp(model.params[...])
    """,
    tolerance=1e-4,
    hints=[
        "Look at the call that made `with_offset`. Here, which column is the count?",
        'The coefficient is `model.params["trained"]`. The rate ratio is its exp.',
    ],
    why="""In the example, the untrained factories have 10 accidents in 20 thousand hours, a rate of
    0.5. The trained ones have 20 in 80, a rate of 0.25. They have twice as many accidents, but half
    the rate. With more features you could not work this out by hand, but the call is the same.""",
)
def exposure_rate_ratio(accidents: Vector, trained: Vector, hours: Vector) -> Scalar:
    """The rate of accidents with training, divided by the rate without it."""
    import pandas as pd
    import statsmodels.formula.api as smf

    table = pd.DataFrame({"accidents": accidents, "trained": trained})
    model = smf.poisson("accidents ~ trained", table, exposure=hours).fit(disp=0)
    return np.exp(model.params["trained"])


def _ratio_of_rates(counts: Vector, group: Vector, exposure: Vector) -> Scalar:
    """What a Poisson regression on one dummy variable gives, without the fit."""
    inside, outside = (counts[group == g].sum() / exposure[group == g].sum() for g in (1, 0))
    return inside / outside


exposure_rate_ratio.alternative(_ratio_of_rates)
exposure_rate_ratio.mistake(
    "no_exposure",
    lambda y, x, hours: _ratio_of_rates(y, x, np.ones(len(y))),
    "That compares accidents for each factory, and ignores the hours. Give the model its exposure.",
)
exposure_rate_ratio.mistake(
    "coefficient_not_ratio",
    lambda y, x, hours: np.log(_ratio_of_rates(y, x, hours)),
    "That is the coefficient. What turns it into a rate ratio?",
)
exposure_rate_ratio.mistake(
    "logged_twice",
    lambda y, x, hours: _ratio_of_rates(y, x, np.log(hours)),
    "That uses the log of the hours as the exposure. `exposure=` takes the log for you.",
)


@repair(
    "Repair the pinball loss",
    """This function should return the mean pinball loss for the quantile `q`. But it can come out
    negative, and with `q = 0.9` it gives a smaller loss for a prediction that is too low. Mend the
    two faults.""",
    example=([10, 20], [14, 18], 0.9),
    inputs=[
        ([4, 1, 7], [2, 2, 3], 0.8),
        ([20, 31, 26, 24], [22.5, 30, 29, 30], 0.25),
        (*noisy_line(9), 0.95),
    ],
    hints=[
        "When a prediction is too low, what is the sign of its residual? Which cost should apply?",
        "A positive residual costs `q` for each unit. And the formula uses the size of a residual.",
    ],
    why="""A positive residual means that the prediction was too low. For a high quantile that is
    the expensive mistake, so the fit moves upwards. With `q = 0.5` the loss is half the MAE.""",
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


@function(
    "A quantile with scikit-learn",
    """Write `predict_quantile(X, y, q, X_new)`. Fit a `QuantileRegressor` for the quantile `q`,
    with no penalty, to the table `X` and the target `y`. Return its predictions for the rows of
    `X_new`.""",
    example=([[1], [2], [4], [3], [5]], [1, 3, 3, 2, 5], 0.9, [[2], [8]]),
    inputs=[
        ([[1], [2], [3], [4], [6]], [2, 7, 4, 12, 9], 0.85, [[0], [5]]),
        ([[0], [1], [3], [4], [5], [8]], [9, 4, 11, 6, 20, 15], 0.15, [[2], [6], [9]]),
        ([[2], [3], [5], [6], [7], [9], [12]], [5, 14, 8, 25, 13, 38, 22], 0.77, [[4]]),
    ],
    starter="""
    from sklearn.linear_model import QuantileRegressor

    model = QuantileRegressor(...)
    model.fit(...)
    return ...
    """,
    tolerance=1e-4,
    hints=[
        "Make the model as we did for the houses. Then call `fit`, and then `predict`.",
        "The model needs two settings: `quantile=q` and `alpha=0`.",
    ],
    why="""The calls are those of every scikit-learn model, and only the loss has changed. The
    default is `alpha=1`, a lasso penalty that can make the line completely flat.""",
)
def predict_quantile(X: Matrix, y: Vector, q: float, X_new: Matrix) -> Vector:
    """The predicted q quantile of the target, for each row of X_new."""
    from sklearn.linear_model import QuantileRegressor

    model = QuantileRegressor(quantile=q, alpha=0).fit(X, y)
    return model.predict(X_new)


def _with_default_penalty(X: Matrix, y: Vector, q: float, X_new: Matrix) -> Vector:
    from sklearn.linear_model import QuantileRegressor

    return QuantileRegressor(quantile=q).fit(X, y).predict(X_new)


predict_quantile.alternative(lambda X, y, q, new: -predict_quantile(X, -y, 1 - q, new))
predict_quantile.mistake(
    "penalty_left_on",
    _with_default_penalty,
    "That fit has a penalty, which moves the slope towards zero. Which setting turns it off?",
)
predict_quantile.mistake(
    "median_fitted",
    lambda X, y, q, new: predict_quantile(X, y, 0.5, new),
    "That is the line for the median, which is the default. Tell the model which quantile to fit.",
)
predict_quantile.mistake(
    "training_rows_predicted",
    lambda X, y, q, new: predict_quantile(X, y, q, X),
    "These are the predictions for `X`. The task asks for the rows of `X_new`.",
)


penalty_from_prior = ByHand(
    "From a prior to a penalty",
    r"""The noise has a standard deviation of 6. Before seeing any rows, you believe that a
    coefficient is between −4 and 4, with a probability of about 95%. Which ridge penalty $\lambda$
    matches this prior?""",
    answer=6**2 / 2**2,
    decimals=0,  # so that 1.96 standard deviations give the same answer as 2
    hints=[
        r"The distance from 0 to 4 is two standard deviations of the prior. So what is $\tau$?",
        r"$\tau$ is 2, and $\lambda = \sigma^2 / \tau^2$.",
    ],
    why=r"""Two standard deviations make 4, so $\tau$ is 2 and $\lambda$ is 36 / 4 = {answer}. Ridge
    gives every coefficient this prior, which is sensible only if the features are on one scale.""",
)
penalty_from_prior.mistake(
    "prior_too_wide",
    36 / 16,
    "You took 4 as the prior's standard deviation. It is two standard deviations.",
)
penalty_from_prior.mistake("not_squared", 6 / 2, "Both standard deviations should be squared.")
penalty_from_prior.mistake(
    "fraction_inverted", 4 / 36, "The fraction is upside down. More noise means more penalty."
)
