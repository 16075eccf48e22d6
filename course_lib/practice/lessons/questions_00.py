"""Quiz questions for lesson 00, the guide to the course and its NumPy."""

from course_lib.practice.authoring import Choice

kernel_memory = Choice(
    """You run a cell that says `size = 5`. You edit it to say `size = 8`, but do not run it. Then
    you run `print(size)` in the cell below. What appears?""",
    right=(
        "The number 5",
        "The kernel knows only what has been run. An edit does nothing until you run its cell.",
    ),
    wrong=[
        (
            "The number 8",
            "The page says 8, but the kernel does not read the page. It last ran `size = 5`.",
        ),
        (
            "A `NameError`",
            "Editing a cell does not make the kernel forget a name. Only a restart would do that.",
        ),
    ],
)

broadcast_predict = Choice(
    """`a` has shape `(4,)`. `b` holds the same four numbers, with shape `(4, 1)`. What will
    `a - b` give?""",
    right=(
        "A table of 4 by 4 numbers",
        "`a` is repeated down the rows and `b` across the columns, so all 16 pairs meet.",
    ),
    wrong=[
        (
            "A flat array of four zeros",
            "That needs both to be flat. Lined up from the right, the 4 of `a` meets the 1 of `b`.",
        ),
        (
            "A column of four zeros",
            "That needs both to be columns. NumPy treats a flat array as a row.",
        ),
        (
            "An error about the shapes",
            "An error would be kinder, but a size of 1 always stretches to fit the other.",
        ),
    ],
)

axis_shape = Choice(
    """`scores` has a row for each of 30 pupils and a column for each of 5 tests. What does
    `scores.mean(axis=0)` give?""",
    right=(
        "5 numbers, one for each test",
        "`axis=0` averages down the rows. The 30 disappears from the shape, and the 5 is left.",
    ),
    wrong=[
        (
            "30 numbers, one for each pupil",
            "That is `axis=1`, which averages across each row. The axis you name disappears.",
        ),
        (
            "1 number, for the whole table",
            "That is what `scores.mean()` gives, with no axis at all.",
        ),
        (
            "1 number, for the first pupil",
            "That is `scores[0].mean()`. An axis is a direction, and not the number of a row.",
        ),
    ],
)
