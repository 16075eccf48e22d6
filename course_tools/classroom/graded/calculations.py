"""An assignment's numeric questions: stated calculations on a small table of the learner's own.

The lessons' questions would not do. Each has a few sets of numbers, whose answers can be listed.
"""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from course_lib.practice.answer_keys import NumberKey

FILE, ROWS = "flats.csv", 40
COLUMNS = {
    "area": "Floor area, in square metres",
    "age": "Age of the building, in years",
    "balcony": "1 if the flat has a balcony, and 0 if not",
    "rent": "Monthly rent, in dollars",
    "enquiries": "How many people asked about the flat",
    "let_quickly": "1 if the flat was let within a week, and 0 if not",
}
IMPORTS = {  # by the text that shows a need for each
    "np.": "import numpy as np",
    "smf.": "import statsmodels.formula.api as smf",
    "LinearRegression": "from sklearn.linear_model import LinearRegression",
    "Ridge": "from sklearn.linear_model import Ridge",
    "cross_val_score": "from sklearn.model_selection import cross_val_score",
    "StandardScaler": "from sklearn.preprocessing import StandardScaler",
}


@dataclass(frozen=True)
class Calculation:
    lesson: str
    decimals: int
    text: str
    code: str

    @property
    def prompt(self) -> str:
        return f"{self.text} Answer {NumberKey(answer=0, decimals=self.decimals).rounding}."

    @property
    def worked_code(self) -> str:
        imports = [line for sign, line in IMPORTS.items() if sign in self.code]
        return "\n".join([*imports, "", self.code]).strip()

    def answer(self, flats: pd.DataFrame) -> float:
        names: dict[str, Any] = {"flats": flats}
        exec(self.worked_code, names)  # the course's own code, and never a learner's
        return float(names["answer"])


@cache
def calculations() -> dict[str, Calculation]:
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {id: Calculation(**fields) for id, fields in written.items()}


def draw_flats(seed: str) -> pd.DataFrame:
    """An invented table. The true weights change with the seed, as well as the rows."""
    rng = np.random.default_rng(int.from_bytes(hashlib.sha256(seed.encode()).digest()))
    area = rng.uniform(30, 120, ROWS).round(1)
    age = rng.integers(0, 60, ROWS) + (area / 5).astype(int)
    appeal = area + rng.normal(0, 40, ROWS)
    balcony = (appeal > np.median(appeal)).astype(int)
    weights = rng.uniform([6, -4, 30], [16, -1, 150])
    rent = rng.uniform(600, 900) + np.column_stack([area, age, balcony]) @ weights
    rent += rng.uniform(60, 200) * rng.uniform(-1.7, 1.7, ROWS)
    enquiries = rng.poisson(rng.uniform(6, 14) * rng.uniform(1.1, 1.9) ** balcony)
    let_quickly = (rent + rng.normal(0, 400, ROWS) < rent.mean()).astype(int)
    values = [area, age, balcony, rent.round().astype(int), enquiries, let_quickly]
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))
