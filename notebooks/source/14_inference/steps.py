"""The steps of lab 14b, on Tennessee's class sizes."""

from typing import Any

from course_lib.practice.labs import Challenge, Fault, Step, Table, Values, Workspace
from course_lib.practice.labs.value_checks import as_series

TYPE = "C(class_type, Treatment('regular'))"
BY_CLASSROOM = 'cov_type="cluster", cov_kwds={"groups": rows["classroom"]}, use_t=True'
BY_SCHOOL = BY_CLASSROOM.replace("classroom", "school")
TWO_TYPES = """tested[tested["class_type"] != "aide"]"""
NEARLY = Values(tolerance=0.02)  # with or without the aide classes' rows
# Unsound clustered intervals lie close to sound ones, so each sound one is listed.
ROUTES = [
    (errors.removesuffix(ending), rows)
    for errors in (BY_CLASSROOM, BY_SCHOOL)
    for ending in ("", ", use_t=True")
    for rows in ("tested", TWO_TYPES)
]
AIDE_BASELINE = """That compares small classes with the aide classes, which come first in the
    alphabet. Make the regular classes the baseline."""
POOLED = """That compares small classes with the regular and the aide classes together. The question
    is about the regular ones."""


def route(name: str, features: str, errors: str = "", rows: str = "tested") -> str:
    """Code that fits a model, and sets `name` to the interval in its row for small classes."""
    return f"""
    rows = {rows}
    fit = smf.ols("maths_score ~ {features}", data=rows).fit({errors})
    {name} = fit.conf_int().filter(like="small", axis=0).iloc[0]
    """


def clustered_mistake(step: Step, id: str, wrong: str, message: str) -> None:
    """List a mistake that is made with clustered errors, with and without `use_t=True`."""
    step.mistake(id, wrong, message, also=[wrong.replace(", use_t=True", "")])


class_tested = Step(
    "Keep the pupils who took the test",
    "Make a table called `tested` of all the pupils who have a maths score.",
    makes="tested",
    code='tested = pupils.dropna(subset=["maths_score"])',
    expect=Table(extra=True),
    hints=[
        "Only one column's missing values matter here.",
        "`dropna` takes a list of columns as `subset`.",
    ],
    why="A missing value in a column that the model does not use is no reason to drop a pupil.",
)
class_tested.alternative('tested = pupils[pupils["maths_score"].notna()].reset_index(drop=True)')
class_tested.mistake(
    "dropped_too_many",
    "tested = pupils.dropna()",
    "You dropped every pupil with a missing value in any column. Only the score matters here.",
)
class_tested.mistake(
    "target_filled",
    'tested = pupils.fillna({"maths_score": pupils["maths_score"].mean()})',
    "You filled in the missing scores. An invented target is no evidence, so drop those rows.",
)

class_plain_interval = Step(
    "The plain interval",
    """Fit the maths score to `class_type` alone, with the default standard errors. Set
    `plain_interval` to the two ends of the 95% interval for small classes against **regular**
    ones.""",
    makes="plain_interval",
    code=f"""
    formula = "maths_score ~ {TYPE}"
    plain_fit = smf.ols(formula, data=tested).fit()
    plain_interval = plain_fit.conf_int().iloc[2]  # the row that ends in [T.small]
    """,
    expect=NEARLY,
    hints=[
        "Print `conf_int()`. Which class type has no row?",
        f"Write the feature as `{TYPE}`, and pick the row with `.iloc` or `.loc`.",
    ],
    why="Each category's row is a comparison with the baseline, so choose the baseline first.",
)
class_plain_interval.alternative(route("plain_interval", "class_type", rows=TWO_TYPES))
class_plain_interval.alternative("""
    fit = smf.ols("maths_score ~ class_type", data=tested).fit()
    plain_interval = fit.t_test("class_type[T.small] - class_type[T.regular]").conf_int()
""")
class_plain_interval.mistake("wrong_baseline", route("plain_interval", "class_type"), AIDE_BASELINE)
class_plain_interval.mistake(
    "wrong_row",
    route("plain_interval", TYPE).replace('like="small"', 'like="aide"'),
    "That is the row for the aide classes. Take the one that ends in `[T.small]`.",
)
class_plain_interval.mistake(
    "reversed",
    route("plain_interval", TYPE.replace("regular", "small")).replace('"small"', '"regular"'),
    "That is regular classes against small ones, so the signs are reversed.",
)
class_plain_interval.mistake("pooled", route("plain_interval", "I(class_type == 'small')"), POOLED)

class_clustered_interval = Step(
    "Allow for the clusters",
    """Fit the same model with errors that suit the experiment, and set `clustered_interval` to the
    interval for the same comparison.""",
    makes="clustered_interval",
    code=f"""
    formula = "maths_score ~ {TYPE}"
    classrooms = {{"groups": tested["classroom"]}}
    model = smf.ols(formula, data=tested)
    clustered_fit = model.fit(cov_type="cluster", cov_kwds=classrooms, use_t=True)
    clustered_interval = clustered_fit.conf_int().iloc[2]
    """,
    hints=[
        "Which pupils always have the same class type, and the same teacher?",
        'Fit with `cov_type="cluster"` and `cov_kwds={"groups": tested["classroom"]}`.',
    ],
    why="""A class type belongs to a whole classroom, so that is the smallest valid cluster.
    Clustering by school is sound too. It gives a narrower interval here, because every school has
    classes of both kinds, and what they share cancels out of the comparison.""",
)
for errors, rows in ROUTES[1:]:
    class_clustered_interval.alternative(
        route("clustered_interval", TYPE, errors, rows), differs=True
    )
class_clustered_interval.mistake(
    "not_clustered",
    route("clustered_interval", TYPE, 'cov_type="HC3"'),
    "These errors still count every pupil as independent. Which pupils share their noise?",
)
clustered_mistake(
    class_clustered_interval,
    "wrong_baseline",
    route("clustered_interval", "class_type", BY_CLASSROOM),
    AIDE_BASELINE,
)
clustered_mistake(
    class_clustered_interval,
    "too_few_clusters",
    route("clustered_interval", TYPE, BY_CLASSROOM.replace("classroom", "class_type")),
    "You clustered by class type, which makes three clusters. Which groups were *given* a type?",
)
clustered_mistake(
    class_clustered_interval,
    "pooled",
    route("clustered_interval", "I(class_type == 'small')", BY_CLASSROOM),
    POOLED,
)
class_clustered_interval.mistake(
    "plain_errors",
    route("clustered_interval", TYPE),
    "That is the plain interval again. Which pupils share their noise?",
)

WITHIN = f"{TYPE} + C(school)"
class_within_schools = Step(
    "Compare within schools",
    """Add fixed effects for the schools, and keep the clustered errors. Set `school_interval` to
    the interval for small against regular classes.""",
    makes="school_interval",
    code=f"""
    formula = "maths_score ~ {WITHIN}"
    classrooms = {{"groups": tested["classroom"]}}
    model = smf.ols(formula, data=tested)
    school_fit = model.fit(cov_type="cluster", cov_kwds=classrooms, use_t=True)
    school_interval = school_fit.conf_int().iloc[2]
    """,
    hints=["`school` holds numbers, but they are only names.", "Add `C(school)` to the formula."],
    why="""With a dummy variable for each school, the school is held fixed. So the coefficient of a
    small class compares classes of the same school.""",
)
for errors, rows in ROUTES[1:]:
    class_within_schools.alternative(route("school_interval", WITHIN, errors, rows), differs=True)
clustered_mistake(
    class_within_schools,
    "wrong_baseline",
    route("school_interval", "class_type + C(school)", BY_CLASSROOM),
    AIDE_BASELINE,
)
clustered_mistake(
    class_within_schools,
    "pooled",
    route("school_interval", "I(class_type == 'small') + C(school)", BY_CLASSROOM),
    POOLED,
)
clustered_mistake(
    class_within_schools,
    "missing_features",
    route("school_interval", TYPE, BY_CLASSROOM),
    "That is the interval of step 3. The schools are not yet in the formula.",
)
clustered_mistake(
    class_within_schools,
    "category_as_number",
    route("school_interval", f"{TYPE} + school", BY_CLASSROOM),
    "The schools have no intercepts of their own: `school` is taken as a quantity.",
)
class_within_schools.mistake(
    "not_clustered",
    route("school_interval", WITHIN),
    "The model is right, but its errors count every pupil as independent. Cluster them again.",
)


def rank_route(features: str, errors: str, rows: str = "tested") -> str:
    """Code that sets `rank_p`, from those of the rows that have a rank."""
    return f"""
    rows = {rows}.dropna(subset=["teacher_rank"])
    model = smf.ols("maths_score ~ {features}", data=rows)
    fit = model.fit({errors})
    rank_p = fit.wald_test_terms(scalar=True).table.loc["teacher_rank", "pvalue"]
    """


RANKED = "class_type + C(school) + teacher_rank"
class_rank_test = Step(
    "Test several coefficients at once",
    """Add `teacher_rank` to the model of step 4, and test all its coefficients at once, with
    errors clustered by classroom. Set `rank_p` to the p-value. The column has missing values.""",
    makes="rank_p",
    code=rank_route(RANKED, BY_CLASSROOM),
    expect=Values(tolerance=2e-4),  # one mistake comes within 0.1% of the right p-value
    hints=[
        "Drop the rows with no rank first, and take the clusters from the table that is left.",
        "`wald_test_terms(scalar=True).table` has a row for each term of the formula.",
    ],
    why="""A Wald test uses the errors that the model was fitted with. `compare_f_test` always uses
    the plain ones.""",
)
for errors, rows in ROUTES[1:]:
    if "classroom" in errors:
        class_rank_test.alternative(rank_route(RANKED, errors, rows), differs=True)
clustered_mistake(
    class_rank_test,
    "dropped_too_many",
    rank_route(RANKED, BY_CLASSROOM, "tested.dropna()"),
    "You dropped every pupil with a missing value in any column. Only the rank matters here.",
)
clustered_mistake(
    class_rank_test,
    "gap_as_level",
    rank_route(RANKED, BY_CLASSROOM, 'tested.fillna({"teacher_rank": "none"})'),
    """The missing values have become one more rank, which is tested with the real ones. That suits
    a prediction. To test the ranks, drop those rows.""",
)
clustered_mistake(
    class_rank_test,
    "other_clusters",
    rank_route(RANKED, BY_SCHOOL),
    "These errors are clustered by school. This step asks for classrooms.",
)
class_rank_test.mistake(
    "not_clustered",
    rank_route(RANKED, ""),
    "That is the official's p-value, from plain errors. A rank belongs to a whole classroom.",
)
clustered_mistake(
    class_rank_test,
    "missing_features",
    rank_route("class_type + teacher_rank", BY_CLASSROOM),
    "This model does not have the schools. Keep `C(school)` in it.",
)

EACH_SCHOOL = """
    marked = tested.assign(small=(tested["class_type"] == "small").astype(int))
    found = {}
    for school in marked["school"].unique():
        rows = marked[marked["school"] == school]
        found[school] = smf.ols("maths_score ~ small", data=rows).fit().pvalues["small"]
    school_p = pd.Series(found)
    """
class_school_tests = Step(
    "A test in every school",
    """In each school, compare the pupils in small classes with all its other pupils, by fitting the
    score to a 0/1 column with plain errors. Make a Series called `school_p` of the p-values, with
    the schools' numbers as its index. How many are below 0.05?""",
    makes="school_p",
    code=EACH_SCHOOL,
    hints=[
        "Make the 0/1 column first. Then loop over the schools, as lesson 14 did for its coin.",
        "Keep each p-value in a dictionary under its school, and pass that to `pd.Series`.",
    ],
    why="If small classes did nothing and the tests were sound, about four would be below 0.05.",
)
NO_SCHOOLS = "These are the right p-values, but they are not labelled with their schools' numbers."


@class_school_tests.rule
def _(answer: Any, lab: Workspace) -> None:
    if set(as_series(answer, "a Series").index) != set(lab("tested")["school"]):
        raise Fault("misaligned", NO_SCHOOLS)


class_school_tests.alternative("""
    def p_value(rows):
        return smf.ols("maths_score ~ I(class_type == 'small')", data=rows).fit().pvalues.iloc[1]

    school_p = tested.groupby("school").apply(p_value).sort_values()
""")
class_school_tests.mistake(
    "wrong_row",
    EACH_SCHOOL.replace('pvalues["small"]', 'pvalues["Intercept"]'),
    "These are the intercepts' p-values. Take the row for the 0/1 column.",
)
class_school_tests.mistake(
    "same_rows_each_time",
    """
    fit = smf.ols("maths_score ~ I(class_type == 'small')", data=tested).fit()
    school_p = pd.Series(fit.pvalues.iloc[1], index=tested["school"].unique())
    """,
    "Every school has the same p-value. Fit to that school's rows alone.",
)
class_school_tests.mistake(
    "misaligned", EACH_SCHOOL + "school_p = list(school_p.sort_index())", NO_SCHOOLS
)
class_school_tests.mistake(
    "robust_errors",
    EACH_SCHOOL.replace(".fit()", '.fit(cov_type="HC3", use_t=True)'),
    "These come from robust errors. The reporter used the plain ones.",
)

class_survivors = Step(
    "Correct for the number of tests",
    """Set `survivors` to a list of the schools that are still significant at 0.05 after Holm's
    correction.""",
    makes="survivors",
    code="""
    corrected = multipletests(school_p, method="holm")[1]
    survivors = list(school_p.index[corrected < 0.05])
    """,
    expect=Values(any_order=True),
    hints=[
        "`multipletests` returns several things. The corrected p-values are at position 1.",
        "They are in the order of `school_p`, so a mask of them can pick from `school_p.index`.",
    ],
    why="The smallest p-value must now be below 0.05 / 79, the next below 0.05 / 78, and so on.",
)
class_survivors.alternative(
    'survivors = school_p[multipletests(school_p, method="holm")[0]].sort_values().index'
)
class_survivors.mistake(
    "uncorrected",
    "survivors = list(school_p.index[school_p < 0.05])",
    "These are the schools that were significant before any correction.",
)
class_survivors.mistake(
    "p_values_given",
    'survivors = list(school_p[multipletests(school_p, method="holm")[0]])',
    "These are the survivors' p-values. The schools are in the index.",
)
class_survivors.mistake(
    "positions_given",
    'survivors = np.flatnonzero(multipletests(school_p, method="holm")[0])',
    "These are the survivors' positions in the Series. Their schools' numbers are in its index.",
)

BY_ROOM = """
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import RidgeCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    names = ["school", "classroom", "class_type", "sex", "free_lunch"]
    columns = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), names), (SimpleImputer(), ["age_years"]))
    ridge = make_pipeline(columns, RidgeCV(alphas=[1, 3, 10, 30]))
    predictions = ridge.fit(tested, tested["maths_score"]).predict(new_pupils)
    """
FORMULA = """
    formula = "maths_score ~ class_type + sex + age_years + free_lunch + C(school)"
    predictions = smf.ols(formula, data=tested).fit().predict(new_pupils)
    """
class_challenge = Challenge(
    "Predict the held-back scores",
    """Set `predictions` to a maths score for each row of `new_pupils`, in order. They are scored by
    RMSE, so lower is better. To pass, reach the mark called "A fair model".""",
    makes="predictions",
    code=BY_ROOM,
    rows="kindergarten_new",
    marks={
        "The mean": 'predictions = np.full(len(new_pupils), tested["maths_score"].mean())',
        "A fair model": FORMULA,
        "A good model": BY_ROOM,
    },
    hints=[
        "The new pupils sat in the same schools and classrooms as the pupils that you have.",
        "Use the pupil's own columns, and `school` or `classroom` as a category.",
    ],
    why="""The noise that classmates share made the interval wide, but it also lets us predict a
    pupil's score from the classmates' scores. A ridge penalty suits the hundreds of dummy
    variables, each with few rows. For pupils of *new* schools these columns would be no help, and a
    fair test would hold out whole schools.""",
)
class_challenge.alternative(FORMULA)
class_challenge.mistake("below_the_mark", FORMULA.replace("C(school)", "school"))
class_challenge.mistake("wrong_length", FORMULA.replace("predict(new_pupils)", "predict(tested)"))
