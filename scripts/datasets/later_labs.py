"""The tables of labs 07b to 10b. Each has a second table, of rows whose targets are held back."""

import pandas as pd

from scripts.datasets import from_r, select
from scripts.datasets.features import bikes

HeldBack = tuple[pd.DataFrame, pd.Series]


def _held_back(rows: pd.DataFrame, target: str, *unknown: str) -> HeldBack:
    return rows.drop(columns=[target, *unknown]), rows[target]


def _bike_days(start: int, stop: int) -> pd.DataFrame:
    hours = bikes()
    days = hours["day"].drop_duplicates().sample(frac=1, random_state=0).iloc[start:stop]
    return hours[hours["day"].isin(days)].drop(columns=["day", "weekday", "holiday", "weather"])


def bike_hours() -> pd.DataFrame:
    return _bike_days(0, 120)


def bike_hours_new() -> HeldBack:
    return _held_back(_bike_days(120, 170), "hires", "casual", "registered")


def _spanish() -> pd.DataFrame:
    homes = from_r("Ecdat/BudgetFood").query("wfood > 0")
    homes = homes.assign(total=homes["totexp"] / 1000, food=homes["wfood"] * homes["totexp"] / 1000)
    table = select(homes, spending="total", people="size", age_years="age", food="food")
    return table.round(1).sample(2500, random_state=0)


def spanish_budgets() -> pd.DataFrame:
    return _spanish().iloc[:1000]


def spanish_budgets_new() -> HeldBack:
    return _held_back(_spanish().iloc[1000:], "food")


def _bookings() -> pd.DataFrame:
    stays = from_r("modeldata/hotel_rates")
    stays = stays.assign(
        month=pd.to_datetime(stays["arrival_date"]).dt.month_name().str[:3],
        agent=[
            "none" if name == "not_applicable" else f"agent {code}"
            for name, code in zip(stays["agent"], pd.factorize(stays["agent"])[0], strict=True)
        ],
    )
    table = select(
        stays,
        days_ahead="lead_time",
        weekend_nights="stays_in_weekend_nights",
        week_nights="stays_in_week_nights",
        adults="adults",
        children="children",
        parking_spaces="required_car_parking_spaces",
        requests="total_of_special_requests",
        month="month",
        room_type="reserved_room_type",
        meal="meal",
        country="country",
        segment="market_segment",
        channel="distribution_channel",
        customer_type="customer_type",
        agent="agent",
        price_eur="avg_price_per_room",
    )
    return table.sample(1600, random_state=0)


def hotel_bookings() -> pd.DataFrame:
    return _bookings().iloc[:100]


def hotel_bookings_new() -> HeldBack:
    return _held_back(_bookings().iloc[100:], "price_eur")


def _loans() -> pd.DataFrame:
    lent = from_r("modeldata/lending_club")
    lent = lent.assign(bad=(lent["Class"] == "bad").astype(int), term=lent["term"].str[5:])
    table = select(
        lent,
        amount_usd="funded_amnt",
        term_months="term",
        interest_pct="int_rate",
        income_usd="annual_inc",
        credit_used_pct="all_util",
        credit_checks="inq_last_12m",
        recent_loans="open_il_12m",
        bad="bad",
    )
    return table.sample(frac=1, random_state=0)


def loans() -> pd.DataFrame:
    return _loans().iloc[:6000]


def loans_new() -> HeldBack:
    return _held_back(_loans().iloc[6000:], "bad")


TABLES = [
    bike_hours,
    bike_hours_new,
    spanish_budgets,
    spanish_budgets_new,
    hotel_bookings,
    hotel_bookings_new,
    loans,
    loans_new,
]
