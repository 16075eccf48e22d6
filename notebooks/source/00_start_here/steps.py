"""The steps of lab 00b, on the penguins as they were recorded."""

from course_lib.practice.labs import Plot, Step, Table

COLUMNS = '["species", "bill_length_mm", "bill_depth_mm"]'
POINTS = 'bills["bill_length_mm"], bills["bill_depth_mm"]'
LABELS = 'ax.set(xlabel="Bill length (mm)", ylabel="Bill depth (mm)")'

penguins_read = Step(
    "Read the file",
    """Read the dataset `"penguins_raw"` with `pd.read_csv`, and call the table `penguins`.""",
    makes="penguins",
    code='penguins = pd.read_csv(datasets.path("penguins_raw"))',
    hints=[
        "Copy the first line of the cars' example. Two things in it need to change.",
        'The name before `=` becomes `penguins`, and `"cars"` becomes `"penguins_raw"`.',
    ],
    why="`datasets.path` finds the file and `read_csv` reads it. Its first line names the columns.",
)
penguins_read.alternative('penguins = pd.read_table(datasets.path("penguins_raw"), sep=",")')
penguins_read.mistake("wrong_kind", 'penguins = datasets.path("penguins_raw")')
penguins_read.mistake(
    "tidied_file",
    'penguins = pd.read_csv(datasets.path("penguins"))',
    'That is a tidied copy, with no missing values. This lab uses `"penguins_raw"`.',
)
penguins_read.mistake(
    "head_only",
    'penguins = pd.read_csv(datasets.path("penguins_raw")).head()',
    "You kept only the first five rows. `head` is for a look; store the whole table.",
)
penguins_read.alternative(penguins_read.solution.replace("))", '), parse_dates=["egg_date"])'))
penguins_read.mistake(
    "gaps_dropped",
    f"{penguins_read.solution}.dropna()",
    "Keep every row for now, even with missing values. We will decide later which to drop.",
)

penguins_gaps = Step(
    "Count the missing values",
    """Count the missing values in each column of `penguins`. Call the result `gaps`, and print it.
    Which column has the most, and is that a problem?""",
    makes="gaps",
    code="""
    gaps = penguins.isna().sum()
    print(gaps)
    """,
    hints=[
        "`penguins.isna()` is a table of True and False, as large as `penguins`.",
        "Put `.sum()` after it, to add up each column.",
    ],
    why="""True counts as 1, so each sum counts missing values. The comments have by far
    the most, and those are harmless: there was nothing to say.""",
)
penguins_gaps.alternative("gaps = len(penguins) - penguins.count()")
penguins_gaps.mistake(
    "counts_values",
    "gaps = penguins.count()",
    "These count the values that are there. `isna` marks the ones that are not.",
)
penguins_gaps.mistake(
    "counts_rows",
    "gaps = penguins.isna().count()",
    "`count` counts False as well as True, so every column gets the number of rows. Use `sum`.",
)
penguins_gaps.mistake(
    "not_summed",
    "gaps = penguins.isna()",
    "This marks each missing value with True. Now add up each column, with `.sum()`.",
)
penguins_gaps.mistake(
    "by_row",
    "gaps = penguins.isna().sum(axis=1)",
    "That is a count for each bird. Leave out `axis=1`, to get one for each column.",
)

penguins_bills = Step(
    "Keep what the question needs",
    """Make a table called `bills` with just three columns: `species`, `bill_length_mm` and
    `bill_depth_mm`. It should have every bird whose bill was measured, and no missing values.""",
    makes="bills",
    code=f"""
    bills = penguins[{COLUMNS}].dropna()
    print(len(bills), "birds")
    """,
    hints=[
        "There are two things to do, and their order matters. Look at what was done for the pets.",
        "First choose the columns, with a list of names inside square brackets. Then `.dropna()`.",
    ],
    why="With the other columns gone, we lose a bird only if it lacks a value that we need.",
)
penguins_bills.alternative(f'bills = penguins.dropna(subset=["bill_depth_mm"])[{COLUMNS}]')
penguins_bills.mistake(
    "dropped_too_early",
    f"bills = penguins.dropna()[{COLUMNS}]",
    """Print `len(bills)`: most of the birds have gone. You dropped every bird with a `NaN` in any
    column, even in the comments. Choose the three columns first.""",
)
penguins_bills.mistake(
    "gaps_kept",
    f"bills = penguins[{COLUMNS}]",
    """The columns are right, but the unmeasured birds are still there. `dropna` gives a new table,
    so its result must be what you call `bills`.""",
)
penguins_bills.mistake(
    "gaps_as_zero",
    f"bills = penguins[{COLUMNS}].fillna(0)",
    "You gave the unmeasured birds bills of 0 mm. Missing is not zero: leave those rows out.",
)

penguins_scatter = Step(
    "Plot depth against length",
    """Draw a point for each bird in `bills`, with length across and depth up, and label both axes.
    Start with `fig, ax = plt.subplots()`, in place of `ax = ...`.""",
    makes="ax",
    code=f"""
    fig, ax = plt.subplots()
    ax.scatter({POINTS}, s=10)
    {LABELS}
    """,
    expect=Plot(points=POINTS, words=("length", "depth")),
    hints=[
        "Copy the cars' example, and change the table, the two columns and the two labels.",
        'The second line starts `ax.scatter(bills["bill_length_mm"], `.',
    ],
    why="`scatter` pairs the two columns row by row, and draws a point for each pair.",
)
penguins_scatter.alternative('ax = penguins.plot.scatter("bill_length_mm", "bill_depth_mm")')
penguins_scatter.mistake(
    "axes_swapped",
    'ax = bills.plot.scatter("bill_depth_mm", "bill_length_mm")',
    "You have depth across and length up. The horizontal values come first in `scatter`.",
)
penguins_scatter.mistake("unlabelled", f"ax = plt.scatter({POINTS})")
penguins_scatter.mistake("joined", f"ax = plt.plot({POINTS})")
penguins_scatter.mistake(
    "labels_copied",
    penguins_scatter.solution.replace("Bill depth (mm)", "Miles per gallon"),
)

LONG = 'is_long = bills["bill_length_mm"] > 45'

penguins_long_short = Step(
    "Compare long bills with short ones",
    """Find the mean *depth* of the bills that are more than 45 mm long, and call it `long_depth`.
    Do the same for those of 45 mm or less, as `short_depth`. Print both.""",
    makes="long_depth, short_depth",
    code="""
    long_bills = bills[bills["bill_length_mm"] > 45]
    short_bills = bills[bills["bill_length_mm"] <= 45]
    long_depth = long_bills["bill_depth_mm"].mean()
    short_depth = short_bills["bill_depth_mm"].mean()
    print(f"long {long_depth:.1f} mm, short {short_depth:.1f} mm")
    """,
    hints=[
        "Pick the rows by one column, the length. Then average another column, the depth.",
        '`bills[bills["bill_length_mm"] > 45]` is the long bills. For the rest, use `<=`.',
    ],
    why="The mask chooses the birds, and the name in brackets then chooses what to average.",
)
penguins_long_short.alternative(f"""
    {LONG}
    short_depth, long_depth = bills.groupby(is_long)["bill_depth_mm"].mean()
""")
penguins_long_short.mistake(
    "averaged_length",
    f'{LONG}\nshort_depth, long_depth = bills.groupby(is_long)["bill_length_mm"].mean()',
    "These are the mean lengths. Pick the rows by length, but average the depth.",
)
penguins_long_short.mistake(
    "swapped",
    f'{LONG}\nlong_depth, short_depth = bills.groupby(is_long)["bill_depth_mm"].mean()',
    "Each number has the other's name. `> 45` picks the long bills.",
)
penguins_long_short.mistake(
    "boundary_lost",
    """
    long_depth = bills[bills["bill_length_mm"] > 45]["bill_depth_mm"].mean()
    short_depth = bills[bills["bill_length_mm"] < 45]["bill_depth_mm"].mean()
    """,
    'Nearly. A bill of exactly 45 mm is in neither of your groups. "Or less" is written `<=`.',
)
penguins_long_short.mistake(
    "boundary_long",
    """
    is_long = bills["bill_length_mm"] >= 45
    short_depth, long_depth = bills.groupby(is_long)["bill_depth_mm"].mean()
    """,
    'Nearly. You count a bill of exactly 45 mm as long. "More than" is written `>`.',
)
penguins_long_short.mistake(
    "mean_of_mask",
    f"{LONG}\nlong_depth, short_depth = is_long.mean(), 1 - is_long.mean()",
    """The mean of a mask is the share of the birds that it picks. Put the mask inside `bills[...]`,
    and average the depths of those rows.""",
)

penguins_means = Step(
    "Average each species",
    """Make a table called `means`, with a row for each species and its mean bill length and mean
    bill depth. Print it. Which species is the odd one out in each column?""",
    makes="means",
    code="""
    means = bills.groupby("species")[["bill_length_mm", "bill_depth_mm"]].mean()
    print(means.round(1))
    """,
    expect=Table(extra=True, any_names=True),
    hints=[
        'The groups come from the column `"species"`.',
        "After `groupby(...)` come the two columns, in double brackets, and then `.mean()`.",
    ],
    why="""`groupby` splits the rows, `mean` is applied to each part, and the results are put
    together. Adelies have the short bills, and Gentoos the shallow ones.""",
)
penguins_means.alternative('means = bills.groupby("species", as_index=False).mean().round(1)')
penguins_means.mistake(
    "summed",
    'means = bills.groupby("species").sum()',
    "These are totals, so they mostly show how many birds there are. Ask for the `mean`.",
)
penguins_means.mistake(
    "not_grouped",
    'means = bills[["bill_length_mm", "bill_depth_mm"]].mean()',
    "These are the means of all the birds together. Use `groupby` first, for a row each species.",
)
penguins_means.alternative('means = penguins.groupby("species").mean(numeric_only=True)')
penguins_means.alternative("""
    means = bills.groupby("species").agg(
        length=("bill_length_mm", "mean"), depth=("bill_depth_mm", "mean")
    )
""")
penguins_means.mistake("rounded", 'means = bills.groupby("species").mean().round()')

penguins_by_species = Step(
    "Colour the species",
    """Draw your plot again, with both axes labelled, a colour for each species and a legend. Then
    look at one colour at a time. Which way does it slope?""",
    makes="ax",
    code=f"""
    fig, ax = plt.subplots()
    for species, group in bills.groupby("species"):
        ax.scatter(group["bill_length_mm"], group["bill_depth_mm"], s=10, label=species)
    {LABELS}
    ax.legend()
    """,
    expect=Plot(points=POINTS, groups='bills["species"]', words=("length", "depth")),
    hints=[
        'Make the axes once, before the loop. Then loop over `bills.groupby("species")`.',
        "Inside the loop, take the two columns from the group's own table, and not from `bills`.",
    ],
    why="Three calls of `scatter` on the same axes give three colours, and `legend` names them.",
)
penguins_by_species.alternative(f"""
    fig, ax = plt.subplots()
    dots = ax.scatter({POINTS}, c=pd.factorize(bills["species"])[0])
    ax.legend(dots.legend_elements()[0], list(bills["species"].unique()))
    {LABELS}
""")
penguins_by_species.mistake(
    "one_colour", 'ax = bills.plot.scatter("bill_length_mm", "bill_depth_mm")'
)
penguins_by_species.mistake("no_legend", penguins_by_species.solution.replace("ax.legend()", ""))
penguins_by_species.mistake(
    "drawn_over",
    penguins_by_species.solution.replace("group[", "bills["),
    """Every bird is drawn once for each species, so the last colour hides the others. Inside the
    loop, take the columns from the group's own table.""",
)
penguins_by_species.mistake(
    "same_labels", penguins_by_species.solution.replace("label=species", 'label="species"')
)
penguins_by_species.mistake(
    "other_points",
    penguins_by_species.solution.replace(
        "fig, ax = plt.subplots()", 'ax = cars.plot.scatter("weight_lb", "mpg")'
    ),
)
penguins_by_species.mistake(
    "other_groups",
    penguins_by_species.solution.replace('bills.groupby("species")', 'penguins.groupby("island")'),
)
penguins_by_species.mistake(
    "wrong_legend",
    penguins_by_species.solution.replace("legend()", 'legend(["Adelie", "Gentoo", "Chinstrap"])'),
)
