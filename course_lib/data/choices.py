"""The arguments of `read_table` that say what cells mean."""

import re
from dataclasses import dataclass


@dataclass
class Choices:
    """The arguments, as `read_table` describes them."""

    decimal: str | None
    missing: list[str]
    text: list[str]
    numbers: list[str]
    dates: list[str]
    totals: str | None

    def missing_cells(self) -> re.Pattern[str] | None:
        """A pattern for the markers in `missing`, in any case. -999 also matches -999.0."""
        return re.compile("|".join(map(_pattern, self.missing)), re.I) if self.missing else None


def _pattern(marker: str) -> str:
    if not re.fullmatch(r"-?\d+([.,]\d+)?", marker):
        return re.escape(marker)
    if re.search("[.,]", marker):
        return re.sub("[.,]", "[.,]", marker) + "0*"
    return marker + "([.,](?!000$)0*)?"  # 99 matches 99.0, but not 99,000.
