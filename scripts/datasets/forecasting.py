"""The time series of lesson 18 and its lab."""

import pandas as pd

from scripts.datasets import from_r, packaged

INDUSTRIES = {
    "CEU2000000001": "construction",
    "CEU6562200001": "hospitals",
    "CEU7072100001": "hotels",
    "CEU7071200001": "museums",
    "CEU7072200001": "restaurants",
    "CEU3231300001": "textile mills",
}
FIRST_HELD_BACK = "1986-01-01"


def jobs() -> pd.DataFrame:
    published = from_r("fpp3/us_employment")
    table = pd.DataFrame(
        {
            "date": pd.to_datetime(published["Month"], format="%Y %b"),
            "industry": published["Series_ID"].map(INDUSTRIES),
            "jobs_thousands": published["Employed"],
        }
    ).dropna()
    return table[table["date"].dt.year.between(1990, 2018)].sort_values(["date", "industry"])


def _sea() -> pd.DataFrame:
    years = pd.read_csv(packaged("statsmodels", "datasets/elnino/elnino.csv"), index_col="YEAR")
    dates = pd.date_range(f"{years.index[0]}-01-01", periods=years.size, freq="MS")
    return pd.DataFrame(
        {"date": dates, "month": dates.month, "temperature_c": years.to_numpy().ravel()}
    )


def sea_temperature() -> pd.DataFrame:
    months = _sea()
    return months[months["date"] < FIRST_HELD_BACK]


def sea_temperature_new() -> tuple[pd.DataFrame, pd.Series]:
    months = _sea()
    temperature = months.pop("temperature_c")
    for lag in (3, 4, 12):
        months[f"lag_{lag}"] = temperature.shift(lag)
    # Every fifth month: no lag is a multiple of 5, so no row shows another row's target.
    chosen = months[months["date"] >= FIRST_HELD_BACK].iloc[::5]
    return chosen, temperature[chosen.index]


TABLES = [jobs, sea_temperature, sea_temperature_new]
