"""The steps of lab 09b, on pricing hotel rooms from few rows and many columns."""

from typing import Any

import numpy as np

from course_lib.practice.display import code
from course_lib.practice.labs import Challenge, Expect, Fault, Model, Plot, Step, Values, Workspace

SCORING = 'scoring="neg_root_mean_squared_error"'
PREPARE = """
prepare = ColumnTransformer([
    ("scale", StandardScaler(), numbers),
    ("encode", OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
])
"""
SPARSE = "prepare.set_params(encode__sparse_output=True)"


def piped(model: str) -> str:
    return f'Pipeline([("prepare", prepare), ("model", {model})])'


hotel_prepare = Step(
    "Build the transformer",
    """Make a `ColumnTransformer` called `prepare`, which standardises the `numbers` and makes a
    dummy variable for every value of the `categories`. It must cope with new values too.""",
    makes="prepare",
    code=PREPARE,
    expect=Expect(),
    hints=[
        "It takes a list of two triples: a name, a tool, and a list of columns.",
        "`numbers` and `categories` are lists already, so they need no brackets or quotes.",
    ],
    why="It is only a plan so far. The rows that it is fitted on supply the means and categories.",
)


@hotel_prepare.rule
def _makes_the_right_columns(answer: Any, lab: Workspace) -> None:
    from scipy.sparse import csr_array
    from sklearn.base import clone

    if not hasattr(answer, "transformers"):
        raise Fault("wrong_kind", "`prepare` should be the `ColumnTransformer` itself.")
    X, ours = lab("X"), lab.run(PREPARE)["prepare"]
    try:
        theirs = clone(answer).fit(X)
    except (ValueError, TypeError) as error:
        raise Fault(
            "does_not_fit",
            f"Fitting it to `X` stops with {code(str(error))}. Each triple is a name, a tool with "
            "round brackets after it, and its list, `numbers` or `categories`, with no quotes or "
            "brackets round it.",
        ) from None
    got, wanted = (csr_array(one.fit_transform(X)).toarray() for one in (theirs, ours))
    if got.shape[1] != wanted.shape[1]:
        side = "more" if got.shape[1] > wanted.shape[1] else "fewer"
        raise Fault(
            f"{side}_columns",
            f"Yours makes {side} columns than it should: one for each of the `numbers`, and one "
            "for every value of the `categories`, with none dropped.",
        )
    if not np.allclose(got @ got.T, wanted @ wanted.T):  # the same for any order of columns
        raise Fault(
            "not_scaled", "Standardise the `numbers`, and leave the dummy variables as 0 and 1."
        )
    try:
        theirs.transform(X.head(1).assign(country="new"))
    except ValueError:
        message = 'A guest from a new country would stop it. Use `handle_unknown="ignore"`.'
        raise Fault("unknown_level", message) from None


hotel_prepare.alternative("""
    from sklearn.compose import make_column_transformer
    encoder = OneHotEncoder(handle_unknown="ignore")
    prepare = make_column_transformer((encoder, categories), remainder=StandardScaler()).fit(X)
""")
hotel_prepare.mistake("unknown_level", PREPARE.replace('handle_unknown="ignore", ', ""))
hotel_prepare.mistake("not_scaled", PREPARE.replace("StandardScaler()", '"passthrough"'))
hotel_prepare.mistake("fewer_columns", PREPARE.replace("Encoder(", 'Encoder(drop="first", '))
hotel_prepare.mistake("does_not_fit", PREPARE.replace("numbers", '["numbers"]'))

hotel_width = Step(
    "Count what it makes",
    "Guess how many columns `prepare` makes from `X`. Then find out, and call the number `width`.",
    makes="width",
    code="""
    width = prepare.fit(X).transform(X).shape[1]
    print(width)
    """,
    hints=[
        "`fit` it to `X`, and then `transform` `X`.",
        "The result's `shape` is (rows, columns).",
    ],
    why="Each number stays one column, and each category gets a column of its own.",
)
hotel_width.alternative("width = len(numbers) + X[categories].nunique().sum()")
hotel_width.mistake(
    "rows", "width = len(X)", "That is the number of rows. The columns come second in `shape`."
)
hotel_width.mistake(
    "before", "width = X.shape[1]", "That is the width of `X` itself. Transform it first."
)

hotel_plain = Step(
    "Score least squares twice",
    """Put `prepare` and a `LinearRegression` in a pipeline. Find its RMSE on the very rows that it
    was fitted to, `fit_rmse`, and its mean RMSE over the `folds`, `plain_rmse`.""",
    makes="fit_rmse, plain_rmse",
    code=f"""
    plain = {piped("LinearRegression()")}
    fit_rmse = root_mean_squared_error(y, plain.fit(X, y).predict(X))
    scores = cross_val_score(plain, X, y, cv=folds, {SCORING})
    plain_rmse = -scores.mean()
    print(f"own rows {{fit_rmse:.1f}}, held-out rows {{plain_rmse:.1f}}")
    """,
    expect=Values(tolerance=0.01),
    hints=[
        "For the first, `fit` the pipeline on `X` and `y`, and `predict` the same `X`.",
        "For the second, hand the pipeline to `cross_val_score`, as in the example.",
    ],
    why="The difference between the two scores is the overfitting.",
)
hotel_plain.alternative(f"{SPARSE}\n{hotel_plain.solution}")
hotel_plain.mistake(
    "negative",
    hotel_plain.solution.replace("-scores", "scores"),
    "`fit_rmse` is right. scikit-learn made the other negative, so put a minus sign in front.",
)
hotel_plain.mistake(
    "other_folds",
    hotel_plain.solution.replace("cv=folds", "cv=5"),
    "`fit_rmse` is right, but `plain_rmse` comes from other folds. Pass `cv=folds`.",
)
hotel_plain.mistake(
    "penalised",
    hotel_plain.solution.replace("LinearRegression", "Ridge"),
    "These are the scores of the example's `Ridge()`. This step has no penalty.",
)


class Search(Model):
    """A search is judged by what it tried, since the next step draws that, and by its winner."""

    one_result = False  # each mistake is known by its cause, so none need be run again

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        from sklearn.model_selection import check_cv

        if not hasattr(answer, "cv"):
            message = "`search` should be the fitted `GridSearchCV` itself."
            raise Fault("not_a_search", message)
        if hasattr(answer, "cv_results_"):
            tried = [value for one in answer.cv_results_["params"] for value in one.values()]
            if sorted(tried) != lab("alphas"):
                raise Fault("other_alphas", "Your search tried other values than the `alphas`.")
            if not callable(answer.scoring) and answer.scoring != expected.scoring:
                raise Fault("other_score", f"Your search does not compare RMSEs. Pass `{SCORING}`.")
            theirs, ours = (next(check_cv(one.cv).split(lab("X")))[1] for one in (answer, expected))
            if not np.array_equal(theirs, ours):
                raise Fault("other_folds", "Your search used other folds. Pass `cv=folds`.")
        super().compare(answer, expected, lab)


hotel_ridge = Step(
    "Tune a ridge",
    """Search the `alphas` for the ridge pipeline with the lowest RMSE over the `folds`. Call the
    fitted search `search`, and print its best setting.""",
    makes="search",
    code=f"""
    ridge = {piped("Ridge()")}
    search = GridSearchCV(ridge, {{"model__alpha": alphas}}, cv=folds,
                          {SCORING})
    search.fit(X, y)
    print(search.best_params_)
    """,
    expect=Search(rows="bookings", target="price_eur", tolerance=0.01),
    hints=[
        'Make a pipeline that ends in `("model", Ridge())`, and give it to `GridSearchCV`.',
        'The settings to try are `{"model__alpha": alphas}`. Remember to `fit` the search.',
    ],
    why="Eight penalties and five folds make forty fits, each with its own scaling and categories.",
)
hotel_ridge.alternative(f"""
    from sklearn.pipeline import make_pipeline
    ridge = make_pipeline({SPARSE}, Ridge())
    search = GridSearchCV(ridge, {{"ridge__alpha": alphas}}, cv=folds, {SCORING}).fit(bookings, y)
""")
hotel_ridge.mistake("not_fitted", f"search = GridSearchCV({piped('Ridge()')}, {{}})")
hotel_ridge.mistake(
    "wrong_features",
    'search = GridSearchCV(Ridge(), {"alpha": alphas}, cv=folds, '
    f"{SCORING}).fit(prepare.fit_transform(X), y)",
    """Your search does not take the columns of `X` as they are. Put `prepare` inside the pipeline:
    if it runs first, the scaling is learned from the held-out folds too.""",
)
SEARCH = hotel_ridge.solution
hotel_ridge.mistake("not_a_search", f"{SEARCH}\nsearch = search.best_estimator_")
hotel_ridge.mistake("other_alphas", SEARCH.replace(": alphas", ": [1, 100, 10000]"))
hotel_ridge.mistake("other_score", SEARCH.replace(SCORING, "scoring=None"))
hotel_ridge.mistake("other_folds", SEARCH.replace("cv=folds", "cv=5"))

RMSES = '-search.cv_results_["mean_test_score"]'

hotel_curve = Step(
    "Look at the whole search",
    """Plot each candidate's cross-validated RMSE against its `alpha`, as a line. Label both axes.
    `ax.set_xscale("log")` spaces the alphas evenly.""",
    makes="ax",
    code=f"""
    fig, ax = plt.subplots()
    ax.plot(alphas, {RMSES}, marker="o")
    ax.set_xscale("log")
    ax.set(xlabel="Penalty, alpha", ylabel="Cross-validated RMSE (euros a night)")
    """,
    expect=Plot(line=f"alphas, {RMSES}", tolerance=0.02, words=("alpha", "rmse")),
    hints=[
        'The scores are in `search.cv_results_["mean_test_score"]`, in the order of `alphas`.',
        "They are negative, so put a minus sign in front.",
    ],
    why="The winner alone does not say whether the choice mattered, or the list was too short.",
)
hotel_curve.alternative(f'ax = pd.Series({RMSES}, alphas).plot(logx=True, xlabel="a", ylabel="e")')
hotel_curve.mistake(
    "upside_down",
    f"ax = plt.plot(alphas, -{RMSES})",
    "These are scikit-learn's negative scores. A minus sign turns them into RMSEs.",
)
hotel_curve.mistake("wrong_horizontal", f"ax = plt.plot({RMSES})")

hotel_lasso = Step(
    "Let the lasso choose",
    """Fit a pipeline that ends in `Lasso(alpha=1)` on all the rows. Count its weights that are not
    zero, and call the count `kept`. Which are the largest? `prepare.get_feature_names_out()` gives
    their names.""",
    makes="kept",
    code=f"""
    lasso = {piped("Lasso(alpha=1)")}.fit(X, y)
    lasso_weights = pd.Series(lasso["model"].coef_, index=prepare.get_feature_names_out())
    kept = (lasso_weights != 0).sum()
    print(kept, lasso_weights.sort_values().tail(5).round(), sep="\\n")
    """,
    expect=Values(tolerance=0.05),
    hints=[
        'A pipeline gives up a step by its name, so the weights are in `lasso["model"].coef_`.',
        "`!= 0` makes a mask, and its sum is a count.",
    ],
    why="A column is kept only if it lowers the cost by more than its weight adds to the penalty.",
)
hotel_lasso.alternative(f"kept = np.count_nonzero({piped('Lasso()')}.fit(X, y)[-1].coef_)")
hotel_lasso.mistake(
    "zeros",
    hotel_lasso.solution.replace("!= 0", "== 0"),
    "That counts the weights that are zero. Count the others.",
)
hotel_lasso.mistake(
    "positive_only",
    hotel_lasso.solution.replace("!= 0", "> 0"),
    "That counts the positive weights. A negative weight is kept too.",
)
hotel_lasso.mistake(
    "every_weight",
    hotel_lasso.solution.replace("(lasso_weights != 0).sum()", "len(lasso_weights != 0)"),
    "That counts every weight. A mask is as long as its column, so count its Trues with `sum`.",
)

MEAN = "prices = np.full(len(new_bookings), y.mean())"
TUNED = "prices = search.predict(new_bookings)"

hotel_challenge = Challenge(
    "Price the new bookings",
    """Predict the price for every row of `new_bookings`, in order, and call the predictions
    `prices`. The score is the RMSE. Reach all three marks to pass. Choose your model by
    cross-validation, and then see how near its promise comes.""",
    makes="prices",
    code=TUNED,
    rows="hotel_bookings_new",
    to_pass=3,
    marks={
        "Always the mean": MEAN,
        "No penalty": f"prices = {piped('LinearRegression()')}.fit(X, y).predict(new_bookings)",
        "A tuned penalty": TUNED,
    },
    hints=[
        "A fitted search predicts with its best pipeline, which takes the raw table.",
        "To go further, tune a lasso in the same way, and compare the two `best_score_`.",
    ],
    why="The pipeline carries its scaling and its categories, so new rows need no preparing.",
)
hotel_challenge.alternative(f"prices = {piped('Lasso(0.3)')}.fit(X, y).predict(new_bookings)")
hotel_challenge.mistake("below_the_mark", MEAN)
hotel_challenge.mistake("wrong_length", "prices = search.predict(X)")
