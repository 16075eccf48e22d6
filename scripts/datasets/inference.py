"""The tables of lessons 14 and 15, their labs, and the exam."""

import pandas as pd

from scripts.datasets import from_r, packaged, select


def _causal(name: str) -> pd.DataFrame:
    return pd.read_stata(packaged("causaldata", f"{name}/{name}.dta"), convert_categoricals=False)


def job_training() -> pd.DataFrame:
    trial, survey = _causal("nsw_mixtape"), _causal("cps_mixtape")
    trial["group"], survey["group"] = trial["treat"].map({1: "trainee", 0: "control"}), "survey"
    men = select(
        pd.concat([trial, survey], ignore_index=True),
        group="group",
        trained="treat",
        age_years="age",
        school_years="educ",
        no_diploma="nodegree",
        married="marr",
        black="black",
        hispanic="hisp",
        earnings_1974_usd="re74",
        earnings_1975_usd="re75",
        earnings_1978_usd="re78",
    )
    return men.round()


def _renamed(table: pd.DataFrame, **columns: str) -> pd.DataFrame:
    """Some columns, given as new_name="old name", with their gaps."""
    return pd.DataFrame({new: table[old] for new, old in columns.items()})


def _pupils() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The pupils of the lab, and those of its challenge."""
    star = from_r("mlmRev/star").query("gr == 'K'")
    born = star["birthq"].astype(str).str.extract(r"(\d+):(\d)").astype(float)
    areas = {"inner": "inner city", "suburb": "suburban", "rural": "rural", "urban": "urban"}
    rungs = {"NOT": "not on it", "APPR": "apprentice", "PROB": "probation", "PEND": "pending"}
    rungs |= {level: f"level {level}" for level in "123"}
    pupils = pd.DataFrame(
        {
            "school": star["sch"],
            "classroom": star["tch"],
            "class_type": star["cltype"].map({"small": "small", "reg": "regular", "reg+A": "aide"}),
            "area": star["schtype"].map(areas),
            "teacher_years": star["exp"],
            "teacher_rank": star["clad"].map(rungs),
            "sex": star["sx"].map({"F": "girl", "M": "boy"}),
            "age_years": 1985.75 - born[0] - (born[1] - 0.5) / 4,
            "free_lunch": star["ses"].map({"F": "yes", "N": "no"}),
            "maths_score": star["math"],
        }
    )
    held = pupils.dropna(subset=["age_years", "free_lunch", "maths_score"]).sample(
        700, random_state=0
    )
    return pupils.drop(held.index), held


def kindergarten() -> pd.DataFrame:
    return _pupils()[0]


def kindergarten_new() -> tuple[pd.DataFrame, pd.Series]:
    held = _pupils()[1]
    return held.drop(columns="maths_score"), held["maths_score"]


def _smokers() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The smokers of the lab, and those of its challenge."""
    people = _renamed(
        from_r("causaldata/nhefs"),
        quit="qsmk",
        age_years="age",
        sex="sex",
        education="education",
        exercise="exercise",
        cigarettes_a_day="smokeintensity",
        years_smoked="smokeyrs",
        start_weight_kg="wt71",
        end_weight_kg="wt82",
        gain_kg="wt82_71",
        cigarettes_change="smkintensity82_71",
        blood_pressure="sbp",
        died="death",
    )
    schooling = ["primary", "some high school", "high school", "some college", "college"]
    people = people.assign(
        sex=people["sex"].map({0: "male", 1: "female"}),
        education=people["education"].map(dict(enumerate(schooling, start=1))),
        exercise=people["exercise"].map({0: "much", 1: "moderate", 2: "little"}),
        **people.filter(like="_kg").astype(float).round(2),
    )
    held = people.sample(350, random_state=0)
    return people.drop(held.index), held


def smokers() -> pd.DataFrame:
    return _smokers()[0]


def smokers_new() -> tuple[pd.DataFrame, pd.Series]:
    held = _smokers()[1]
    return held.drop(columns="died"), held["died"]


def _flights() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The flights of the exam, and those of the days that it holds back."""
    every = from_r("nycflights13/flights")
    busy = every[every["dest"].isin(every["dest"].value_counts().index[:30])]
    busy = busy[busy["carrier"].isin(busy["carrier"].value_counts().index[:9])]
    weather = from_r("nycflights13/weather")[["origin", "time_hour", "temp", "wind_gust"]]
    planes = from_r("nycflights13/planes")[["tailnum", "seats"]]
    some = busy.sample(7000, random_state=0).merge(weather, how="left").merge(planes, how="left")
    days = pd.to_datetime(some[["year", "month", "day"]])
    table = _renamed(
        some.assign(date=days.dt.strftime("%Y-%m-%d")).round(0),
        date="date",
        planned_departure="sched_dep_time",
        airline="carrier",
        origin="origin",
        destination="dest",
        distance_miles="distance",
        seats="seats",
        temperature_f="temp",
        gust_mph="wind_gust",
        departure_delay_min="dep_delay",
        arrival_time="arr_time",
        arrival_delay_min="arr_delay",
        air_time_min="air_time",
    ).sort_values(["date", "planned_departure"], kind="stable")
    held = table["date"].isin(table["date"].drop_duplicates().sample(75, random_state=0))
    return table[~held], table[held].dropna(subset="air_time_min")


def flights() -> pd.DataFrame:
    return _flights()[0]


def flights_new() -> tuple[pd.DataFrame, pd.Series]:
    """The arrival is as it would be expected at the gate: as late as the departure."""
    held = _flights()[1]
    hours, minutes = divmod(held["arrival_time"], 100)
    planned = 60 * hours + minutes - held["arrival_delay_min"]
    hours, minutes = divmod((planned + held["departure_delay_min"]) % (24 * 60), 60)
    at_gate = held.assign(
        arrival_time=100 * hours + minutes, arrival_delay_min=held["departure_delay_min"]
    )
    return at_gate.drop(columns="air_time_min"), held["air_time_min"]


def births() -> pd.DataFrame:
    babies = from_r("openintro/births14")
    return _renamed(
        babies.assign(
            habit=babies["habit"].map({"smoker": 1, "nonsmoker": 0}),
            marital=babies["marital"].map({"married": 1, "not married": 0}),
            weight=(babies["weight"] * 453.592).round(),
        ),
        mother_age="mage",
        married="marital",
        smoker="habit",
        visits="visits",
        mother_gain_lb="gained",
        weeks="weeks",
        sex="sex",
        weight_g="weight",
    )


TABLES = [
    job_training,
    kindergarten,
    kindergarten_new,
    smokers,
    smokers_new,
    flights,
    flights_new,
    births,
]
