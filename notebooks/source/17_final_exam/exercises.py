"""The final exam's tasks, apart from its cases. `retired.py` has those of the earlier exam."""

from typing import Any

import numpy as np

from course_lib.common.wording import number
from course_lib.practice.authoring import ByHand
from course_lib.practice.display import Feedback, code
from course_lib.practice.exam_tasks import PartlyRight, examines, varied
from course_lib.practice.labs import Challenge, Expect, Fault, Step, Workspace
from course_lib.practice.labs.faults import wrong_kind
from course_lib.practice.labs.value_checks import as_floats, as_series

# Part B: the flights

DATED = 'dated = flights.assign(month=flights["date"].str[5:7]).dropna(subset=["air_time_min"])'
GOOD = "destination + airline + origin + distance_miles * month"
LEAKY = f"{GOOD} + departure_delay_min + arrival_delay_min"
ANGLE = "2 * np.pi * pd.to_datetime(date).dt.day_of_year / 365"
CYCLE = f"np.sin({ANGLE}) + np.cos({ANGLE})"
CLAIM_LIMIT = 0.1  # as a share of the real RMSE


def _by(features: str, target: str = "air_time_min") -> str:
    return f"""
    {DATED}
    new_dated = new_flights.assign(month=new_flights["date"].str[5:7])
    formula = "{target} ~ {features}"
    predictions = smf.ols(formula, data=dated).fit().predict(new_dated)"""


def _cross_validated(features: str) -> str:
    return f"""
    from sklearn.model_selection import GroupKFold

    {DATED}
    formula = "air_time_min ~ {features}"
    squares = []
    for kept, held_out in GroupKFold(5).split(dated, groups=dated["date"]):
        fit, rows = smf.ols(formula, data=dated.iloc[kept]).fit(), dated.iloc[held_out]
        squares.extend((rows["air_time_min"] - fit.predict(rows)) ** 2)
    expected_rmse = np.sqrt(np.mean(squares))
    """


exam_flights = Challenge(
    "Predict the new flights",
    """Set `predictions` to the minutes in the air for each row of `new_flights`, in order. They
    earn the marks if their RMSE is at most about 4% above that of a good model.""",
    makes="predictions",
    code=_by(GOOD),
    rows="flights_new",
    marks={
        "A line on the distance": _by("distance_miles"),
        "The mean for each destination": _by("destination"),
        "The destination and a yearly cycle": _by(f"destination + {CYCLE}"),
    },
    to_pass=3,
    hints=[
        "Which columns have their final values when the plane leaves the gate?",
        "Use the destination as a category, and get the season from the date.",
    ],
    why="""The two columns about the arrival are a leak: the old rows have the real arrival, and the
    new rows only an estimate. A model that uses them scores far better in cross-validation than in
    use. The destination gives the direction as well as the distance. Winds from the west are
    strongest in winter and cost a long flight more minutes, which is an interaction. Boosting, with
    the month and without the leak, does about as well.""",
)
LOGGED = _by(GOOD, target="np.log(air_time_min)")
exam_flights.alternative(f"{LOGGED}.pipe(np.exp)")
exam_flights.mistake("log_not_undone", LOGGED)
exam_flights.mistake("gaps", _by("destination + seats"))
exam_flights.mistake(
    "below_the_mark",
    """
    means = flights.groupby("destination")["air_time_min"].mean()
    predictions = new_flights["destination"].map(means)
    """,
    also=[_by("destination + airline + origin"), _by("destination + temperature_f.fillna(55)")],
)
examines(
    exam_flights,
    "build a model that predicts well on real data",
    "07: Too good to be true",
    "12: All four together",
    "13: Dates and joins",
    marks=10,
)

exam_flights_error = Step(
    "The error to expect",
    """Set `expected_rmse` to the RMSE, in minutes, that the airport should expect from your
    `predictions`. It earns the marks if those predictions do, and it is within 10% of their real
    RMSE. If you change your predictions, run this cell again.""",
    makes="expected_rmse, predictions",
    starter="expected_rmse = ...",
    code=_cross_validated(GOOD),
    expect=Expect(),
    hints=["Score your model on rows that it was not fitted to.", "Hold out whole days."],
    why="Cross-validation by days imitates what happens next: a fit, and then days never seen.",
)


@exam_flights_error.rule
def _(answer: Any, lab: Workspace) -> None:
    claim, predictions = as_floats(as_series(answer[0], "one number")), answer[1]
    if claim is None or len(claim) != 1:
        raise wrong_kind(answer[0], "one number")
    if not 0 < claim[0] < np.inf:
        raise Fault("wrong_form", f"An RMSE is a number above 0, and yours is {number(claim[0])}.")
    real = exam_flights.score_of(predictions)
    facts = f"You expected an RMSE of {number(claim[0], 3)}, and it is {number(real, 3)}."
    if abs(claim[0] - real) > CLAIM_LIMIT * real:
        raise Fault("too_hopeful" if claim[0] < real else "too_gloomy", facts)
    if not exam_flights.judge(predictions):
        raise Fault("below_the_mark", f"{facts} That is close, but the predictions do not pass.")


exam_flights_error.alternative("expected_rmse = 11")
exam_flights_error.mistake("too_hopeful", _cross_validated(LEAKY))
exam_flights_error.mistake("too_gloomy", _cross_validated("destination"))
exam_flights_error.mistake("below_the_mark", _by("destination") + "\n    expected_rmse = 11.9")
examines(
    exam_flights_error,
    "say how large a model's error will be",
    "07: Cross-validation",
    "13: Rows in groups and in time",
    marks=10,
)

# Part C: the report

KINDS = {
    "A": "An interval for a mean is used for one row",
    "B": "An estimate of a total effect adjusts for a mediator",
    "C": "A score comes from rows that fitted or chose the model",
    "D": "A large p-value is taken as proof of no difference",
    "E": "Missing values are treated as real values",
    "F": "A feature is not known when the prediction is needed",
    "G": "The best of many tests is reported as if it were the only one",
    "H": "Coefficients in different units are compared",
    "I": "Rows that depend on each other are treated as independent",
    "J": "A score is praised, but a rule that uses no feature does as well",
    "K": "A model is used far outside the range of its data",
}
# For each section of the report: the letter of its fault, or "" if it is sound, and the reason.
SECTIONS = {
    1: ("", "Few rows are dropped, and the report says whom its results describe."),
    2: ("H", "One coefficient is for a single week. Per standard deviation, weeks matter most."),
    3: ("", "One model is cross-validated, and compared with a baseline."),
    4: ("F", "The weeks, the visits and the mother's gain are unknown at the first visit."),
    5: ("J", "Few babies are light, so saying that none is would be just as accurate."),
    6: ("", "`obs=True` gives a prediction interval, which is the right one for one baby."),
    7: ("", "The claim is about a mean, and it has an interval with robust standard errors."),
    8: ("B", "Smoking can bring a birth early. Holding the weeks fixed hides that part."),
    9: ("D", "The interval is hundreds of grams wide, so a large difference is still possible."),
    10: ("", "The p-values are corrected for the number of tests, and no cause is claimed."),
}
FAULTS = {section: letter for section, (letter, _) in SECTIONS.items() if letter}
MARKS_EACH = 4


def _read_faults(answer: Any) -> dict[int, str]:
    if not isinstance(answer, dict):
        raise wrong_kind(answer, 'a dictionary, such as `{1: "A", 2: "K"}`')
    found = {}
    for section, letter in answer.items():
        place, choice = str(section).strip(), str(letter).strip().upper()
        if place not in map(str, SECTIONS):
            problem = f"The sections are numbered 1 to {len(SECTIONS)}, and you have {code(place)}."
            raise Fault("wrong_form", problem)
        if choice not in KINDS:
            problem = f"Section {place} needs one letter, from A to {max(KINDS)}."
            raise Fault("wrong_form", f"{problem} Leave out a section that has no fault.")
        found[int(place)] = choice
    return found


class Review(Step):
    """Each fault that is named earns marks, and each sound section that is accused loses them."""

    @property
    def heading(self) -> str:
        return f"Your review: {self.title.lower()}"

    def assess(self, answer: Any, lab: Workspace) -> Feedback:
        found = _read_faults(answer)
        if found == FAULTS:
            return Feedback("correct", "You named every fault, and accused no sound section.")
        named = [section for section in FAULTS if found.get(section) == FAULTS[section]]
        accused = [section for section in found if section not in FAULTS]
        lines = [f"You named {len(named)} of the {len(FAULTS)} faults.", ""]
        for section, (letter, reason) in SECTIONS.items():
            if found.get(section, "") != letter:
                truth = f"has fault {letter}" if letter else "is sound"
                lines.append(f"- Section {section} {truth}. {reason}")
        return PartlyRight(
            "incorrect",
            "\n".join(lines),
            cause="sound_work_accused" if accused else "fault_missed",
            marks=MARKS_EACH * max(len(named) - len(accused), 0),
        )


exam_review = Review(
    "Find the faults",
    "Set `faults` to a dictionary. Its keys are the numbers of the sections that have a serious "
    'fault, and its values are the letters of those faults: for example, `{1: "A", 2: "K"}`. '
    f"Each fault that you name correctly earns {MARKS_EACH} marks. Each sound section that you "
    f"include loses {MARKS_EACH}, down to 0 for this part.\n\n"
    + "\n".join(f"- **{letter}.** {kind}" for letter, kind in KINDS.items()),
    makes="faults",
    code=f"faults = {FAULTS}".replace("'", '"'),
    expect=Expect(),
    hints=[
        "Say in your own words what each cell computes, and then read the claim under it.",
        "Half of the sections are sound. The tone is the same in all of them.",
    ],
    why="\n".join(f"\n- Section {section}: {why}" for section, (_, why) in SECTIONS.items()),
)
exam_review.alternative(f"faults = { ({str(key): one.lower() for key, one in FAULTS.items()}) }")
exam_review.mistake("fault_missed", "faults = {}")
exam_review.mistake("sound_work_accused", f"faults = {dict.fromkeys(SECTIONS, 'C') | FAULTS}")
examines(
    exam_review,
    "find the faults in a confident analysis",
    "03: Which feature matters most?",
    "07: Too good to be true",
    "08: What a p-value says",
    "10: Two kinds of mistake",
    "15: A mediator: leave it out",
    marks=MARKS_EACH * len(FAULTS),
)

# Part D: short questions

WORK_OUT = "work out what a model does, by hand"


@varied(best=[7, 9, 6], start=[2, 1, 3, 0], rate=[0.2, 0.1, 0.3, 0.15, 0.25])
def exam_descent(best: int, start: int, rate: float) -> ByHand:
    def after(updates: int, step: float = rate) -> float:
        return best + (start - best) * (1 - 2 * step) ** updates

    question = ByHand(
        "Question 1: two updates",
        f"""A cost is $(w - {best})^2$, so its slope at $w$ is $2(w - {best})$. Gradient descent
        starts at $w = {start}$, with a learning rate of {rate}. Where is $w$ after two updates?""",
        answer=after(2),
        decimals=2,
        hints=["Subtract the rate times the slope.", "Find the slope again for the second update."],
        why=f"The first update takes $w$ to {after(1):g}, and the second to {{answer}}.",
    )
    question.mistake("one_update_only", after(1), "That is after one update. Make another.")
    question.mistake("stale_slope", after(1, 2 * rate), "That uses the first slope twice.")
    question.mistake("uphill", after(2, -rate), "That is uphill. An update subtracts the slope.")
    return question


examines(exam_descent, WORK_OUT, "06: Which way is down?", marks=3)


@varied(faulty=[200, 250, 160], caught=[120, 90, 140, 100], alarms=[360, 410, 210, 600, 310])
def exam_alarms(faulty: int, caught: int, alarms: int) -> ByHand:
    recall = 100 * caught / faulty
    question = ByHand(
        "Question 2: a rare defect",
        f"""Of 20,000 parts, {faulty} are faulty. A classifier flags {caught} of the faulty parts,
        and {alarms} of the good ones. What are its precision and its recall?""",
        answer=(100 * caught / (caught + alarms), recall),
        names=("precision", "recall"),
        decimals=0,
        unit="per cent",
        hints=["Both count the faulty parts that are flagged.", "They divide by different totals."],
        why=f"Divide the {caught} by the {caught + alarms} parts that are flagged, and then by the "
        f"{faulty} that are faulty: {{answer}}.",
    )
    question.mistake(
        "false_alarms_only",
        (100 * caught / alarms, recall),
        "Precision divides by all the flagged parts, both faulty and good.",
    )
    question.mistake(
        "accuracy_as_precision",
        (100 - (faulty - caught + alarms) / 200, recall),
        "Your first number is the accuracy, which is high for any rare class.",
    )
    return question


examines(exam_alarms, WORK_OUT, "10: Two kinds of mistake", marks=3)


@varied(garden=[80, 30, 60], product=[3, 5, 2, 6], area=[70, 45, 90, 55, 110])
def exam_garden(garden: int, product: int, area: int) -> ByHand:
    question = ByHand(
        "Question 3: a flat with a garden",
        f"""A model of monthly rent, in dollars, is

        `300 + 9 * area + {garden} * garden + {product} * area * garden`

        where `garden` is a dummy variable. For flats with an area of {area}, how much more does it
        predict with a garden than without one?""",
        answer=garden + product * area,
        decimals=0,
        unit="dollars",
        hints=["Work out both predictions.", "Two of the terms have `garden` in them."],
        why=f"The difference is {garden} + {product} × {area} = {{answer}}.",
    )
    question.mistake("at_zero", garden, "That is the difference at an area of zero.")
    question.mistake("product_only", product * area, "`garden` also has a coefficient of its own.")
    return question


examines(exam_garden, WORK_OUT, "12: Interactions: a slope that depends", marks=3)


@varied(intercept=[0.5, 0.8, 1.1], coefficient=[-0.3, -0.6, -0.2, -0.4], years=[4, 6, 3, 8, 5])
def exam_accidents(intercept: float, coefficient: float, years: int) -> ByHand:
    score = intercept + coefficient
    question = ByHand(
        "Question 4: accidents at a junction",
        f"""A Poisson regression models the accidents at junctions, with the years of records as the
        exposure. Its intercept is {intercept}, and the dummy variable for traffic lights has the
        coefficient {number(coefficient)}. How many accidents does it expect in {years} years at a
        junction with lights?""",
        answer=years * np.exp(score),
        decimals=2,
        hints=["The coefficients add up to the logarithm of a rate.", "The rate is for one year."],
        why=f"The rate is `np.exp({score:.1f})` a year, so in {years} years it expects {{answer}}.",
    )
    question.mistake("one_year", np.exp(score), "That is the rate for one year.")
    question.mistake("log_not_undone", years * score, "The sum is the logarithm of the rate.")
    return question


examines(exam_accidents, WORK_OUT, "16: Counts over unequal times", marks=3)
