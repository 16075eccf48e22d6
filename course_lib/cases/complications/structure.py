"""Complications in how the rows are related: groups, time, and too few of them."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.cases.analysis import Analysis
from course_lib.cases.complications.base import Complication, curve, points
from course_lib.cases.key import Chart, Planted
from course_lib.cases.settings import Setting
from course_lib.cases.world import DATE, standardised
from course_lib.common.wording import rough

YEAR = 365.25
GROUPS_DIFFER = "No two {groups} are quite alike."


def _days(rows: pd.DataFrame) -> Any:
    return rows[DATE].to_numpy().astype("datetime64[D]").astype(float)


def by_group(complication: Complication, heights: Any, label: str, marked: Any = None) -> Chart:
    """The rows of each group side by side, with the groups in the order of their means."""
    group = complication.setting.group
    means = pd.Series(heights).groupby(complication.past(complication.world.group_of))
    middles = means.transform("mean")
    places = middles.rank(method="dense").to_numpy()
    series = [points("rows", "rows", places, heights)]
    if marked is not None:
        series = [
            points("without", "rows", places[~marked], heights[~marked]),
            points("with", "marked", places[marked], heights[marked]),
        ]
    series.append(curve(f"{group.name}'s mean", "levels", places, middles))
    return Chart(f"The {group.plural} differ", f"{group.plural}, in order", label, series)


class KnownGroups(Complication):
    skill = "known_groups"
    sound = "gives each group its own column"
    careless = "leaves out the column of groups"
    clashes = ("groups",)
    remark = GROUPS_DIFFER
    all_clear = "The {groups} had no effect of their own."

    def prepare(self) -> None:
        self.world.new_groups = False
        self.world.groups = self.world.between(12, 28)
        self.name = self.setting.group.name

    def shape(self) -> None:
        self.world.effects[self.name] = 1.35 * self.world.for_each_group()

    def repair(self, analysis: Analysis) -> None:
        analysis.features.append(self.name)

    def column_code(self) -> str:
        return f"""
            # The groups differ, and the new rows come from the same ones. So the group is a
            # category like any other.
            print(table.groupby("{self.name}")[job.target].mean().describe())
            print("All seen before:", new["{self.name}"].isin(table["{self.name}"]).all())
            features.append("{self.name}")
        """

    def reveal(self) -> Planted:
        heights, _, label = self.isolated(self.world.effects[self.name])
        return self.planted(
            f"Each {self.name} adds an amount of its own, which no other column explains.",
            f"The residuals differ from one {self.name} to the next, and the client said that the "
            f"new rows come from the same {self.setting.group.plural}.",
            by_group(self, heights, label),
            [self.name],
        )


class NewGroups(Complication):
    skill = "groups"
    sound = "leaves out the column of groups, and tests on whole groups"
    careless = "gives each group its own column, and tests on shuffled rows"
    clashes = ("drift",)
    remark = GROUPS_DIFFER
    imports = ("from sklearn.model_selection import GroupKFold",)

    def prepare(self) -> None:
        self.world.new_groups = True
        self.world.groups = self.world.between(50, 75)
        self.name = self.setting.group.name

    def shape(self) -> None:
        """Nobody can know a new group's own level, so it counts as noise."""
        size = 1.3
        self.world.noise += size * self.world.for_each_group()
        self.world.noise_variance += size**2

    def repair(self, analysis: Analysis) -> None:
        analysis.folds_by_group = True

    def neglect(self, analysis: Analysis) -> None:
        analysis.features.append(self.name)

    def model_code(self) -> str:
        return f"""
            # The new rows come from groups that we have never seen. So the group cannot be a
            # feature, and an honest test holds out whole groups.
            print("Share seen before:", new["{self.name}"].isin(table["{self.name}"]).mean())
            folds = list(GroupKFold(5).split(X, y, groups=table["{self.name}"]))
        """

    def reveal(self) -> Planted:
        heights, _, label = self.isolated(np.zeros(len(self.world.noise)))
        plural = self.setting.group.plural
        return self.planted(
            f"Each {self.name} adds an amount of its own. A model can learn that for the old "
            f"{plural}, but not for new ones. So if `{self.name}` is a feature, a test on shuffled "
            "rows promises too small an error.",
            f"The client said that the new rows come from other {plural}. No value of "
            f"`{self.name}` is in both files.",
            by_group(self, heights, label),
            [self.name],
        )


class InTime(Complication):
    """An effect of the date."""

    def chart(self, title: str) -> Chart:
        world = self.world
        effect = world.effects[self.skill] - world.effects[self.skill].mean()
        years = world.days / YEAR
        heights, truth, label = self.isolated(effect)
        ahead = slice(world.rows, None)
        series = [
            points("rows", "rows", self.past(years), heights),
            curve("its effect", "truth", self.past(years), truth),
            curve("the new rows", "sound", years[ahead], world.expected(effect)[ahead]),
        ]
        return Chart(title, "years since the first row", label, series)


class Season(InTime):
    skill = "season"
    sound = "adds the time of year as a cyclic feature"
    careless = "ignores the time of year"
    remark = "My colleagues disagree about whether some months are better than others."
    all_clear = "The time of year had no effect."
    imports = ("import numpy as np",)

    @staticmethod
    def suits(setting: Setting) -> bool:
        return not setting.amount.is_yearly

    def shape(self) -> None:
        world = self.world
        extreme = world.days[-1] + world.between(-70, 15)  # so that the new rows are not average
        wave = np.cos(2 * np.pi * (world.days - extreme) / YEAR)
        world.effects[self.skill] = world.pick([-1.8, 1.8]) * wave

    def repair(self, analysis: Analysis) -> None:
        analysis.put("sine", lambda rows: np.sin(2 * np.pi * _days(rows) / YEAR))
        analysis.put("cosine", lambda rows: np.cos(2 * np.pi * _days(rows) / YEAR))

    def column_code(self) -> str:
        return f"""
            # The monthly means rise and fall once a year. A sine and a cosine can follow that.
            print(table.groupby(pd.to_datetime(table["{DATE}"]).dt.month)[job.target].mean())
            for rows in (table, new):
                angle = 2 * np.pi * pd.to_datetime(rows["{DATE}"]).dt.day_of_year / 365.25
                rows["sine"], rows["cosine"] = np.sin(angle), np.cos(angle)
            features += ["sine", "cosine"]
        """

    def reveal(self) -> Planted:
        return self.planted(
            f"`{self.world.target}` rises and falls once a year, and the new rows all come from "
            "one part of the year.",
            f"Plot the residuals against `{DATE}`: the same wave comes back each year.",
            self.chart("A wave in each year"),
            [DATE],
        )


class Drift(InTime):
    skill = "drift"
    sound = "adds the date as a trend"
    careless = "ignores the trend"
    remark = "A lot has changed here over those years."
    all_clear = "There was no trend over the years."
    imports = ("from sklearn.model_selection import TimeSeriesSplit",)

    def shape(self) -> None:
        world = self.world
        self.slope = world.pick([-1, 1]) * world.rng.uniform(3.4, 4.2) / world.days[-1]
        world.effects[self.skill] = self.slope * world.days

    def repair(self, analysis: Analysis) -> None:
        analysis.put("day", _days)

    def column_code(self) -> str:
        return f"""
            # The yearly means move steadily one way, so we give the model the date as a number.
            dates = pd.to_datetime(table["{DATE}"])
            print(table.groupby(dates.dt.year)[job.target].mean())
            for rows in (table, new):
                rows["day"] = (pd.to_datetime(rows["{DATE}"]) - dates.min()).dt.days
            features.append("day")
        """

    def model_code(self) -> str:
        return """
            # The new rows come later than the old ones, so each test should too.
            folds = TimeSeriesSplit(5, test_size=len(X) // 12)
        """

    def reveal(self) -> Planted:
        world = self.world
        change = abs(world.in_units(self.slope * YEAR) - world.in_units(0))
        return self.planted(
            f"`{world.target}` {'rises' if self.slope > 0 else 'falls'} steadily, by about "
            f"{rough(change)} {world.unit} a year, and the new rows come after all the old ones.",
            f"Plot the residuals against `{DATE}`: they slope. A test on the latest rows also "
            "gives a larger error than a test on shuffled ones.",
            self.chart("A steady drift"),
            [DATE],
        )


class Wide(Complication):
    skill = "wide"
    sound = "shrinks the coefficients with a penalty"
    careless = "fits every column with no penalty"
    alone = True
    imports = (
        "import numpy as np",
        "from sklearn.linear_model import RidgeCV",
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import StandardScaler",
    )

    def prepare(self) -> None:
        world = self.world
        world.rows, world.groups = world.between(115, 135), world.between(5, 9)
        world.panel_columns = int(0.62 * world.rows)
        world.strength, world.has_blanks = 0.2, False

    def shape(self) -> None:
        world = self.world
        world.direct_effect = 0
        world.effects["panel"] = 2 * standardised(world.hidden @ world.rng.standard_normal(3))

    def repair(self, analysis: Analysis) -> None:
        analysis.method = "ridge"

    def model_code(self) -> str:
        return """
            # There are fewer than two rows for each column, so a plain line fits the noise.
            print("Rows and columns:", X.shape, "No penalty:", error(model, X))
            model = make_pipeline(StandardScaler(), RidgeCV(alphas=np.logspace(-1, 4, 20)))
            print("Ridge:", error(model, X))
        """

    def reveal(self) -> Planted:
        world = self.world
        free, shrunk = Analysis(world), Analysis(world)
        self.repair(shrunk)
        truth = world.truth[world.rows :]
        series = [
            points("no penalty", "marked", truth, free.answer()["predictions"]),
            points("ridge", "rows", truth, shrunk.answer()["predictions"]),
            curve("perfect", "truth", truth, truth),
        ]
        return self.planted(
            f"The {len(world.panel)} `{self.setting.panel[0]}` columns are noisy readings of only "
            f"three hidden quantities. With {world.rows} rows, a free coefficient for each of them "
            "mostly fits the noise.",
            "There are fewer than two rows for each column, and a plain line does far better on "
            "its training rows than on held-out ones.",
            Chart(
                "A penalty steadies the fit", f"true expected {world.target}", "predicted", series
            ),
            world.panel,
        )
