"""The steps of lab 10b, on deciding which loans to refuse."""

from course_lib.practice.labs import Challenge, Model, Plot, Split, Step, Values

PIPELINE = "make_pipeline(StandardScaler(), LogisticRegression())"
FITTED = f'{PIPELINE}.fit(train[features], train["bad"])'

loans_split = Step(
    "Split",
    """Split `loans` into `train` and `test`, with a third of the rows for the test. Choose any
    seed: the later checks follow your split.""",
    makes="train, test",
    code="""
    train, test = train_test_split(loans, test_size=1 / 3, random_state=0, stratify=loans["bad"])
    """,
    expect=Split("loans", share=(0.29, 0.36)),
    hints=["`test_size` takes a share, such as `1 / 3`.", 'The classes are in `loans["bad"]`.'],
    why="A large test set, because what counts is how many of the rare class it holds.",
)
loans_split.alternative("train, test = train_test_split(loans, test_size=2000, random_state=4)")
loans_split.mistake("parts_swapped", "train, test = train_test_split(loans, train_size=1 / 3)")
loans_split.mistake("test_size", "train, test = train_test_split(loans)")

loans_fit = Step(
    "Fit",
    "Fit a logistic regression that predicts `bad` from the `features`, and call it `model`.",
    makes="model",
    using="train, test",
    code=f"""
    model = {PIPELINE}
    model.fit(train[features], train["bad"])
    """,
    expect=Model(rows="train", test="test", target="bad", tolerance=0.05),
    hints=[
        "Use the cars' pipeline: a scaler, and then `LogisticRegression()`.",
        "Fit it on the training rows alone.",
    ],
    why="Incomes are in tens of thousands and counts in ones. Scaled, the search is quick.",
)
loans_fit.alternative("""
    import statsmodels.formula.api as smf
    model = smf.logit("bad ~ " + " + ".join(features), train).fit(disp=False)
""")
loans_fit.mistake("fitted_on_test", f'model = {PIPELINE}.fit(loans[features], loans["bad"])')
loans_fit.mistake("target_in_features", f'model = {PIPELINE}.fit(train, train["bad"])')
loans_fit.mistake(
    "balanced",
    "model = " + FITTED.replace("Regression()", 'Regression(class_weight="balanced")'),
    "Balancing the classes inflates the probabilities, and we need true ones. Leave it out.",
)
loans_fit.mistake(
    "not_converged", 'model = LogisticRegression().fit(train[features], train["bad"])'
)
loans_fit.mistake(
    "straight_line",
    """
    from sklearn.linear_model import LinearRegression
    model = LinearRegression().fit(train[features], train["bad"])
    """,
    "This is a linear regression, whose predictions need not be probabilities. Use the logistic.",
)

loans_chance = Step(
    "Get the probabilities",
    """Find each test loan's probability of going bad, and call them `chance`. Print their mean
    and the largest.""",
    makes="chance",
    using="train, test",
    code="""
    chance = model.predict_proba(test[features])[:, 1]
    print(f"mean {chance.mean():.3f}, largest {chance.max():.3f}")
    """,
    expect=Values(tolerance=0.1),
    hints=["`predict_proba` gives two columns.", "Bad is class 1, so you want `[:, 1]`."],
    why="A probability keeps what a yes or no throws away: how near the loan is to the line.",
)
loans_chance.alternative("chance = 1 / (1 + np.exp(-model.decision_function(test[features])))")
loans_chance.mistake(
    "classes",
    "chance = model.predict(test[features])",
    "These are decisions, 0 or 1. `predict_proba` gives the probabilities.",
)
loans_chance.mistake(
    "other_class",
    "chance = model.predict_proba(test[features])[:, 0]",
    "These are the probabilities of a good loan. The bad class is the other column.",
)
loans_chance.mistake(
    "both_columns",
    "chance = model.predict_proba(test[features])",
    "You have a column for each class. Keep the one for class 1, with `[:, 1]`.",
)
loans_chance.mistake(
    "training_rows",
    "chance = model.predict_proba(train[features])[:, 1]",
    "These are for the training rows. Ask about `test`.",
)
loans_chance.mistake(
    "one_row",
    "chance = model.predict_proba(test[features])[1]",
    "`[1]` picks one loan's row. `[:, 1]` picks a column, with every row.",
)

loans_accuracy = Step(
    "Measure the accuracy",
    """On the test rows, find the accuracy of refusing the loans whose `chance` is above 0.5, and
    call it `accuracy`. Then find the accuracy of refusing none at all, `lazy_accuracy`.""",
    makes="accuracy, lazy_accuracy",
    using="train, test, chance",
    code="""
    accuracy = accuracy_score(test["bad"], chance > 0.5)
    lazy_accuracy = (test["bad"] == 0).mean()
    print(f"model {accuracy:.1%}, refusing none {lazy_accuracy:.1%}")
    """,
    hints=[
        "`chance > 0.5` is the model's decisions.",
        "Refusing none is right for every loan that did not go bad. What share is that?",
    ],
    why="An accuracy means nothing until it is set beside the share of the commoner class.",
)
loans_accuracy.alternative("""
    accuracy = model.score(test[features], test["bad"])
    lazy_accuracy = accuracy_score(test["bad"], np.zeros(len(test)))
""")
loans_accuracy.mistake(
    "share_bad",
    loans_accuracy.solution.replace("== 0", "== 1"),
    "`lazy_accuracy` is the share that went bad. Refusing none is right about all the others.",
)
loans_accuracy.mistake(
    "reversed",
    loans_accuracy.solution.replace("> 0.5", "< 0.5"),
    "Your `accuracy` is for refusing the safe loans. A 1 means bad, so use `chance > 0.5`.",
)
loans_accuracy.mistake(
    "training_score",
    """
    accuracy = model.score(train[features], train["bad"])
    lazy_accuracy = (train["bad"] == 0).mean()
    """,
)

loans_threshold = Step(
    "Work out the threshold",
    """Refusing a good loan costs her 1,000 dollars, and funding a bad one costs 9,000. Above what
    probability of going bad should she refuse? Call it `threshold`.""",
    makes="threshold",
    code="threshold = 1000 / (1000 + 9000)",
    hints=[
        "Refusing is the umbrella, and a bad loan is the soaking.",
        r"Find the $q$ at which $1000 \times (1 - q)$ equals $9000 \times q$.",
    ],
    why="""At this probability, nine loans are repaid for each that goes bad, and she breaks even.
    It comes from the costs alone, so the test rows have had no say in it.""",
)
loans_threshold.alternative("threshold = 0.1")
loans_threshold.mistake(
    "odds",
    "threshold = 1000 / 9000",
    "Nearly: those are the odds, one to nine. A probability divides by the sum of the two costs.",
)
loans_threshold.mistake(
    "costs_swapped",
    "threshold = 0.9",
    "That would fund a loan that is 80% likely to go bad. The dear mistake should be the rare one.",
)

loans_cost = Step(
    "Count the cost",
    """Add up what her mistakes on the test rows would cost, in dollars. Call the total `cost_half`
    for a threshold of 0.5, and `cost_chosen` for yours.""",
    makes="cost_half, cost_chosen",
    using="train, test, chance",
    code="""
    def cost(cutoff):
        counts = confusion_matrix(test["bad"], chance > cutoff)
        return 1000 * counts[0, 1] + 9000 * counts[1, 0]

    cost_half, cost_chosen = cost(0.5), cost(threshold)
    print(f"{cost_half:,} dollars at 0.5, and {cost_chosen:,} at {threshold}")
    """,
    hints=[
        "For each threshold, count the good loans refused and the bad loans funded.",
        "In the confusion matrix they are at `[0, 1]` and `[1, 0]`. Multiply each by its cost.",
    ],
    why="Accuracy prices both mistakes at 1. This is the same count, with her own prices.",
)
loans_cost.alternative("""
    bad = test["bad"].to_numpy() == 1
    cost_half, cost_chosen = (
        np.where(chance >= cutoff, 1000 * ~bad, 9000 * bad).sum() for cutoff in (0.5, 0.1)
    )
""")
loans_cost.mistake(
    "costs_swapped",
    loans_cost.solution.replace("cutoff)\n", "cutoff).T\n"),
    "The two prices are on the wrong mistakes. A bad loan that she funds is the one at 9,000.",
)
loans_cost.mistake(
    "refusals_free",
    loans_cost.solution.replace("1000 *", "0 *"),
    "That counts only the bad loans funded. Each good loan refused costs 1,000 dollars too.",
)
loans_cost.mistake(
    "thousands",
    loans_cost.solution.replace("000 *", " *"),
    "These are in thousands. Give the totals in dollars.",
)
loans_cost.mistake(
    "counted",
    loans_cost.solution.replace("1000 * ", "").replace("9000 * ", ""),
    "These count her mistakes. Multiply each kind by its cost.",
)
loans_cost.mistake(
    "every_refusal",
    loans_cost.solution.replace("counts[0, 1]", "counts[:, 1].sum()"),
    "That charges her for every refusal. Refusing a bad loan is no mistake, and costs nothing.",
)

BANDS = 'calibration_curve(test["bad"], chance, n_bins=5, strategy="quantile")'

loans_calibration = Step(
    "Draw the calibration",
    """Sort the test loans into five bands of equal size. Plot the share that went bad (up) against
    the mean probability (across), with the diagonal on which they would be equal.
    Label both axes.""",
    makes="ax",
    using="train, test, chance",
    code=f"""
    went_bad, predicted = {BANDS}

    fig, ax = plt.subplots()
    ax.plot(predicted, went_bad, marker="o")
    ax.axline((0, 0), slope=1, color="black", linestyle="--")
    ax.set(xlabel="Mean predicted probability", ylabel="Share that went bad")
    """,
    expect=Plot(line=f"{BANDS}[::-1]", curve="lambda x: x", tolerance=0.02, words=("mean", "went")),
    hints=[
        "Call `calibration_curve` as for the cars, with `n_bins=5`.",
        "Its second result goes across. `ax.axline((0, 0), slope=1)` draws the diagonal.",
    ],
    why="Bands of equal width would put nearly every loan in the first, and few in the rest.",
)
loans_calibration.alternative("""
    from sklearn.calibration import CalibrationDisplay
    ax = CalibrationDisplay.from_predictions(test["bad"], chance, n_bins=5, strategy="quantile")
""")
loans_calibration.mistake(
    "axes_swapped",
    f"ax = plt.plot(*{BANDS})",
    "The axes are swapped. `calibration_curve` returns what happened first, and that goes up.",
)
loans_calibration.mistake(
    "wrong_curve",
    f"ax = plt.plot(*{BANDS}[::-1])",
    "The five points are right. Add the diagonal, with `ax.axline`.",
)
loans_calibration.mistake(
    "no_curve",
    f"ax = plt.scatter(*{BANDS}[::-1])",
    "The points are right, but there is no line. `ax.axline` draws the diagonal.",
)
loans_calibration.mistake(
    "wrong_rows",
    loans_calibration.solution.replace("n_bins=5", "n_bins=3"),
    'The plot should have five points, one a band. Pass `n_bins=5` and `strategy="quantile"`.',
)
loans_calibration.mistake("squeezed", loans_calibration.solution.replace("(0, 0)", "(20, 20)"))

ALL = f"""
final = {PIPELINE}.fit(loans[features], loans["bad"])
risk = final.predict_proba(new_loans[features])[:, 1]
"""

loans_challenge = Challenge(
    "Rate the new loans",
    """Give every row of `new_loans`, in order, its probability of going bad, and call them `risk`.
    You may learn from all of `loans`. The score is the log loss, which rewards probabilities that
    are both sharp and honest. Reach two of the three marks to pass.""",
    makes="risk",
    code=ALL,
    rows="loans_new",
    score="log loss",
    marks={
        "The same probability for all": 'risk = np.full(len(new_loans), loans["bad"].mean())',
        "Without the interest rate": ALL.replace("[features]", "[features[:2] + features[3:]]"),
        "With every feature": ALL,
    },
    hints=[
        "Refit your pipeline on all the rows, and use `predict_proba`.",
        'To try other ideas first, give `cross_val_score` `scoring="neg_log_loss"`.',
    ],
    why="The interest rate is the best single clue: it holds the website's own view of the risk.",
)
loans_challenge.alternative("risk = model.predict_proba(new_loans[features])[:, 1]")
loans_challenge.mistake("not_probabilities", "risk = model.predict(new_loans[features])")
loans_challenge.mistake(
    "other_class",
    ALL.replace("[:, 1]", "[:, 0]"),
    "These are the probabilities of a good loan. The bad class is the other column.",
)
