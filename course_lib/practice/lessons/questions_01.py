"""Quiz questions for lesson 01, the tour of machine learning."""

from course_lib.practice.authoring import Choice, Numeric

boundary_predict = Choice(
    """Chinstraps have longer bills than Adelies, but the two species' bills are about equally deep.
    Can a rule that also uses depth make fewer mistakes than one that uses length alone?""",
    right=(
        "Yes: a bill may be long for its depth",
        """Larger birds have bills that are both longer and deeper. Depth helps to tell a large
        Adelie from a small Chinstrap, although it is useless alone.""",
    ),
    wrong=[
        (
            "No: depth says nothing about the species",
            "It says little alone, but it can change what a given length means. Try it below.",
        ),
        (
            "No: a second feature only adds noise",
            "A line can always ignore depth by staying level, so the best line cannot do worse.",
        ),
        (
            "Yes: with two features a line gets every bird right",
            "More features can help, but where two classes overlap, every line makes mistakes.",
        ),
    ],
)

kmeans_start_predict = Choice(
    "You run k-means twice on the same rows, from different starting centres. What can happen?",
    right=(
        "It stops both times, perhaps with different groups",
        "Each step only improves on where the centres are now, so a poor start can trap them.",
    ),
    wrong=[
        (
            "It stops both times, always with the same groups",
            "It stops when neither step helps, and that can be true of several groupings.",
        ),
        (
            "From a poor start, it may go round in circles for ever",
            "Every change lowers the spread, so it can never return to an earlier grouping.",
        ),
        (
            "From a poor start, it adds more centres",
            "The number of centres is your choice. k-means only moves them.",
        ),
    ],
)

maze_update = Numeric(
    """The robot makes a move and lands on a square whose four values are −7, −3, −5 and −9. What
    value does it now give to the move that it made?""",
    answer=-1 + max(-7, -3, -5, -9),
    decimals=0,
    why="The move earned −1, and the best that the robot expects from the new square is −3.",
)
maze_update.mistake("That is the best value where it landed. The move itself also has a cost.", -3)
maze_update.mistake("You took the lowest value. Of negative numbers, −3 is the highest.", -1 - 9)
maze_update.mistake("The reward for a move is −1, and you added +1.", 1 - 3)
maze_update.mistake("You averaged the values. The robot expects to make the best move.", -1 - 6)

maze_predict = Choice(
    "The robot tries again and again, keeping its values. How will its number of moves change?",
    right=(
        "It will jump up and down, then settle low",
        "Moves that it has hardly tried still look good, so it explores even after a short trip.",
    ),
    wrong=[
        (
            "It will fall with every single attempt",
            "It learns on every attempt, but part of what it learns is that a detour was bad.",
        ),
        (
            "It will be as low as possible from attempt 2",
            "Reaching the goal once shows one route. It does not show that none is shorter.",
        ),
        (
            "It will stay high, since nobody shows the way",
            "The rewards are enough. Moves that waste time end up with lower values.",
        ),
    ],
)

parameter_meaning = Choice(
    "A model predicts a taxi fare as rate × distance, and is trained on past trips. What changes?",
    right=(
        "The rate, a parameter",
        "Training adjusts the numbers left open in the rule. The examples stay as they are.",
    ),
    wrong=[
        ("The distance, a feature", "Each trip comes with its distance. The model only reads it."),
        (
            "The fare paid, the target",
            "The fares paid are the right answers. Training moves the predictions towards them.",
        ),
        (
            "The form of the rule",
            "We chose to multiply a rate by the distance. Training only fills in the number.",
        ),
    ],
)

which_is_regression = Choice(
    "Which of these is a regression problem?",
    right=(
        "Estimating how old a tree is from its girth",
        "The target, age, is a quantity. It does not matter that nothing here is in the future.",
    ),
    wrong=[
        (
            "Predicting whether it will rain tomorrow",
            "It is about the future, but the target is yes or no. That is classification.",
        ),
        (
            "Reading which digit, 0 to 9, someone has written",
            "The digits are ten classes. Reading a 7 as an 8 is no better than reading it as a 1.",
        ),
        (
            "Sorting songs into groups by their tempo and length",
            "The features are quantities, but there is no target. That is clustering.",
        ),
    ],
)

no_target_task = Choice(
    """A library has a record of what each member borrows, and asks what types of reader it has.
    Nobody has named any types. What kind of learning is this?""",
    right=(
        "Unsupervised: clustering",
        "There is no column of right answers. The groups must come from likeness between rows.",
    ),
    wrong=[
        (
            "Supervised: classification",
            "Classification also gives groups, but it needs examples that are already labelled.",
        ),
        (
            "Supervised: regression",
            "Regression needs a quantity to predict, known for each example. There is none here.",
        ),
        (
            "Reinforcement learning",
            "Nothing here takes actions or earns rewards. The records are simply given.",
        ),
    ],
)

method_or_task = Choice(
    "Where do the perceptron, logistic regression and the SVM of this lesson belong?",
    right=(
        "All three are methods for classification",
        "The task is set by the target. These are three ways to choose a boundary between classes.",
    ),
    wrong=[
        (
            "Two classify; logistic regression predicts quantities",
            "Its name misleads. It gives the probability of a class, and so chooses a class.",
        ),
        (
            "The SVM is a third task, beside classification and regression",
            "A task is what you want done, and a method is how. The SVM is a method.",
        ),
        (
            "All three are methods for clustering",
            "They do split points into groups, but they learn from labels, so they are supervised.",
        ),
    ],
)

lazy_accuracy = Numeric(
    """Suppose that 30 of 2,000 card payments are fraud. A model says "not fraud" every time. What
    is its accuracy?""",
    answer=100 * (2000 - 30) / 2000,
    decimals=1,
    unit="per cent",
    why="""It is right about all 1,970 honest payments, and catches no fraud at all. When one class
    is rare, a high accuracy can mean nothing.""",
)
lazy_accuracy.mistake("That is the share that it gets wrong.", 100 * 30 / 2000)
lazy_accuracy.mistake("It catches no fraud, but accuracy counts the honest payments too.", 0)
lazy_accuracy.mistake("That is the share from 0 to 1. Give it as a percentage.", 1970 / 2000)

lift_meaning = Choice(
    """The rule "if crisps, then milk" has a confidence of 0.6 and a lift of 0.75. What does that
    tell you?""",
    right=(
        "Crisp buyers take milk less often than shoppers in general",
        "A lift below 1 means less often than usual: 60% of them, against 80% of all baskets.",
    ),
    wrong=[
        (
            "Crisp buyers take milk more often than shoppers in general",
            "Most of them take milk, but a lift below 1 says that shoppers in general beat that.",
        ),
        (
            "Crisps and milk are together in 60% of all the baskets",
            "That would be the support. Confidence counts only among the baskets with crisps.",
        ),
        (
            "Buying crisps causes people to cut down on the milk they buy",
            "A rule reports what goes together. It cannot say that one thing causes the other.",
        ),
    ],
)
