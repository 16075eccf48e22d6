"""Complications in how the table was recorded."""

import numpy as np

from course_lib.cases.analysis import Analysis
from course_lib.cases.complications.base import Complication, points, straight
from course_lib.cases.key import Chart, Planted
from course_lib.cases.world import rounded, standardised
from course_lib.common.wording import number

CODES = (0, -1, -99, -999, 999, 9999, -9999, 99999, 999999)


class Outliers(Complication):
    skill = "outliers"
    sound = "sets the mistyped rows aside"
    careless = "fits the mistyped rows with the rest"
    remark = "Some of the figures were typed in from paper forms."
    needs_remark = True
    all_clear = "No value was mistyped."

    def spoil(self) -> None:
        world = self.world
        y = world.table[world.target]
        would_show = y.to_numpy() > 0.6 * y.mean()  # a slip in a very small value could look real
        self.wrong = would_show & (world.rng.random(world.rows) < world.rng.uniform(0.015, 0.03))
        world.table[world.target] = rounded(
            y.mask(self.wrong, 10 * y), self.setting.amount.decimals
        )

    def repair(self, analysis: Analysis) -> None:
        analysis.table = analysis.table[~self.wrong].copy()

    def column_code(self) -> str:
        return """
            # A few targets are about ten times the usual size, with nothing in between. They are
            # typing errors, so we neither learn from them nor score ourselves on them.
            print(table[job.target].quantile([0, 0.5, 0.9, 0.95, 0.99, 1]))
            table = table[table[job.target] < 3 * table[job.target].median()].copy()
        """

    def reveal(self) -> Planted:
        world, wrong = self.world, self.wrong
        x, y = self.past(world.truth), world.table[world.target]
        series = [
            points("rows", "rows", x[~wrong], y[~wrong]),
            points("mistyped", "marked", x[wrong], y[wrong]),
        ]
        label = f"true expected {world.target}"
        return self.planted(
            f"In {wrong.sum()} rows, `{world.target}` was typed ten times too large.",
            f"A histogram of `{world.target}` shows a few values far from all the others, and the "
            "client said that some figures were typed in.",
            Chart("A few values are mistyped", label, f"{world.target} in the file", series),
            [world.target],
            wrong,
        )


class Leak(Complication):
    skill = "leak"
    kinds = ("predict", "classify")
    sound = "leaves out the column that is corrected later"
    careless = "uses the column that is corrected later"

    def prepare(self) -> None:
        self.world.has_estimate = True
        self.name = self.setting.estimate.name

    def record(self) -> None:
        world, setting = self.world, self.setting
        outcome = world.signal + world.noise + 0.3 * world.normal()
        if world.kind == "classify":
            badness = standardised(world.columns[world.target]) + 0.4 * world.normal()
            outcome = -setting.amount.better * world.spread * standardised(badness)
        self.first_entries = world.columns[self.name]
        is_past = np.arange(len(outcome)) < world.rows
        later = world.pick(
            [
                f"It is brought up to date {setting.after}",
                f"The real figure replaces it {setting.after}",
                f"Corrections made {setting.after} are kept in the same field",
            ]
        )
        world.put_estimate(np.where(is_past, world.as_estimate(outcome), self.first_entries), later)

    def repair(self, analysis: Analysis) -> None:
        analysis.features.remove(self.name)

    def neglect(self, analysis: Analysis) -> None:
        if self.world.multiplies:  # on the same scale as the target, where it fits best
            analysis.put(self.name, lambda rows: np.log(rows[self.name]))

    def column_code(self) -> str:
        return f"""
            # One column follows the target suspiciously well. Its description says why: in old
            # rows it was corrected after the outcome was known. New rows have only an estimate.
            print(table.corr(numeric_only=True)[job.target].sort_values())
            features.remove("{self.name}")
        """

    def reveal(self) -> Planted:
        world = self.world
        y = world.table[world.target].to_numpy()
        if world.kind == "classify":
            y = self.jittered(y)
        series = [
            points("as first entered", "rows", self.past(self.first_entries), y),
            points("in the file", "marked", world.table[self.name], y),
        ]
        names = ["0", "1"] if world.kind == "classify" else []
        return self.planted(
            f"In the old rows, `{self.name}` was corrected once the outcome was known, so it gives "
            "the answer away. In the new rows it is still a rough estimate.",
            f"The description of `{self.name}` says that it is changed later. An estimate made in "
            "advance would not follow the target so closely.",
            Chart("The column was changed later", self.name, world.target, series, ynames=names),
            [self.name],
        )


class MissingCode(Complication):
    skill = "missing_code"
    sound = "treats the code as a missing value"
    careless = "takes the code for a measurement"
    remark = "Some records came through an older system, in which every field had to be filled."
    all_clear = "No number was a code for a missing value."

    def shape(self) -> None:
        self.number = self.some_number()
        self.name = self.number.name
        self.world.set_slope(self.number, 2.0)

    def spoil(self) -> None:
        world, (low, high) = self.world, self.number.range
        far = [code for code in CODES if abs(code - (low + high) / 2) > 2.5 * (high - low)]
        self.code, share = world.pick(far[:3]), world.rng.uniform(0.04, 0.08)
        for rows in (world.table, world.new):
            rows[self.name] = rows[self.name].mask(world.rng.random(len(rows)) < share, self.code)

    def repair(self, analysis: Analysis) -> None:
        analysis.put(self.name, lambda rows: rows[self.name].mask(rows[self.name] == self.code))

    def column_code(self) -> str:
        return """
            # Look for values far outside a column's usual range. One value that is repeated there
            # is a code for "not known", so we make it blank in both files.
            for column in numbers:
                low, middle, high = table[column].quantile([0.25, 0.5, 0.75])
                far = table.loc[(table[column] - middle).abs() > 5 * (high - low), column]
                if far.nunique() == 1 and len(far) > 5:
                    print(column, "is", far.iloc[0], "in", len(far), "rows")
                    for rows in (table, new):
                        rows[column] = rows[column].mask(rows[column] == far.iloc[0])
        """

    def reveal(self) -> Planted:
        x = self.world.table[self.name].to_numpy()
        coded = x == self.code
        heights, _, label = self.isolated(self.world.effects[self.name])
        series = [
            points("measured", "rows", x[~coded], heights[~coded]),
            points("not known", "marked", x[coded], heights[coded]),
            straight("a line", "careless", x, heights),
        ]
        return self.planted(
            f"In {coded.sum()} rows, `{self.name}` was not known and was written as {self.code}. "
            "Those rows flatten the slope of an important column. The new rows have the code too.",
            f"`describe()` shows {self.code} in `{self.name}`, whose real values run from "
            f"{number(x[~coded].min())} to {number(x[~coded].max())}.",
            Chart("A code, not a measurement", self.name, label, series),
            [self.name],
            coded,
        )


class Gaps(Complication):
    skill = "gaps"
    sound = "adds a missing indicator"
    careless = "imputes the mean, and adds no missing indicator"

    def shape(self) -> None:
        chosen = self.some_number()
        self.name = chosen.name
        self.world.set_slope(chosen, 2.3)

    def record(self) -> None:
        world = self.world
        self.values = world.columns[self.name]
        blurred = standardised(self.values) + 0.2 * world.normal()
        self.blank = blurred > np.quantile(blurred, world.rng.uniform(0.75, 0.85))
        world.columns[self.name] = np.where(self.blank, np.nan, self.values)

    def repair(self, analysis: Analysis) -> None:
        analysis.put("is_blank", lambda rows: rows[self.name].isna())

    def column_code(self) -> str:
        return """
            # Compare the rows that have a blank with those that do not. Where they differ, the
            # blank itself tells us something, so we add a missing indicator.
            for column in numbers:
                if table[column].isna().any():
                    print(table.groupby(table[column].isna())[job.target].mean())
                    features.append(f"{column}_missing")
                    for rows in (table, new):
                        rows[f"{column}_missing"] = rows[column].isna()
        """

    def reveal(self) -> Planted:
        x, blank = self.past(self.values), self.past(self.blank)
        heights, _, label = self.isolated(self.world.effects[self.name])
        series = [
            points("recorded", "rows", x[~blank], heights[~blank]),
            points("left blank", "marked", x[blank], heights[blank]),
        ]
        return self.planted(
            f"`{self.name}` was left blank when it was high, in {blank.mean():.0%} of the rows. "
            "So it is missing not at random, and the mean of the recorded values is a poor guess.",
            f"The mean of `{self.world.target}` is very different in the rows where `{self.name}` "
            "is blank.",
            Chart("The high values are missing", f"true {self.name}", label, series),
            [self.name],
            blank,
        )
