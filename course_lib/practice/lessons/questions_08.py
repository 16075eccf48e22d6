"""Quiz questions for lesson 08, diagnostics and uncertainty."""

from course_lib.practice.authoring import Choice, Numeric

coverage_predict = Choice(
    """The truth is a curve, but you fit a line. With more and more rows in each sample, how often
    will the line's 95% intervals catch the truth, at a place where the two differ?""",
    right=(
        "Less and less often, and in the end never",
        "The intervals shrink around the best straight line, which is in the wrong place.",
    ),
    wrong=[
        (
            "More and more often, and in the end always",
            "More rows average away noise. They cannot bend a straight line.",
        ),
        (
            "95% of the time, whatever the number of rows",
            "The 95% is a promise with conditions, and the right shape is one of them.",
        ),
        (
            "Rarely at first, but rising to 95%",
            "More rows do that for errors that are not normal, but not for a wrong shape.",
        ),
    ],
)

standard_error_rows = Numeric(
    """With 50 rows, a slope's standard error is 0.9. About how many rows of the same kind would
    bring it down to 0.3?""",
    answer=50 * (0.9 / 0.3) ** 2,
    decimals=0,
    unit="rows",
    why=r"A standard error shrinks like $1 / \sqrt{n}$, so a third of it takes 9 times the rows.",
)
standard_error_rows.mistake(r"Three times the rows divides it by only $\sqrt{3}$.", 50 * 3)
standard_error_rows.mistake("The root is on the wrong side: square the factor of 3.", 50 * 3**0.5)
standard_error_rows.mistake("That is how many more. Give the total.", 50 * 9 - 50)

confidence_meaning = Choice(
    "A 95% confidence interval for a slope runs from 2 to 6. What does the 95% describe?",
    right=(
        "How often intervals made this way catch the true slope",
        "It is the method's success rate over many samples, provided that the assumptions hold.",
    ),
    wrong=[
        (
            "How many of the rows lie within the interval",
            "The interval is about one number, the slope. It shrinks as rows are added.",
        ),
        (
            "How often a new sample's slope will fall between 2 and 6",
            "The interval is centred on our estimate, which is off too, so it tends to hold fewer.",
        ),
        (
            "How much of the time the true slope is between 2 and 6",
            "The true slope does not move. It is the interval that changes from sample to sample.",
        ),
    ],
)

p_value_meaning = Choice(
    "A weight has a p-value of 0.03, and the assumptions hold. Which statement is right?",
    right=(
        "Were it truly zero, 3% of samples would give a $t$ this extreme",
        "A p-value supposes that the weight is zero, and asks how unusual our result is then.",
    ),
    wrong=[
        (
            "Given this sample, there is a 3% chance that it is truly zero",
            "That turns the condition round. It would depend on how plausible zero was beforehand.",
        ),
        (
            "If the study were run again, 97% of the repeats would agree with it",
            "A result this near the 0.05 line can easily land on the other side of it next time.",
        ),
        (
            "The feature has a large effect on the target",
            "A p-value is not a size. With enough rows, a tiny weight gets a tiny p-value.",
        ),
    ],
)

p_value_fishing = Numeric(
    """You test 200 features, none of which has any link with the target. How many should you expect
    to have a p-value below 0.05?""",
    answer=200 * 0.05,
    decimals=0,
    unit="features",
    why="When the true weight is zero, 5% of p-values fall below 0.05. That is what 0.05 means.",
)
p_value_fishing.mistake("Chance alone gives small p-values now and then. How often?", 0)
p_value_fishing.mistake("That is how many in a hundred. There are 200 features.", 5)
p_value_fishing.mistake("That is how many stay above 0.05.", 200 * 0.95)

interval_many_rows = Choice(
    "The assumptions hold, and you collect a million rows. What happens to the two 95% intervals?",
    right=(
        "Only the confidence interval shrinks to almost nothing",
        "The line becomes almost certain, but a new row still has noise of its own.",
    ),
    wrong=[
        (
            "Only the prediction interval shrinks to almost nothing",
            "A prediction interval contains the confidence interval, so it cannot be the narrower.",
        ),
        (
            "Both of them shrink to almost nothing",
            "Knowing the line perfectly does not tell you one new row's noise.",
        ),
        (
            "Neither shrinks, as the noise is the same as before",
            "The noise is the same, but it averages out of the line as rows are added.",
        ),
    ],
)

independence_copies = Choice(
    "By mistake, each of your 500 rows is in the table four times. What does the summary show?",
    right=(
        "The same weights, with half the standard errors",
        "The formula counts 2,000 independent rows. The copies add confidence, and no knowledge.",
    ),
    wrong=[
        (
            "The same weights, with the same standard errors",
            "That would be the honest result, but the formula cannot tell a copy from a new row.",
        ),
        (
            "Weights four times as large as before",
            "Every line's RSS is multiplied by four, so the same line is still the best.",
        ),
        (
            "The same weights, with twice the standard errors",
            "The formula sees more rows with the same noise, so it becomes more sure, not less.",
        ),
    ],
)

normal_what = Choice(
    "For the usual intervals, what should be roughly normal?",
    right=(
        "The errors around the true line",
        "We judge them by the residuals. The features and the target may have any distribution.",
    ),
    wrong=[
        (
            "The values of each of the features",
            "Nothing is assumed about them. An indicator column of 0s and 1s is fine.",
        ),
        (
            "The values of the target",
            "Two groups can give the target two humps, while the errors are still normal.",
        ),
        (
            "The predictions of the model",
            "Predictions follow the features, which may be spread in any way at all.",
        ),
    ],
)

leverage_small_residual = Choice(
    "A row has a leverage of 0.95 and a tiny residual. What should you conclude?",
    right=(
        "The fit follows that row, whether it is right or wrong",
        "Such a row mostly sets its own prediction. Fit without it to see if the others agree.",
    ),
    wrong=[
        (
            "The other rows confirm it, since the residual is so small",
            "Left out, it would be missed by 20 times that residual. The line came to the row.",
        ),
        (
            "It is a mistake, and should be deleted",
            "Leverage says that its features are unusual. It may be your most informative row.",
        ),
        (
            "Its target is far above all the other targets",
            "Leverage is computed from the features alone, and never looks at the target.",
        ),
    ],
)

bootstrap_limits = Choice(
    "Which trouble spoils the formula for a standard error, but not the bootstrap?",
    right=(
        "Errors that are larger for some rows than others",
        "Each row keeps its own error when it is drawn, so the uneven spread is carried along.",
    ),
    wrong=[
        (
            "Errors that follow each other from one week to the next",
            "Rows are drawn one at a time, as if independent, so the result is still too small.",
        ),
        (
            "A sample that left out the poorer districts",
            "A resample holds only rows that you already have. It cannot add the missing ones.",
        ),
        (
            "A sample of only four rows",
            "The sample must stand in for the world, and four rows are a poor likeness of it.",
        ),
    ],
)
