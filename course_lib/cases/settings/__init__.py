"""The settings: each gives a case its story, its names, its units and its plausible ranges.

Each TOML file in this folder is one setting. docs/author/writing-a-case.md describes the fields.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Number:
    """A column of measurements."""

    name: str
    meaning: str
    range: tuple[float, float]
    decimals: int = 0
    sign: int = 0  # whether the target rises (1) or falls (-1) with it, or ignores it (0)
    skewed: bool = False
    follows: float = 0  # its correlation with the setting's first number
    has_best: bool = False  # whether a middle value could plausibly give the best result


@dataclass(frozen=True)
class Category:
    name: str
    meaning: str
    levels: list[str]


@dataclass(frozen=True)
class Group:
    """The places or people that the rows belong to."""

    name: str
    plural: str
    prefix: str


@dataclass(frozen=True)
class Amount:
    """The target of a case to predict or to explain."""

    name: str
    meaning: str
    unit: str
    mean: float
    spread: float  # the standard deviation
    decimals: int
    better: int  # whether the client wants it higher (1) or lower (-1)
    request: str
    can_multiply: bool = False  # whether a value five times the usual one is plausible
    is_yearly: bool = False  # whether it is a total for a whole year, and so has no season


@dataclass(frozen=True)
class Event:
    """The target of a case to classify. It happens when the amount turns out badly."""

    name: str
    meaning: str
    request: str


@dataclass(frozen=True)
class Count:
    """A target that counts things, and the column that says how long they were counted for."""

    name: str
    meaning: str
    unit: str
    request: str
    exposure: Number


@dataclass(frozen=True)
class Treatment:
    """Something that the client does to some rows, hoping to improve the amount."""

    name: str
    meaning: str
    phrase: str


@dataclass(frozen=True)
class Estimate:
    """A column that follows the amount, in a unit of its own."""

    name: str
    meaning: str
    ratio: float
    decimals: int


@dataclass(frozen=True)
class Marker:
    """A measurement that affects the amount, taken either before the treatment or after it."""

    number: Number
    before: str
    after: str


@dataclass(frozen=True)
class Setting:
    name: str
    title: str
    client: str
    row: str
    rows: str
    before: str  # the moment at which a prediction is needed
    after: str  # the moment at which the target is known
    rater: str
    panel: tuple[str, str]  # the start of the names of many similar columns, and their meaning
    group: Group
    amount: Amount
    event: Event
    treatment: Treatment
    estimate: Estimate
    marker: Marker
    category: Category
    numbers: list[Number]
    count: Count | None

    @property
    def id(self) -> str:
        """The name of the column that identifies a row."""
        return f"{self.row.split()[-1]}_id"


def _read(file: Path) -> Setting:
    fields = tomllib.loads(file.read_text("utf-8"))
    marker, count = fields["marker"], fields.get("count")
    fields |= {
        "group": Group(**fields["group"]),
        "amount": Amount(**fields["amount"]),
        "event": Event(**fields["event"]),
        "treatment": Treatment(**fields["treatment"]),
        "estimate": Estimate(**fields["estimate"]),
        "marker": Marker(**marker | {"number": Number(**marker["number"])}),
        "category": Category(**fields["category"]),
        "numbers": [Number(**number) for number in fields["numbers"]],
        "count": count and Count(**count | {"exposure": Number(**count["exposure"])}),
    }
    return Setting(name=file.stem, **fields)


@cache
def settings() -> dict[str, Setting]:
    """Every setting, by name."""
    return {file.stem: _read(file) for file in sorted(Path(__file__).parent.glob("*.toml"))}
