"""The tables of lessons 14 and 15, their labs, and the exam."""

import pandas as pd

from scripts.datasets import packaged, select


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


TABLES = [job_training]
