"""The tables of lessons 12, 13 and 16, and of their labs."""

import pandas as pd

from scripts.datasets import packaged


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


TABLES = [bikes]
