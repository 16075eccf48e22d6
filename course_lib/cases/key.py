"""What a case is made of: a task for the learner, and a key for whoever marks it."""

import io
import json
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import pandas as pd

Kind: TypeAlias = Literal["predict", "classify", "explain"]
Answer: TypeAlias = dict[str, Any]  # the keywords of `job.submit`, as floats and lists of floats
FORMAT = 1
TABLE_FILE, NEW_FILE = "records.csv", "new.csv"


@dataclass(frozen=True)
class Task:
    """All that the learner may see before they submit."""

    kind: Kind
    title: str
    brief: str  # Markdown
    columns: dict[str, str]  # the meaning of each
    target: str
    treatment: str | None  # to explain
    table: pd.DataFrame
    new: pd.DataFrame | None  # to predict or classify

    @property
    def new_rows(self) -> int:
        return 0 if self.new is None else len(self.new)

    def files(self) -> dict[str, str]:
        """The text of the task's one or two CSV files, by name."""
        tables = {TABLE_FILE: self.table, NEW_FILE: self.new}
        return {
            name: rows.to_csv(index=False, lineterminator="\n", float_format="%.10g")
            for name, rows in tables.items()
            if rows is not None
        }

    def to_json(self) -> str:
        fields = {name: value for name, value in vars(self).items() if name not in ("table", "new")}
        return json.dumps({"format": FORMAT, **fields, "files": self.files()})

    @classmethod
    def from_json(cls, text: str | bytes) -> "Task":
        fields = _fields(text)
        tables = {name: pd.read_csv(io.StringIO(csv)) for name, csv in fields.pop("files").items()}
        return cls(**fields, table=tables[TABLE_FILE], new=tables.get(NEW_FILE))


@dataclass(frozen=True)
class Series:
    """Points in a chart. `role` is one of those in `charts.LOOKS`."""

    label: str
    role: str
    x: list[float]
    y: list[float]


@dataclass(frozen=True)
class Chart:
    title: str
    xlabel: str
    ylabel: str
    series: list[Series]
    xnames: list[str] = field(default_factory=list)  # to write at 0, 1, 2 and so on
    ynames: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Planted:
    """What one skill put into the table, and how it could have been noticed."""

    skill: str
    truth: str
    clue: str
    chart: Chart
    columns: list[str]
    rows: list[int]  # positions in the table, if only some rows were changed


@dataclass(frozen=True)
class Route:
    """One way to analyse the table, and the answer that it gives."""

    description: str
    answer: Answer
    neglects: str = ""  # the skill that a careless route lacks


@dataclass(frozen=True)
class Key:
    """All that is needed to judge an answer and to debrief it. It holds only plain data."""

    kind: Kind
    setting: str
    target: str
    unit: str
    group: str  # the names of the table's columns of groups, dates and row ids
    date: str
    id: str
    truth: list[float]  # each new row's expected value or probability; or the one true effect
    sound: Route
    careless: list[Route] = field(default_factory=list)  # one for each skill
    planted: list[Planted] = field(default_factory=list)
    solution: str = ""
    noise: float = 0  # to predict: the mean squared error that even the truth would have
    effect_limits: list[float] = field(default_factory=list)  # to explain: the lowest and highest
    width_limits: list[float] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)  # what only looked like a trap

    @property
    def skills(self) -> list[str]:
        return [one.skill for one in self.planted]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **vars(self)}, default=vars, allow_nan=False)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Key":
        fields = _fields(text)
        fields |= {
            "planted": [_planted(one) for one in fields["planted"]],
            "sound": Route(**fields["sound"]),
            "careless": [Route(**route) for route in fields["careless"]],
        }
        return cls(**fields)


def _fields(text: str | bytes) -> dict[str, Any]:
    fields = dict(json.loads(text))
    if fields.pop("format") != FORMAT:
        raise ValueError("This case was made by a newer version of the course.")
    return fields


def _planted(fields: dict[str, Any]) -> Planted:
    series = [Series(**one) for one in fields["chart"]["series"]]
    fields["chart"] = Chart(**fields["chart"] | {"series": series})
    return Planted(**fields)


@dataclass(frozen=True)
class Case:
    task: Task
    key: Key
