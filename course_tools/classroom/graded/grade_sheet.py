"""`grades.csv`: write it, and read back what the instructor has typed into it.

A spreadsheet may change ids as it saves them, so each row is recognised by its `ref`.
"""

import csv
import hashlib
import io
import json
import math
import os
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from course_lib.assignments.work import WRITTEN
from course_lib.common.files import inert, write_whole
from course_tools.classroom.graded.plan import Plan
from course_tools.classroom.graded.roster import Roster
from course_tools.classroom.graded.spreadsheets import Row, read_rows
from course_tools.classroom.graded.store import derived

NAME, WORKBOOK, EARLIER = "grades.csv", "grades.xlsx", "earlier-sheets"
MEMORY = ".grades.json"  # what the last run wrote; it also marks the folder as ours
MISSING = "missing"  # the status of a learner with no file


@dataclass
class Typed:
    """What the instructor has typed in one learner's row."""

    written: float | None = None
    adjustment: float | None = None
    comment: str = ""


class GradeSheet:
    """The sheet in `out`. Making one reads it, and raises ValueError if a typed mark is faulty."""

    def __init__(self, out: Path, plan: Plan, roster: Roster) -> None:
        self.out, self.plan, self.roster = out, plan, roster
        self.memory = self._recall()
        self.typed = {id: Typed(**self.memory["typed"].get(id, {})) for id in roster}
        self.overwritten: list[str] = []  # ids in whose rows a computed mark was changed
        self.edited = [file for file in (out / NAME, out / WORKBOOK) if self._is_edited(file)]
        for file in sorted(self.edited, key=lambda file: file.stat().st_mtime):
            self._read(file)

    def ref(self, id: str) -> str:
        return f"r{derived(self.plan, 'row', id)[:10]}"

    def had_a_file(self, id: str) -> bool:
        """Whether the last run counted a file for this learner."""
        return bool(self.memory["results"].get(id, {}).get("status", MISSING) != MISSING)

    def written_changed(self, id: str, answer: str) -> bool:
        """Whether an earlier run showed another written answer."""
        return bool(self.memory["written"].get(id, answer) != answer)

    def remember_late(self, late: list[Path], on_time: list[Path]) -> list[Path]:
        """These places of late work, and those of earlier runs that are still there.

        So a run without --late takes nobody's marks away.
        """
        not_late = {os.path.abspath(path) for path in on_time}
        earlier = [path for path in self.memory.get("late", []) if path not in not_late]
        places = [*map(os.path.abspath, late), *filter(os.path.exists, earlier)]
        self.memory["late"] = list(dict.fromkeys(places))
        return [Path(place) for place in self.memory["late"]]

    def write(self, results: dict[str, dict[str, Any]], written: dict[str, str]) -> None:
        """Write each learner's computed columns, and remember their written answers."""
        rows = [self._row(id, results[id]) for id in self.roster]
        columns = list(dict.fromkeys(name for row in rows for name in row))
        ours = [*next(iter(results.values())), "ref"]
        columns.sort(key=lambda name: name in ours)  # a late joiner may bring a roster column
        writer = csv.writer(text := io.StringIO())
        writer.writerow(map(inert, columns))
        writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)
        data = text.getvalue().encode("utf-8-sig", errors="replace")
        for file in self.edited:
            self._keep(file)
        try:
            write_whole(self.out / NAME, data)
        except PermissionError:
            raise ValueError(f"{NAME} cannot be replaced. Close it, and try again.") from None
        self.memory |= {
            "sheet": data.decode(),
            "typed": {id: vars(typed) for id, typed in self.typed.items()},
            "results": results,
            "written": self.memory["written"] | written,
        }
        write_whole(self.out / MEMORY, json.dumps(self.memory).encode())

    def _recall(self) -> dict[str, Any]:
        if not (self.out / MEMORY).exists():
            return {"assignment": self.plan.id, "typed": {}, "results": {}, "written": {}}
        memory: dict[str, Any] = json.loads((self.out / MEMORY).read_bytes())
        if memory["assignment"] != self.plan.id:
            raise ValueError(f"{self.out} has another assignment's grades. Name another folder.")
        return memory

    def _is_edited(self, file: Path) -> bool:
        if not file.exists():
            return False
        if file.name == NAME:
            return bool(file.read_bytes() != self.memory.get("sheet", "").encode())
        return _digest(file) != self.memory.get("workbook")

    def _read(self, file: Path) -> None:
        ids = {self.ref(id): id for id in self.roster}
        seen = set()
        for number, row in read_rows(file, "ref").items():
            where = f"Row {number} of {file}"
            if row["ref"] not in ids or row["ref"] in seen:
                raise ValueError(
                    f"{where} has a `ref` that is missing, repeated or not from this assignment. "
                    "Undo that change, or delete the row."
                )
            seen.add(row["ref"])
            self._take(ids[row["ref"]], self._typed_in(row, where), file)
            if file.name == NAME and self._changes_a_mark(ids[row["ref"]], row):
                self.overwritten.append(ids[row["ref"]])
        if file.name == WORKBOOK:
            self.memory["workbook"] = _digest(file)

    def _take(self, id: str, cells: dict[str, Any], file: Path) -> None:
        """Take the typed cells that have changed. We never write a workbook, so it may lag."""
        before = vars(Typed(**self.memory["typed"].get(id, {})))
        if file.name == WORKBOOK:
            seen = self.memory.setdefault("workbook_cells", {})
            before, seen[id] = before | seen.get(id, {}), cells
        for name, value in cells.items():
            if value != before[name]:
                setattr(self.typed[id], name, value)

    def _changes_a_mark(self, id: str, row: Row) -> bool:
        """Whether the row has another number where the last run wrote a computed one."""
        return any(
            _number(row.get(name, "")) not in (value, None)
            for name, value in self.memory["results"].get(id, {}).items()
            if name not in vars(Typed()) and isinstance(value, int | float)
        )

    def _typed_in(self, row: Row, where: str) -> dict[str, Any]:
        now: dict[str, Any] = {}
        if self.plan.options.written and WRITTEN in row:
            now[WRITTEN] = _typed_number(row, WRITTEN, 0, self.plan.options.written_points, where)
        if "adjustment" in row:
            most = self.plan.out_of
            now["adjustment"] = _typed_number(row, "adjustment", -most, most, where)
        if "comment" in row:
            bare = row["comment"].removeprefix("'")
            now["comment"] = bare if inert(bare) == row["comment"] else row["comment"]
        return now

    def _row(self, id: str, result: dict[str, Any]) -> dict[str, Any]:
        ours = result | {"ref": self.ref(id)}
        details = {
            f"roster_{name}" if name.lower() in ours else name: value
            for name, value in self.roster[id].items()
        }
        return {"id": id, **details, **ours}

    def _keep(self, file: Path) -> None:
        (self.out / EARLIER).mkdir(exist_ok=True)
        names = (self.out / EARLIER / f"grades-{number}{file.suffix}" for number in count(1))
        shutil.copyfile(file, next(name for name in names if not name.exists()))


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _cell(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else inert(value)


def _number(text: str) -> float | None:
    """A number with a decimal point or a decimal comma, or None.

    >>> _number("3,5"), _number("−2"), _number("03. Mai")
    (3.5, -2.0, None)
    """
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _typed_number(row: Row, column: str, least: float, most: float, where: str) -> float | None:
    if not row[column]:
        return None
    value = _number(row[column])
    if value is None or not least <= value <= most:
        raise ValueError(
            f"{where} has {row[column][:40]!r} under `{column}`, which takes a number from "
            f"{least:g} to {most:g}. Correct it, and run this again. Nothing has been changed."
        )
    return value
