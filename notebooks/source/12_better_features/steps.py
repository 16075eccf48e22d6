"""The steps of lab 12b, on the prices of diamonds."""

from course_lib.practice.labs import Challenge, Plot, Split, Step

diamond_split = Step(
    "Make a test set",
    "Split `stones` at random into `train` and `test`, with about a quarter in `test`.",
    makes="train, test",
    code="train, test = train_test_split(stones, test_size=0.25, random_state=0)",
    expect=Split(rows="stones"),
    hints=[
        "One call can split a whole table, with the target still in it.",
        "Give `train_test_split` the table, a `test_size` and a `random_state`.",
    ],
    why="You split first, so nothing that you learn below comes from the test rows.",
)
diamond_split.alternative("""
    test = stones.sample(frac=0.2, random_state=3)
    train = stones.drop(test.index)
""")
diamond_split.mistake("parts_swapped", "test, train = train_test_split(stones, random_state=0)")
diamond_split.mistake("overlap", "train, test = stones, stones.sample(1000, random_state=0)")

ELASTICITY = 'np.polyfit(np.log(train["carat"]), np.log(train["price_usd"]), 1)[0]'

diamond_doubling = Step(
    "Twice the weight",
    """On the training rows, fit the log of the price to the log of the weight. By what factor does
    the predicted price grow when the weight doubles? Call it `doubling`.""",
    makes="doubling",
    code="""
    by_weight = LinearRegression().fit(np.log(train[["carat"]]), np.log(train["price_usd"]))
    doubling = 2 ** by_weight.coef_[0]
    print(f"{doubling:.2f}")
    """,
    using="train, test",
    hints=[
        "With logs on both sides, the slope is an elasticity.",
        "Lesson 12's table says what doubling does: raise 2 to the power of the slope.",
    ],
    why=r"Doubling adds $\log 2$ to the feature, so it multiplies the price by $2^w$.",
)
diamond_doubling.alternative("""
    line = np.polyfit(np.log2(train["carat"]), np.log(train["price_usd"]), 1)
    doubling = np.exp(np.polyval(line, 1) - np.polyval(line, 0))
""")
diamond_doubling.mistake(
    "elasticity_as_factor",
    f"doubling = {ELASTICITY}",
    "That is the elasticity, and it is right. What does it say about twice the weight?",
)
diamond_doubling.mistake(
    "exp_of_elasticity",
    f"doubling = np.exp({ELASTICITY})",
    "That is the factor for adding 1 to the *log* of the weight. Doubling adds less.",
)
diamond_doubling.mistake(
    "twice_the_elasticity",
    f"doubling = 2 * {ELASTICITY}",
    "You multiplied the slope by 2. With logs on both sides it is a power.",
)
diamond_doubling.mistake(
    "change_not_factor",
    f"doubling = 100 * (2 ** {ELASTICITY} - 1)",
    "That is the growth as a percentage. The step asks how many *times* the price it is.",
)
diamond_doubling.mistake(
    "fitted_on_test", f"doubling = 2 ** {ELASTICITY.replace('train', 'stones')}"
)

GRADED = """
grades = ["cut", "colour", "clarity"]
encoder = OneHotEncoder(drop="first", sparse_output=False).fit(train[grades])
X = np.column_stack([np.log(train["carat"]), encoder.transform(train[grades])])
graded = LinearRegression().fit(X, np.log(train["price_usd"]))
"""
WEIGHTS = GRADED + 'w = pd.Series(graded.coef_, ["log carat", *encoder.get_feature_names_out()])\n'
PREMIUM = 'colour_premium = 100 * (np.exp(-w["colour_J"]) - 1)'

diamond_colour = Step(
    "What colour is worth",
    """Add the cut, the colour and the clarity to the model of step 2, as categories. Take two
    stones that differ only in colour. By what percentage does the stone of colour D cost more than
    the stone of colour J? Call it `colour_premium`, with 25 for 25% more.""",
    makes="colour_premium",
    code=f"{WEIGHTS}{PREMIUM}\nprint(colour_premium)",
    using="train, test",
    hints=[
        "Follow the cars' example, and encode three columns. Which colour is the baseline?",
        "J's coefficient compares J with D. For D with J, change its sign. Then use `np.exp`.",
    ],
    why="""D is the baseline, so J's coefficient is the log price of J minus the log price of D. A
    percentage depends on which stone you start from: if J costs 50% less, D costs 100% more.""",
)
diamond_colour.alternative("""
    import statsmodels.formula.api as smf
    fit = smf.ols("np.log(price_usd) ~ np.log(carat) + cut + colour + clarity", train).fit()
    best, worst = (np.exp(fit.predict(train.head(1).assign(colour=c))) for c in "DJ")
    colour_premium = 100 * (best / worst - 1)
""")
diamond_colour.mistake(
    "weight_as_percentage",
    WEIGHTS + 'colour_premium = -100 * w["colour_J"]',
    "You read the coefficient as a percentage. It is too large for that shortcut.",
)
diamond_colour.mistake(
    "other_way_round",
    WEIGHTS + 'colour_premium = 100 * (np.exp(w["colour_J"]) - 1)',
    "That compares J with D. The question starts from J, and asks how much more D costs.",
)
diamond_colour.mistake(
    "cheaper_not_dearer",
    WEIGHTS + 'colour_premium = 100 * (1 - np.exp(w["colour_J"]))',
    "That is how much cheaper J is, as a share of D's price. Take the share of J's price.",
)
diamond_colour.mistake(
    "factor_not_change",
    WEIGHTS + 'colour_premium = 100 * np.exp(-w["colour_J"])',
    "That is D's price as a percentage of J's. How much of it is the increase?",
)
diamond_colour.mistake(
    "grades_left_out",
    WEIGHTS.replace('"cut", "colour", "clarity"', '"colour"') + PREMIUM,
    "Your model has no cut or clarity, so the two stones differ in more than colour.",
)
diamond_colour.mistake(
    "weight_not_logged",
    WEIGHTS.replace('np.log(train["carat"])', 'train["carat"]') + PREMIUM,
    "Your model has the weight itself. Keep its log, as in step 2.",
)
diamond_colour.mistake("fitted_on_test", WEIGHTS.replace("train", "stones") + PREMIUM)

PRODUCT = """
clear = train["clarity"].isin(["VVS2", "VVS1", "IF"])
size = np.log(train["carat"])
both = LinearRegression().fit(
    np.column_stack([size, clear, size * clear]), np.log(train["price_usd"]))
"""

diamond_two_slopes = Step(
    "Two elasticities",
    """Call a stone *clear* if its clarity is VVS2, VVS1 or IF. On the training rows, fit log price
    to log weight, a dummy variable for clear stones, and their product. Leave the three grades out
    for now. Call the two groups' slopes `slope_clear` and `slope_other`.""",
    makes="slope_clear, slope_other",
    code=PRODUCT
    + "slope_clear, slope_other = both.coef_[0] + both.coef_[2], both.coef_[0]\n"
    + 'print(f"{slope_clear:.2f} and {slope_other:.2f}")',
    using="train, test",
    hints=[
        "`.isin([...])` makes the dummy variable. The model needs three columns.",
        "The coefficient of the product is the difference between the two slopes.",
    ],
    why="""With the dummy variable and the product both in the model, each group has its own line.
    So two separate fits give the same slopes.""",
)
diamond_two_slopes.alternative("""
    groups = train.groupby(train["clarity"].isin(["VVS2", "VVS1", "IF"]))
    slope_other, slope_clear = (
        np.polyfit(np.log(g["carat"]), np.log(g["price_usd"]), 1)[0] for _, g in groups)
""")
diamond_two_slopes.mistake(
    "product_as_slope",
    PRODUCT + "slope_clear, slope_other = both.coef_[2], both.coef_[0]",
    "The product's coefficient is the *difference* between the slopes. Write out both lines.",
)
diamond_two_slopes.mistake(
    "part_left_out",
    PRODUCT.replace("size, clear, size", "size, size")
    + "slope_clear, slope_other = both.coef_.sum(), both.coef_[0]",
    "The dummy variable itself is missing, so your two lines must meet at one carat.",
)
diamond_two_slopes.mistake(
    "groups_swapped",
    PRODUCT + "slope_clear, slope_other = both.coef_[0], both.coef_[0] + both.coef_[2]",
    "Both slopes are right, but their names are swapped. For which stones is the product zero?",
)
diamond_two_slopes.mistake(
    "fitted_on_test",
    PRODUCT.replace("train", "stones")
    + "slope_clear, slope_other = both.coef_[0] + both.coef_[2], both.coef_[0]",
)

SAME_GRADES = """
table = train.assign(
    log_carat=np.log(train["carat"]),
    clear=train["clarity"].isin(["VVS2", "VVS1", "IF"]).astype(int))
formula = "np.log(price_usd) ~ log_carat + log_carat:clear + cut + colour + clarity"
same_grades = smf.ols(formula, data=table).fit(cov_type="HC3")
slope_difference = same_grades.params["log_carat:clear"]
"""

diamond_same_grades = Step(
    "Compare stones of the same grades",
    """Fit log price on the training rows again. Use log weight, its product with the dummy variable
    for clear stones, and the cut, colour and clarity as categories. The clarity already says which
    stones are clear, so leave out the dummy variable itself. Call the product's coefficient
    `slope_difference`. If you use statsmodels, look at its confidence interval too.""",
    makes="slope_difference",
    code=SAME_GRADES + 'print(slope_difference, same_grades.conf_int().loc["log_carat:clear"])',
    using="train, test",
    hints=[
        "With `train.assign`, make a table with the log weight and the dummy variable, 0 or 1.",
        "In a formula, `a:b` is the product alone, and a column of text becomes dummy variables.",
    ],
    why="""With the grades in the model, each slope compares stones that differ only in weight. That
    is the comparison that the jeweller means.""",
)
diamond_same_grades.alternative(f"""{GRADED}
product = np.log(train["carat"]) * train["clarity"].isin(["VVS2", "VVS1", "IF"])
wider = LinearRegression().fit(np.column_stack([X, product]), np.log(train["price_usd"]))
slope_difference = wider.coef_[-1]
""")
diamond_same_grades.mistake(
    "grades_left_out",
    SAME_GRADES.replace("cut + colour + clarity", "clear"),
    "That is the difference between the slopes of step 4. Add the three grades to the model.",
)
diamond_same_grades.mistake(
    "clarity_left_out",
    SAME_GRADES.replace("+ clarity", "+ clear"),
    "Your model knows only whether a stone is clear. Give it all eight categories of clarity.",
)
diamond_same_grades.mistake("fitted_on_test", SAME_GRADES.replace("train", "stones"))

MISSES = 'np.log(train["price_usd"]) - graded.predict(X)'

diamond_residuals = Step(
    "Plot the residuals",
    """Go back to the model of step 3, with all three grades. Plot its residuals on the training
    rows, in logs, against the weight in carats, with both axes labelled.""",
    makes="ax",
    code=f"""{GRADED}
fig, ax = plt.subplots()
ax.scatter(train["carat"], {MISSES}, s=4, alpha=0.4)
ax.axhline(0, color="black")
ax.set(xlabel="Weight (carats)", ylabel="Residual (log of price)")
""",
    setup=GRADED,
    expect=Plot(points=f'train["carat"], {MISSES}', words=("carat", "residual")),
    using="train, test",
    hints=[
        "The model predicts the log of the price, so compare it with the log of the price.",
        'Give `ax.scatter` the column `train["carat"]` and the residuals, and label both axes.',
    ],
    why="A trend in the residuals against a feature shows that the feature needs another shape.",
)
diamond_residuals.alternative(f"""{GRADED}
ax = train.assign(residual={MISSES}).plot.scatter("carat", "residual")
""")
diamond_residuals.mistake(
    "upside_down",
    f'{GRADED}ax = plt.scatter(train["carat"], -({MISSES}))',
    "Your picture is upside down. A residual is the actual value minus the prediction.",
)
diamond_residuals.mistake("unlabelled", f'{GRADED}ax = plt.scatter(train["carat"], {MISSES})')

CURVED = """
grades = ["cut", "colour", "clarity"]
encoder = OneHotEncoder(drop="first", sparse_output=False).fit(train[grades])
spline = SplineTransformer(n_knots=6, include_bias=False).fit(np.log(train[["carat"]]))

def columns(rows):
    return np.column_stack([spline.transform(np.log(rows[["carat"]])),
                            encoder.transform(rows[grades])])

curved = LinearRegression().fit(columns(train), np.log(train["price_usd"]))
"""
MAE = 'spline_mae = mean_absolute_error(test["price_usd"], np.exp(curved.predict(columns(test))))'

diamond_spline = Step(
    "A spline for the weight",
    """In the model of step 3, replace the log of the weight by a cubic spline of that log, with six
    evenly spaced knots. Fit to `train`. Call its mean absolute error on `test`, in dollars,
    `spline_mae`.""",
    makes="spline_mae",
    code=f'{CURVED}{MAE}\nprint(f"{{spline_mae:.0f}} dollars")',
    using="train, test",
    hints=[
        "Fit a `SplineTransformer(n_knots=6)` to the training rows' log weights, once.",
        "Write a function like `car_columns`. Undo the log before you compare with the prices.",
    ],
    why="""The spline and the encoder learn from the training rows alone, and one function applies
    them to both parts. The score is in dollars, so it can be compared with any other model's.""",
)
diamond_spline.alternative(CURVED.replace(", include_bias=False", "") + MAE)
diamond_spline.alternative(
    CURVED
    + 'repair = (train["price_usd"] / np.exp(curved.predict(columns(train)))).mean()\n'
    + MAE.replace("np.exp", "repair * np.exp"),
    differs=True,
)
diamond_spline.mistake(
    "knots_by_quantile",
    CURVED.replace("n_knots=6", 'n_knots=6, knots="quantile"') + MAE,
    "Your knots are at quantiles. That is a reasonable model, but this step asks for even spacing.",
)
diamond_spline.mistake(
    "five_knots",
    CURVED.replace("n_knots=6, ", "") + MAE,
    "Your spline has five knots. `n_knots` sets how many, counting the two ends.",
)
diamond_spline.mistake("training_score", CURVED + MAE.replace("test", "train"))
diamond_spline.mistake(
    "scored_in_logs",
    CURVED
    + 'spline_mae = mean_absolute_error(np.log(test["price_usd"]), curved.predict(columns(test)))',
    "That is the error in logs. Turn the predictions into dollars, and compare with the prices.",
)
diamond_spline.mistake("log_not_undone", CURVED + MAE.replace("np.exp", ""))
diamond_spline.mistake(
    "spline_of_raw_weight",
    CURVED.replace('np.log(train[["carat"]])', 'train[["carat"]]').replace(
        'np.log(rows[["carat"]])', 'rows[["carat"]]'
    )
    + MAE,
    "Your spline is of the weight itself. That is reasonable, but this step asks for its log.",
)
diamond_spline.mistake(
    "spline_refitted",
    CURVED.replace("spline.transform", "spline.fit_transform") + MAE,
    "The spline is fitted again on the test rows, which moves its knots. Only `transform` those.",
)

NEW = 'new_stones = pd.read_csv(datasets.path("diamonds_new"))\n'
PAIRED = f"""{NEW}
def labels(rows):
    return rows[["cut"]].assign(pair=rows["colour"] + rows["clarity"])

encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(labels(stones))
spline = SplineTransformer(n_knots=8).fit(np.log(stones[["carat"]]))

def columns(rows):
    return np.column_stack([spline.transform(np.log(rows[["carat"]])),
                            encoder.transform(labels(rows))])

best = LinearRegression().fit(columns(stones), np.log(stones["price_usd"]))
prices = np.exp(best.predict(columns(new_stones)))
"""
LINE = f"""{NEW}
line = LinearRegression().fit(stones[["carat"]], stones["price_usd"])
prices = line.predict(new_stones[["carat"]])
"""
LOGS = f"""{NEW}{GRADED.replace("train", "stones")}
X_new = np.column_stack([np.log(new_stones["carat"]), encoder.transform(new_stones[grades])])
prices = np.exp(graded.predict(X_new))
"""

diamond_challenge = Challenge(
    "Price the new stones",
    """Predict the price of each stone in `"diamonds_new"`, in dollars and in the file's order. Call
    the predictions `prices`. The score is the mean absolute error. There are three marks to
    compare it with. To pass, reach the second mark, which is a model with logs and grades.""",
    makes="prices",
    code=PAIRED,
    rows="diamonds_new",
    score="MAE",
    marks={"A line on the weight": LINE, "Logs and grades": LOGS, "With an interaction": PAIRED},
    hints=[
        "Once you have chosen a model, fit it to all of `stones`.",
        """For the last mark, let colour interact with clarity. Adding two columns of text joins
        them, which gives one category for each pair of grades.""",
    ],
    why="""A good colour adds a larger percentage to the price of a clear stone. A dummy variable
    for each pair of grades lets the model fit this interaction.""",
)
diamond_challenge.alternative(LOGS)
diamond_challenge.mistake("below_the_mark", LINE)
diamond_challenge.mistake("log_not_undone", LOGS.replace("np.exp", ""))
