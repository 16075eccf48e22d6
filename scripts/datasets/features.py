"""The tables of lessons 12, 13 and 16, and of their labs."""

import pandas as pd

from scripts.datasets import from_r, packaged, select
from scripts.datasets.lessons import houses


def bikes() -> pd.DataFrame:
    hours = pd.read_csv(packaged("ISLP", "data/Bikeshare.csv"))
    date = pd.to_datetime(hours["day"] - 1, unit="D", origin="2011-01-01").dt
    return pd.DataFrame(
        {
            "day": hours["day"],
            "month": date.month,
            "weekday": date.day_name().str[:3],
            "hour": hours["hr"],
            "working_day": hours["workingday"],
            "holiday": hours["holiday"],
            "weather": hours["weathersit"],
            "temperature_c": (47 * hours["temp"] - 8).round(2),
            "humidity_pct": (100 * hours["hum"]).round(),
            "wind_kmh": (67 * hours["windspeed"]).round(),
            "casual": hours["casual"],
            "registered": hours["registered"],
            "hires": hours["bikers"],
        }
    )


def _stones() -> pd.DataFrame:
    stones = select(
        from_r("ggplot2/diamonds"),
        price_usd="price",
        carat="carat",
        cut="cut",
        colour="color",
        clarity="clarity",
    )
    return stones.sample(6000, random_state=0)


def diamonds() -> pd.DataFrame:
    return _stones()[:5000]


def diamonds_new() -> tuple[pd.DataFrame, pd.Series]:
    return _held_back(_stones()[5000:], "price_usd")


def house_records() -> pd.DataFrame:
    sales = from_r("modeldata/ames")
    kept = ["price_usd", "living_area_sqft", "basement_area_sqft", "year_built", "bedrooms"]
    kept += ["garage_cars", "garage_area_sqft", "neighbourhood", "year_sold"]
    positions = {"Inside": "inside", "Corner": "corner", "CulDSac": "cul-de-sac"}
    positions |= {"FR2": "several streets", "FR3": "several streets"}
    garages = {"Attchd": "attached", "Detchd": "detached", "BuiltIn": "built in"}
    garages |= {"Basment": "basement", "CarPort": "carport", "More_Than_Two_Types": "several"}
    fences = sales["Fence"].str.replace("_", " ").str.lower()
    return houses()[kept].assign(
        lot_position=sales["Lot_Config"].map(positions),
        frontage_ft=sales["Lot_Frontage"].where(sales["Lot_Frontage"] > 0),
        garage_type=sales["Garage_Type"].map(garages),
        fence=fences.where(fences != "no fence"),
    )


def _reports() -> pd.DataFrame:
    hours = from_r("nycflights13/weather").query("hour % 3 == 0")
    table = pd.DataFrame(
        {
            "day": pd.to_datetime(hours[["year", "month", "day"]]).dt.day_of_year,
            "hour": hours["hour"],
            "airport": hours["origin"],
            "temperature_f": hours["temp"],
            "humidity_pct": hours["humid"],
            "wind_direction": hours["wind_dir"],
            "wind_mph": hours["wind_speed"].round(1),
            "gust_mph": hours["wind_gust"].round(1),
            "rain_in": hours["precip"],
            "pressure_mb": hours["pressure"],
            "visibility_miles": hours["visib"],
        }
    )
    return table.sort_values(["day", "hour", "airport"])


def airport_weather() -> pd.DataFrame:
    return _reports().query("day % 5 != 0")


def airport_weather_new() -> tuple[pd.DataFrame, pd.Series]:
    return _held_back(_reports().query("day % 5 == 0"), "visibility_miles")


def _patients() -> pd.DataFrame:
    years = pd.read_csv(packaged("statsmodels", "datasets/randhie/src/randhie.csv"))
    people = years.query("year == 1 and time == 1")
    # The source's flag `idp` is also set for those who paid 100%, so the share paid decides first.
    unshared = people["idp"].map({0: "free", 1: "deductible"})
    plans = unshared.where(people["coins"] == 0, people["coins"].map("pays {:.0f}%".format))
    health = people["hlthg"] + 2 * people["hlthf"] + 3 * people["hlthp"]
    return pd.DataFrame(
        {
            "visits": people["mdvis"],
            "plan": plans,
            "age_years": people["xage"].astype(int),
            "sex": people["female"].map({0: "male", 1: "female"}),
            "health": health.map({0: "excellent", 1: "good", 2: "fair", 3: "poor"}),
            "disease_score": people["disea"].round(1),
            "family_size": people["num"],
            "income_usd": people["income"].round(),
            "site": people["site"],
        }
    )


def doctor_visits() -> pd.DataFrame:
    people = _patients()
    return people.drop(people.index[::5])


def doctor_visits_new() -> tuple[pd.DataFrame, pd.Series]:
    return _held_back(_patients()[::5], "visits")


def _held_back(table: pd.DataFrame, target: str) -> tuple[pd.DataFrame, pd.Series]:
    return table.drop(columns=target), table[target]


TABLES = [bikes, house_records, diamonds, airport_weather, doctor_visits]
TABLES += [diamonds_new, airport_weather_new, doctor_visits_new]
