"""Quiz questions for lesson 03, multiple linear regression."""

from course_lib.practice.authoring import Choice, Numeric

plane_predict = Choice(
    """A plane predicts price from living area and year built. You set the weight of year built to
    zero. What does the plane look like?""",
    right=(
        "A ramp that rises with area, and is level along the years",
        "Each weight is the slope in its own direction. Old and new houses now get the same price.",
    ),
    wrong=[
        (
            "A level sheet, at the same height everywhere",
            "That takes both slopes at zero. The weight of area still tilts it.",
        ),
        (
            "A ramp that rises with the years, and is level along area",
            "That is what a zero weight for area gives. A zero removes its own feature's tilt.",
        ),
        (
            "A sheet that lies on the floor, at a price of zero",
            "A zero weight removes one term. The intercept and the other term remain.",
        ),
    ],
)

bedrooms_predict = Choice(
    """Houses with more bedrooms sell for more, yet our model gives bedrooms a negative weight. How
    can both be true?""",
    right=(
        "Such houses are larger too, and the model credits the area",
        """The weight compares houses of equal area and age, and the plain trend does not. They
        answer different questions.""",
    ),
    wrong=[
        (
            "A few odd sales have pulled the weight below zero by chance",
            "The weight rests on thousands of sales, and keeps its sign without the odd ones.",
        ),
        (
            "Bedrooms are counted in small numbers, and area in large ones",
            "Changing a feature's units changes the size of its weight, but never the sign.",
        ),
        (
            "They cannot: one of the two fits must be faulty",
            "Each is the exact least-squares answer for the features that it was given.",
        ),
    ],
)

collinear_predict = Choice(
    """Two features become almost copies of each other. You fit the model to sample after sample.
    What now varies much more from one fit to the next?""",
    right=(
        "The weights, but not predictions for typical rows",
        "One weight can rise while the other falls, and for a typical row the changes cancel.",
    ),
    wrong=[
        (
            "Predictions for typical rows, but not the weights",
            "The data pin down the predictions. They cannot say which feature earns the credit.",
        ),
        (
            "Both the weights and predictions for typical rows",
            "It seems that it should, but the weights move in opposite directions and cancel.",
        ),
        (
            "Nothing: two copies make the fit twice as sure",
            "A copy brings no new information, and adds a weight that has to be found.",
        ),
    ],
)

design_columns = Numeric(
    """A model has three numerical features, and one category with five levels. How many columns
    does its design matrix have?""",
    answer=1 + 3 + (5 - 1),
    decimals=0,
    why="One column of ones, three features, and four indicators: the baseline has no column.",
)
design_columns.mistake("The baseline level needs no column: the ones stand for it.", 1 + 3 + 5)
design_columns.mistake("The design matrix includes the column of ones.", 3 + 4)
design_columns.mistake("Coding levels as 1 to 5 would force them into equal steps.", 1 + 3 + 1)
design_columns.mistake("That counts features. A category and the intercept need columns.", 4)

importance_units = Choice(
    """A model of rent gives floor area a weight of 9 dollars per square metre, and bathrooms a
    weight of 80 dollars each. Which feature moves its predictions more?""",
    right=(
        "It depends on how much each feature varies",
        "A weight is per unit. Multiply each by its feature's standard deviation, then compare.",
    ),
    wrong=[
        (
            "Bathrooms, because 80 is larger than 9",
            "Measure area in hundreds of square metres and its weight is 900, in the same model.",
        ),
        (
            "Floor area, because its values are larger",
            "Large values need not vary much. If all flats were one size, area would move nothing.",
        ),
        (
            "It depends on the size of the model's intercept",
            "The intercept adds the same to every prediction, and favours neither feature.",
        ),
    ],
)

vif_from_r2 = Numeric(
    """The other features predict one feature with $R^2 = 0.96$. How many times as widely does its
    weight swing as it would if the feature were unrelated to them, all else being equal?""",
    answer=(1 / (1 - 0.96)) ** 0.5,
    decimals=0,
    why="The VIF is 1 / (1 − 0.96) = 25, and the spread of the weight grows by its square root.",
)
vif_from_r2.mistake("That is the VIF. The spread grows by its square root.", 1 / (1 - 0.96))
vif_from_r2.mistake("The 0.96 is squared already.", (1 / (1 - 0.96**2)) ** 0.5)

qr_reason = Choice(
    "Why do many libraries use QR, and not the normal equation, for awkward data?",
    right=(
        "It loses fewer digits to rounding",
        "It works on the design matrix itself, and never multiplies the features by each other.",
    ),
    wrong=[
        (
            "It aims at a lower MSE",
            "Both aim at the same least-squares weights. In exact arithmetic they would agree.",
        ),
        (
            "It can tell two identical columns apart",
            "No method can. The data do not say how identical columns should share the credit.",
        ),
        (
            "It pays less attention to outliers",
            "It minimises the same squared residuals, so an outlier pulls just as hard.",
        ),
    ],
)

extra_feature_r2 = Choice(
    """You add a column of random numbers to the house features, and fit by least squares again.
    What happens to $R^2$ on those same houses?""",
    right=(
        "It rises a little, or at worst stays the same",
        """A weight of zero would give the old fit back, so the new best cannot be worse. A higher
        $R^2$ does not prove that a feature is useful.""",
    ),
    wrong=[
        (
            "It falls a little, as the noise gets into the fit",
            "Least squares could give the column a weight of zero, so it never has to do worse.",
        ),
        (
            "It cannot change, as the column means nothing",
            "By chance the column lines up a little with the residuals, and the fit uses that.",
        ),
        (
            "It may rise or fall, with equal chances",
            "Luck decides the sign of the new weight. Either sign lowers the MSE on these rows.",
        ),
    ],
)

confounder_spot = Choice(
    """Across many fires, a fit of damage on the number of fire engines sent has a large positive
    slope. What is the best next step?""",
    right=(
        "Add the size of the fire at the first call as a feature",
        "Large fires bring both more engines and more damage. Compare fires of the same size.",
    ),
    wrong=[
        (
            "Send fewer engines, so that there is less damage",
            "The slope compares different fires. It does not say what a change at one would do.",
        ),
        (
            "Record many more fires, until the slope comes right",
            "More rows make the same comparison more precise. The confounder is still in it.",
        ),
        (
            "Standardise the number of engines, and then fit again",
            "That changes the slope's units. Its sign and the predictions stay the same.",
        ),
    ],
)
