"""The steps of lab 06b, in which the learner writes two regressors."""

from typing import Any

import numpy as np

from course_lib.practice.labs import Fault, Regressor, Step, Values, Workspace

# Tables of different widths, with new rows that are unlike the training rows.
INVENTED = """
def trial(n, p, new):
    rng = np.random.default_rng(p)
    X = rng.normal(rng.uniform(5, 50, p), rng.uniform(1, 20, p), (n, p))
    return X, 30 + X @ rng.uniform(-2, 2, p) + rng.normal(0, 3, n), 1.5 * X[:new] + 4
"""
TRIALS = ["trial(60, 3, 7)", "trial(40, 1, 5)", "trial(80, 4, 1)"]

own_arrays = Step(
    "Make the arrays",
    """Make two NumPy arrays from `concrete`: `X`, with the eight `features`, and `y`, with the
    strengths. Print their shapes.""",
    makes="X, y",
    code="""
    X = concrete[features].to_numpy()
    y = concrete["strength_mpa"].to_numpy()
    print(X.shape, y.shape)
    """,
    hints=[
        "Choose the columns first, and then call `.to_numpy()`.",
        "`y` should be flat, so its column's name goes in single brackets.",
    ],
    why="`X` has a row for each sample, and `y` is flat, so that `X @ w - y` is flat too.",
)


@own_arrays.rule
def _plain_and_flat(answer: Any, lab: Workspace) -> None:
    if not all(isinstance(one, np.ndarray) for one in answer):
        raise Fault("not_arrays", "The values are right. Make each an array, with `.to_numpy()`.")
    if np.ndim(answer[1]) != 1:
        message = "`y` is a column of shape (n, 1), which broadcasts badly. Use single brackets."
        raise Fault("column_target", message)


own_arrays.alternative("X, y = concrete.values[:, :-1], concrete.values[:, -1]")
own_arrays.mistake("not_arrays", 'X, y = concrete[features], concrete["strength_mpa"]')
own_arrays.mistake("target_in_features", 'X, y = concrete.values, concrete["strength_mpa"].values')
own_arrays.mistake(
    "column_target", 'X, y = concrete[features].values, concrete[["strength_mpa"]].values'
)

own_exact = Step(
    "Write an exact regressor",
    """Finish the class. `fit` finds the least-squares weights, with an intercept, and `predict`
    uses them on any rows. The check tries it on tables of its own, so use only the `X` and `y`
    that the methods are given.""",
    makes="ExactRegressor",
    starter="""
    class ExactRegressor:
        def fit(self, X, y):
            return ...

        def predict(self, X):
            return ...
    """,
    code="""
    class ExactRegressor:
        def fit(self, X, y):
            design = np.column_stack([np.ones(len(X)), X])
            self.weights_ = np.linalg.lstsq(design, y)[0]
            return self

        def predict(self, X):
            return self.weights_[0] + X @ self.weights_[1:]
    """,
    setup=INVENTED,
    expect=Regressor(TRIALS),
    hints=[
        "`fit` is the first two lines of the example. Keep the weights as `self.weights_`.",
        "`fit` ends with `return self`. `predict` needs a column of ones for its own rows.",
    ],
    why="""`fit` stores the one thing that `predict` needs. The first weight belongs to the column
    of ones, so it is the intercept. `LinearRegression` does much the same.""",
)
own_exact.alternative("""
    class ExactRegressor:
        def fit(self, X, y):
            centred = X - X.mean(axis=0)
            self.coef_ = np.linalg.solve(centred.T @ centred, centred.T @ y)
            self.intercept_ = y.mean() - X.mean(axis=0) @ self.coef_
            return self

        def predict(self, X):
            return [self.intercept_ + row @ self.coef_ for row in X]
""")
own_exact.mistake(
    "no_intercept",
    own_exact.solution.replace("np.ones", "np.zeros"),
    "Your model has no intercept. Put a column of ones in front, in `fit` and in `predict`.",
)
own_exact.mistake(
    "intercept_unused",
    own_exact.solution.replace("self.weights_[0] + ", ""),
    "`fit` is right, but `predict` does not add the intercept, which is the first weight.",
)
own_exact.mistake("no_return_self", own_exact.solution.replace("return self\n", "\n"))
own_exact.mistake("crash", own_exact.solution.replace("self.weights_ =", "weights_ ="))

own_descent = Step(
    "Write a regressor that descends",
    """Finish the class. `fit` standardises the features, starts every weight at zero, and makes
    `self.epochs` updates at the rate `self.rate`. `predict` takes rows in the original units.""",
    makes="DescentRegressor",
    starter="""
    class DescentRegressor:
        def __init__(self, rate=0.1, epochs=1000):
            self.rate = rate
            self.epochs = epochs

        def fit(self, X, y):
            return ...

        def predict(self, X):
            return ...
    """,
    code="""
    class DescentRegressor:
        def __init__(self, rate=0.1, epochs=1000):
            self.rate = rate
            self.epochs = epochs

        def design(self, X):
            return np.column_stack([np.ones(len(X)), (X - self.mean_) / self.std_])

        def fit(self, X, y):
            self.mean_, self.std_ = X.mean(axis=0), X.std(axis=0)
            Z = self.design(X)
            self.weights_ = np.zeros(Z.shape[1])
            for _ in range(self.epochs):
                gradient = Z.T @ (Z @ self.weights_ - y) / len(y)
                self.weights_ = self.weights_ - self.rate * gradient
            return self

        def predict(self, X):
            return self.design(X) @ self.weights_
    """,
    setup=INVENTED,
    expect=Regressor(TRIALS, settings={"rate": 0.2, "epochs": 300}),
    hints=[
        "`fit` keeps three things on `self`: the means, the standard deviations and the weights.",
        """In `fit`: standardise, add the column of ones, make `np.zeros` with a weight for each
        column, and then loop. The gradient is `Z.T @ (Z @ w - y) / len(y)`.""",
        "`predict` standardises with the *stored* means and deviations, adds ones, and uses `@`.",
    ],
    why="""The means and deviations are learned, just as the weights are, so they are stored too.
    One method builds the design matrix for `fit` and `predict`, so the two cannot disagree.""",
)


@own_descent.rule
def _obeys_its_settings(answer: Any, lab: Workspace) -> None:
    X, y, _ = lab(TRIALS[0])
    one, slower, longer = (
        answer(rate=rate, epochs=epochs).fit(X.copy(), y.copy()).predict(X.copy())
        for rate, epochs in [(0.1, 2), (0.05, 2), (0.1, 4)]
    )
    for other, setting in (longer, "epochs"), (slower, "rate"):
        if np.allclose(one, other):
            message = f"The predictions are right, but changing `{setting}` changes nothing."
            raise Fault(f"{setting}_ignored", f"{message} Use `self.{setting}` in `fit`.")


@own_descent.rule
def _takes_the_formulas_steps(answer: Any, lab: Workspace) -> None:
    """Many routes end at the same weights, but the next steps stop this one on its way."""
    X, y, _ = lab(TRIALS[0])
    got, wanted = (
        np.asarray(kind(rate=0.1, epochs=2).fit(X.copy(), y - y.mean()).predict(X.copy()))
        for kind in (answer, lab.run(DESCENT)["DescentRegressor"])
    )
    if not np.allclose(got, wanted, rtol=0, atol=0.05 * np.abs(wanted).max()):
        raise Fault(
            "other_steps",
            "Your descent ends in the right place, but after two epochs it is not where the "
            "formula puts it. Start from zeros, make exactly `self.epochs` updates, and check "
            "the size of each.",
        )


DESCENT = own_descent.solution
own_descent.alternative("""
    class DescentRegressor:
        def __init__(self, rate=0.1, epochs=1000):
            self.rate, self.epochs = rate, epochs

        def fit(self, X, y):
            Z, w, b = (X - X.mean(0)) / X.std(0, ddof=1), np.zeros(X.shape[1]), 0
            for _ in range(self.epochs):
                errors = Z @ w + b - y
                w, b = w - self.rate * errors @ Z / len(y), b - self.rate * errors.mean()
            self.coef_ = w / X.std(0, ddof=1)
            self.intercept_ = b - X.mean(0) @ self.coef_
            return self

        def predict(self, X):
            return X @ self.coef_ + self.intercept_
""")
own_descent.mistake(
    "rescaled_in_predict",
    DESCENT.replace("(X - self.mean_) / self.std_", "(X - X.mean(axis=0)) / X.std(axis=0)"),
    """`predict` standardises new rows by their own mean and deviation, so a row's prediction
    depends on its company. Store the training rows' values in `fit`, and use those.""",
)
own_descent.mistake(
    "unscaled_in_predict",
    DESCENT.replace("self.design(X) @", "np.column_stack([np.ones(len(X)), X]) @"),
    "The weights belong to standardised features, but `predict` applies them to the raw ones.",
)
own_descent.mistake(
    "no_intercept",
    DESCENT.replace("np.ones", "np.zeros"),
    "Your model has no intercept. Add the column of ones after standardising.",
)
own_descent.mistake(
    "uphill",
    DESCENT.replace("self.weights_ - self.rate", "self.weights_ + self.rate"),
    "Each update goes uphill. Subtract the gradient, with the errors as predicted minus actual.",
)
own_descent.mistake(
    "one_mean_for_all",
    DESCENT.replace("axis=0", ""),
    "You standardise with one mean and one deviation for the whole table. Use `axis=0`.",
)
own_descent.mistake("other_steps", DESCENT.replace("range(self", "range(1, self"))
own_descent.mistake("diverges", DESCENT.replace(" / len(y)", ""))
own_descent.mistake("epochs_ignored", DESCENT.replace("range(self.epochs)", "range(500)"))

EXACT_RMSE = "exact_rmse = root_mean_squared_error(y, LinearRegression().fit(X, y).predict(X))"

own_costs = Step(
    "Compare the costs",
    """Fit your `DescentRegressor` to `X` and `y` with only `epochs=100`, and scikit-learn's
    `LinearRegression` too. Call their RMSEs on those rows `descent_rmse` and `exact_rmse`.""",
    makes="descent_rmse, exact_rmse",
    using="DescentRegressor",
    code=f"""
    hasty = DescentRegressor(epochs=100).fit(X, y)
    descent_rmse = root_mean_squared_error(y, hasty.predict(X))
    {EXACT_RMSE}
    print(f"descent {{descent_rmse:.2f}}, exact {{exact_rmse:.2f}}")
    """,
    hints=[
        "Your class is used just as scikit-learn's is. The setting goes in the first brackets.",
        "`root_mean_squared_error` takes `y`, and then a model's predictions for `X`.",
    ],
    why="No weights cost less than the exact ones, so descent can gain only this difference.",
)
own_costs.alternative("""
    descent_rmse, exact_rmse = (
        np.sqrt(np.mean((y - m.fit(X, y).predict(X)) ** 2))
        for m in (DescentRegressor(0.1, 100), ExactRegressor())
    )
""")
own_costs.mistake(
    "default_epochs",
    own_costs.solution.replace("epochs=100", ""),
    "That is descent with its default number of epochs. Ask for `epochs=100`.",
)
own_costs.mistake(
    "no_root",
    f"{own_costs.solution}\ndescent_rmse, exact_rmse = descent_rmse**2, exact_rmse**2",
    "These are the MSEs. Take their square roots, to get back to MPa.",
)
own_costs.mistake(
    "r_squared",
    f"{own_costs.solution}\nexact_rmse = LinearRegression().fit(X, y).score(X, y)",
    "`exact_rmse` is $R^2$, which is what `score` gives. Use `root_mean_squared_error`.",
)

HASTY = "hasty = DescentRegressor(epochs=100).fit(X, y)"

own_slopes = Step(
    "Compare the slopes",
    """Find the eight slopes of your model of 100 epochs, in the original units, and call them
    `slopes`. Print them beside the `coef_` of `LinearRegression`. Are they close?""",
    makes="slopes",
    using="DescentRegressor",
    code=f"""
    {HASTY}
    slopes = pd.Series(hasty.predict(np.eye(8)) - hasty.predict(np.zeros((1, 8))), index=features)
    exact = LinearRegression().fit(X, y)
    print(pd.DataFrame({{"descent": slopes, "exact": exact.coef_}}).round(3))
    """,
    hints=[
        "The cars had two features, and the concrete has eight.",
        "Subtract the prediction for `np.zeros((1, 8))` from those for `np.eye(8)`.",
    ],
    why="""The row of zeros gives the intercept. Each other row gives the intercept plus one slope.
    No such concrete exists, but a linear model has the same slopes everywhere.""",
)
own_slopes.alternative(f"{HASTY}\nslopes = hasty.predict(X[0] + np.eye(8)) - hasty.predict(X[:1])")
own_slopes.mistake(
    "intercept_left_in",
    f"{HASTY}\nslopes = hasty.predict(np.eye(8))",
    "Each of these is a slope plus the intercept. Subtract the prediction for a row of zeros.",
)
own_slopes.mistake(
    "standardised",
    f"{HASTY}\nslopes = (hasty.predict(np.eye(8)) - hasty.predict(np.zeros((1, 8)))) * X.std(0)",
    "These are for one standard deviation of each feature. We want them for one kilogram or day.",
)
own_slopes.mistake(
    "exact_slopes",
    "slopes = LinearRegression().fit(X, y).coef_",
    "These are the exact slopes. `slopes` should be those of your descent after 100 epochs.",
)
own_slopes.mistake(
    "default_epochs",
    own_slopes.solution.replace("epochs=100", ""),
    "These come from your default number of epochs. Ask for `epochs=100`.",
)

own_gaps = Step(
    "Let it finish",
    """For 100, 1,000 and 10,000 epochs, find the largest difference, over all the rows and in
    either direction, between your prediction and scikit-learn's. Collect the three in a list,
    `gaps`.""",
    makes="gaps",
    using="DescentRegressor",
    code="""
    theirs = LinearRegression().fit(X, y).predict(X)
    gaps = []
    for epochs in [100, 1000, 10000]:
        mine = DescentRegressor(epochs=epochs).fit(X, y).predict(X)
        gaps.append(np.abs(mine - theirs).max())
        print(f"{epochs} epochs: {gaps[-1]:.6f} MPa")
    """,
    expect=Values(tolerance=1e-3),
    hints=[
        "Work out scikit-learn's predictions once. Then loop over the three numbers of epochs.",
        "`np.abs` removes the signs of the differences, and `.max()` finds the largest.",
    ],
    why="If the largest difference is tiny, then all are. An average could hide a few bad rows.",
)
own_gaps.alternative("""
    theirs = ExactRegressor().fit(X, y).predict(X)
    gaps = {n: max(abs(theirs - DescentRegressor(0.1, n).fit(X, y).predict(X)))
            for n in (100, 1000, 10000)}
""")
own_gaps.mistake(
    "mean_gap",
    own_gaps.solution.replace(".max()", ".mean()"),
    "These are the mean differences. Take the largest, so that no row can hide.",
)
own_gaps.mistake(
    "residuals",
    own_gaps.solution.replace("mine - theirs", "mine - y"),
    "These are your largest misses of the real strengths. Compare with scikit-learn's predictions.",
)
own_gaps.mistake(
    "one_direction",
    own_gaps.solution.replace("np.abs", ""),
    "These count only the differences in one direction. `np.abs` removes the signs.",
)
