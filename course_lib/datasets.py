"""The datasets that come with the course, each with a card that says what it is."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

_FOLDER = Path(__file__).parent / "data" / "bundled"


@dataclass(frozen=True, repr=False)
class Card:
    """What a dataset holds, where it comes from and on what terms."""

    name: str
    title: str
    rows: int
    row: str
    columns: dict[str, str]
    selection: str
    source: str
    citation: str
    terms: str

    def _repr_markdown_(self) -> str:
        columns = "\n".join(f"| `{name}` | {meaning} |" for name, meaning in self.columns.items())
        return (
            f"**{self.title}** (`{self.name}`): {self.rows:,} rows, each {self.row}.\n\n"
            f"| column | meaning |\n|:--|:--|\n{columns}\n\n"
            + "\n".join(f"- **{label}.** {text}" for label, text in self._credits().items())
        )

    def __repr__(self) -> str:
        return "\n".join(
            [f"{self.title} ({self.name}): {self.rows:,} rows, each {self.row}."]
            + [f"  {name}: {meaning}" for name, meaning in self.columns.items()]
            + [f"{label}: {text}" for label, text in self._credits().items()]
        )

    def _credits(self) -> dict[str, str]:
        return {
            "Selection": self.selection,
            "Source": self.source,
            "Citation": self.citation,
            "Terms": self.terms,
        }


@cache
def _cards() -> dict[str, Any]:
    files = sorted(_FOLDER.glob("*.toml"), key=lambda file: file.stem)
    texts = (file.read_text(encoding="utf-8") for file in files)
    return {name: entry for text in texts for name, entry in tomllib.loads(text).items()}


def names() -> list[str]:
    """The names of the bundled datasets.

    >>> names()[:3]
    ['heights', 'houses', 'cars']
    """
    return list(_cards())


def path(name: str) -> Path:
    """Where a dataset's CSV file is.

    >>> path("cars").name
    'cars.csv'
    """
    if name not in names():
        raise ValueError(
            f"There is no dataset called {name!r}. Choose from {', '.join(names())}, "
            "or read a file of your own with read_table."
        )
    return _FOLDER / f"{name}.csv"


def load(name: str) -> "pd.DataFrame":
    """A fresh copy of a dataset. Its card says whether it has missing values.

    >>> load("heights").columns.tolist()
    ['age_years', 'height_cm', 'weight_kg']
    """
    import pandas as pd  # Not at the top: the explorers run where there is only NumPy.

    return pd.read_csv(path(name))


def card(name: str) -> Card:
    """A dataset's card: what each column means, the source, the citation and the terms.

    >>> card("cars").columns["weight_lb"]
    'Weight, in pounds'
    """
    rows = len(load(name))
    entry = _cards()[name]
    return Card(name=name, rows=rows, **{**entry, "columns": dict(entry["columns"])})
