"""The arguments of `read_table` that say what cells mean."""

import re
from dataclasses import dataclass


@dataclass
class Choices:
    decimal: str | None
    missing: list[str]
    text: list[str]
    numbers: list[str]
    dates: list[str]
    totals: str | None

    def missing_cells(self) -> re.Pattern[str] | None:
        """What the markers in `missing` match, in any case; -999 covers -999.0 too."""
        return re.compile("|".join(map(_pattern, self.missing)), re.I) if self.missing else None


def _pattern(marker: str) -> str:
    if not re.fullmatch(r"-?\d+([.,]\d+)?", marker):
        return re.escape(marker)
    zeros = "0*" if re.search("[.,]", marker) else "([.,](?!000$)0*)?"
    return re.sub("[.,]", "[.,]", marker) + zeros
