"""Quiz questions for lesson 07, evaluation."""

from course_lib.practice.authoring import Choice, Numeric

metric_drag_predict = Choice(
    """Five points have misses of similar size. You drag one far above the line, which holds still.
    Which grows by the larger factor, RMSE or MAE?""",
    right=(
        "RMSE, since the large miss is squared",
        "The square lets one large miss outweigh the rest, and the final root does not undo that.",
    ),
    wrong=[
        (
            "MAE, since no root shrinks it afterwards",
            "The root only restores the units. RMSE is never smaller than MAE.",
        ),
        (
            "Neither, since the root undoes the square",
            "It would row by row. But the mean comes first, and the large square dominates it.",
        ),
        (
            "Neither, since one point is outvoted",
            "Both are means, and one value can pull a mean as far as it likes.",
        ),
    ],
)

split_luck_predict = Choice(
    """You shuffle 60 rows 30 times. Each time you score a line by one split that holds out a fifth,
    and by the mean of five folds. Which score changes more from shuffle to shuffle?""",
    right=(
        "The one split, by a wide margin",
        "It depends on which 12 rows are held out. Five folds score all 60, whatever the shuffle.",
    ),
    wrong=[
        (
            "The five folds, as five fits add up their luck",
            "Their luck mostly cancels: a hard row that one fold escapes must land in another.",
        ),
        (
            "Both alike, as each fit uses 48 rows",
            "The fits are alike. The difference lies in how many rows get scored.",
        ),
        (
            "Neither changes at all",
            "The rows are the same, but a shuffle decides which of them train and which score.",
        ),
    ],
)

r2_negative = Choice(
    "A model has $R^2 = -0.4$ on the test rows. What does that mean?",
    right=(
        "It does worse there than those rows' own mean",
        "Its squared error is 1.4 times that of predicting the test rows' mean for all of them.",
    ),
    wrong=[
        (
            "There is a bug, since a square cannot be negative",
            "Despite its name, $R^2$ is one minus a ratio, and the ratio can be above 1.",
        ),
        (
            "The target falls as the feature rises",
            "That gives a negative slope and correlation. A falling line can have $R^2 = 1$.",
        ),
        (
            "Its predictions are 40% too low",
            "The sign of $R^2$ says nothing about the direction of the misses: they are squared.",
        ),
    ],
)

r2_from_rmse = Numeric(
    """On some rows, predicting their mean gives an RMSE of 10 minutes, and your model gives an RMSE
    of 6 minutes. What is your model's $R^2$ on those rows?""",
    answer=1 - 6**2 / 10**2,
    decimals=2,
    why="""$R^2$ compares squared errors: $1 - 36 / 100$. A typical miss has shrunk by only 40%, so
    $R^2$ sounds better than the gain feels.""",
)
r2_from_rmse.mistake("That compares the RMSEs. $R^2$ compares squared errors.", 1 - 6 / 10)
r2_from_rmse.mistake("That is the share of the squared error that is left.", 6**2 / 10**2)
r2_from_rmse.mistake(
    "That is the ratio of the RMSEs. Square them, and see what is removed.", 6 / 10
)
r2_from_rmse.mistake("Square each RMSE before you compare them, not after.", (1 - 6 / 10) ** 2)

mape_near_zero = Choice(
    "You forecast winter temperatures, between −5 and 5 °C. Which metric would mislead you most?",
    right=(
        "MAPE, which divides by the temperature",
        "A miss of 1 degree at 0.1 °C counts as 1,000%, and at 0 °C there is no answer at all.",
    ),
    wrong=[
        (
            "MAE, which drops the sign of the temperature",
            "It drops the sign of the miss. Negative targets are no trouble for it.",
        ),
        (
            "RMSE, which is in squared degrees",
            "The root brings it back to degrees, and it depends only on the misses.",
        ),
        (
            "$R^2$, which needs a positive target",
            "It uses misses and deviations from the mean, so it does not care where zero is.",
        ),
    ],
)

r2_added_noise = Choice(
    "You add a column of dice rolls to a least-squares model, and refit. What should you expect?",
    right=(
        "Training $R^2$ goes up, and held-out $R^2$ down",
        "The fit uses chance agreement with the training rows, which new rows do not share.",
    ),
    wrong=[
        (
            "Both go down, since the column is only noise",
            "A weight of zero would give back the old fit, so the training error cannot get worse.",
        ),
        (
            "Both go up, since the model has more to work with",
            "The dice know nothing about new rows. Their weight only adds noise to predictions.",
        ),
        (
            "Neither moves, since its weight will be zero",
            "By chance the rolls line up a little with the residuals, so the weight is not zero.",
        ),
    ],
)

leakage_spot = Choice(
    "On a patient's first day in hospital, you predict their length of stay. Which feature leaks?",
    right=(
        "The number of meals served to them",
        "It is known only after the stay. It would score superbly, and be useless on day one.",
    ),
    wrong=[
        (
            "The length of their previous stay",
            "It resembles the target, but it is known on the first day, so it is fair to use.",
        ),
        (
            "Their age on arrival",
            "Age may predict the stay well. A strong feature is not a leak if you have it in time.",
        ),
        (
            "The number of free beds on the day they came",
            "It may be of little use, but it is known when the prediction is made.",
        ),
    ],
)

folds_for_forecast = Choice(
    "You have five years of daily sales, and want to forecast next month. How do you validate?",
    right=(
        "Fit to earlier days, and score on later ones",
        "This copies the real task, in which no day after the forecast is known.",
    ),
    wrong=[
        (
            "Shuffle the days, and use five folds",
            "Each held-out day then has its neighbours in training. Filling gaps is easier.",
        ),
        (
            "Hold out one day at a time, and fit to all the rest",
            "The model then knows both the day before and the day after. A forecast does not.",
        ),
        (
            "Fit to later days, and score on earlier ones",
            "The rows are kept apart, but this measures how well the future predicts the past.",
        ),
    ],
)

folds_rows_used = Numeric(
    "You run 5-fold cross-validation on 200 rows. How many rows is each model fitted to?",
    answer=200 - 200 / 5,
    decimals=0,
    unit="rows",
    why="Each round holds out one fold of 40 rows, and fits to the other four folds.",
)
folds_rows_used.mistake("That is the size of the fold that is held out.", 200 / 5)
folds_rows_used.mistake("A model fitted to every row would have none left to be scored on.", 200)
folds_rows_used.mistake("The 5 counts folds, not held-out rows.", 200 - 5)

r2_same_scores = Choice(
    "Lines fitted to two tables have the same RMSE and the same $R^2$. What follows?",
    right=(
        "Little about whether a line suits either table",
        "A curve, an outlier and plain scatter can all give the same scores. Plot the residuals.",
    ),
    wrong=[
        (
            "If a line suits one table, then it suits the other too",
            "Anscombe's sets share these scores, and a line suits only the first as it stands.",
        ),
        (
            "The two lines have the same MAE",
            "Many middling misses and one huge miss can share an RMSE, but not an MAE.",
        ),
        (
            "The two lines will do equally well on new rows",
            "These are training scores. One line may rest on one odd row, or on very few rows.",
        ),
    ],
)
