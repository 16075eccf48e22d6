"""Quiz questions for lesson 11, your own data. None depends on the learner's file."""

from course_lib.practice.authoring import Choice, Numeric

project_time_order = Choice(
    """You have five years of daily sales, which have grown steadily, and you want to predict next
    month's. You leave `IN_TIME_ORDER = False`. What is the test RMSE likely to be?""",
    right=(
        "Too low, as test days lie between training days",
        "Filling a gap between known days is easier than predicting beyond the last of them.",
    ),
    wrong=[
        (
            "Too high, as shuffling destroys the upward trend",
            "Each row keeps its own date and sales when shuffled, so the trend is still there.",
        ),
        (
            "Fair, as no test row is used for training",
            "That is needed, but not enough. The model trains on days after the ones it predicts.",
        ),
        (
            "Fair, as five years give plenty of rows",
            "More rows make the score steadier, but it is still the score of an easier task.",
        ),
    ],
)

project_second_try = Choice(
    """Your test RMSE is disappointing. You try twelve other lists of features, running the whole
    notebook each time, and keep the list with the lowest test RMSE. What is that RMSE now?""",
    right=(
        "Probably lower than new rows will give",
        "The best of thirteen scores is partly the luckiest, and new rows bring new luck.",
    ),
    wrong=[
        (
            "Fair, since `fit` never saw a test row",
            "`fit` did not, but you did. Choosing by the test score is a way of learning from it.",
        ),
        (
            "More reliable, since it was checked thirteen times",
            "Thirteen different models were scored once each, and you kept the most flattering.",
        ),
        (
            "Probably higher than new rows will give",
            "Picking the lowest of several noisy scores errs on the low side, not the high.",
        ),
    ],
)

project_few_errors = Numeric(
    """You have only 7 test rows, and use the largest of their absolute errors as the margin. What
    level can you claim for the interval?""",
    answer=100 * 7 / (7 + 1),
    decimals=1,
    unit="%",
    why="""A new error makes 8, and is as likely as any other to be the largest. It falls outside
    the margin 1 time in 8.""",
)
project_few_errors.mistake("It catches all 7 old errors, but a new one can be larger still.", 100)
project_few_errors.mistake("Count the new row too: there are 8 places in the order.", 100 * 6 / 7)
project_few_errors.mistake("That is how often a new row falls outside the interval.", 100 / 8)
project_few_errors.mistake("That is the level as a share. Give it in percent.", 7 / 8)

project_far_row = Choice(
    """A model learned from flats of 30 to 120 square metres. For one of 400, its 90% interval from
    held-out errors is as narrow as for any other. Why?""",
    right=(
        "The margin comes from test rows, and ignores the new row",
        "No test row was anything like 400 square metres, so the 90% does not apply to this flat.",
    ),
    wrong=[
        (
            "The model is just as accurate there as it is anywhere else",
            "Nothing in the data shows that. The pattern may bend or break beyond 120.",
        ),
        (
            "The method needs no assumptions, so it holds for any row",
            "It needs one: that the new row is of the same kind as the test rows.",
        ),
        (
            "There were enough test rows to make it narrow",
            "More test rows pin the margin down for flats like them, and for no others.",
        ),
    ],
)

project_no_gain = Choice(
    "None of the three models beats the baseline on your file. What can your write-up claim?",
    right=(
        "These models found no useful pattern in these rows",
        "That is what was tested, and it may save the reader from relying on these features.",
    ),
    wrong=[
        (
            "The features have no connection with the target at all",
            "A link may be too weak for this many rows, or have a shape that these models lack.",
        ),
        (
            "The target cannot be predicted",
            "Other features, which are not in your file, might predict it well.",
        ),
        (
            "Nothing, until some model beats the baseline",
            "Try enough models and one will win by luck. A fair comparison is already a result.",
        ),
    ],
)
