"""Complications in estimating an effect: what to adjust for, and how sure to be."""

from typing import Any

import numpy as np

from course_lib.cases.analysis import Analysis
from course_lib.cases.complications.base import Complication, points, straight
from course_lib.cases.complications.structure import GROUPS_DIFFER, by_group
from course_lib.cases.key import Chart, Planted
from course_lib.cases.world import RATING, measured, standardised


class Effect(Complication):
    """What the complications of a case to explain share."""

    kinds = ("explain",)

    @property
    def treated(self) -> Any:
        return self.world.columns[self.setting.treatment.name] == 1

    def two_arms(self, title: str, name: str, values: Any) -> Chart:
        """A column's values, for the rows without the treatment and for those with it."""
        treated = self.treated
        places = self.jittered(treated.astype(int))
        series = [
            points("without", "rows", places[~treated], values[~treated]),
            points("with", "marked", places[treated], values[treated]),
            points("mean", "levels", [0, 1], [values[~treated].mean(), values[treated].mean()]),
        ]
        return Chart(title, self.setting.treatment.name, name, series, ["0", "1"])

    def two_clouds(self, title: str, name: str) -> Chart:
        """The target against a column, with and without the treatment."""
        world, treated = self.world, self.treated
        x, y = world.columns[name], world.columns[world.target]
        series = [
            points("without", "rows", x[~treated], y[~treated]),
            points("with", "marked", x[treated], y[treated]),
            straight("", "truth", x[~treated], y[~treated]),
            straight("", "truth", x[treated], y[treated]),
        ]
        return Chart(title, name, world.target, series)


class Interval(Effect):
    skill = "interval"
    sound = "gives the usual 95% interval"
    careless = "goes only one standard error to each side"
    alone = True

    def prepare(self) -> None:
        world = self.world
        world.by_lottery, world.treated_by_group = True, False

    def neglect(self, analysis: Analysis) -> None:
        analysis.confidence = 0.68

    def reveal(self) -> Planted:
        world = self.world
        return self.planted(
            "There was no trap. A lottery chose the rows, and each row has its own noise.",
            "The client described a lottery, so the two sets of rows differ only by chance and by "
            f"{self.setting.treatment.phrase}.",
            self.two_arms("A fair comparison", world.target, world.columns[world.target]),
            [],
        )


class Confounder(Effect):
    skill = "confounder"
    sound = "adjusts for what was known before the treatment"
    careless = "compares treated and untreated rows with no adjustment"

    def prepare(self) -> None:
        self.world.by_lottery = self.world.treated_by_group = False

    def shape(self) -> None:
        world = self.world
        chosen = self.some_number() if world.marker_after else self.setting.marker.number
        self.name, self.direction = chosen.name, world.pick([-1, 1])
        world.set_slope(chosen, 1.1)
        world.assign_treatment(self.direction * standardised(world.columns[self.name]))
        world.confounded = True

    def neglect(self, analysis: Analysis) -> None:
        analysis.features = [analysis.treatment]

    def column_code(self) -> str:
        return """
            # The treatment was not randomised, and this balance table shows that the treated rows
            # differed from the start. So we must adjust for what was known before the treatment.
            print(table.groupby(job.treatment)[features].mean(numeric_only=True).T)
        """

    def reveal(self) -> Planted:
        return self.planted(
            f"Rows with a {'high' if self.direction > 0 else 'low'} `{self.name}` were treated "
            f"more often, and `{self.name}` has its own effect on `{self.world.target}`.",
            f"The treatment was not randomised. `{self.name}` was known before it, and its mean "
            "differs between the treated and the untreated rows.",
            self.two_clouds("The rows differed from the start", self.name),
            [self.name],
        )


class Mediator(Effect):
    skill = "mediator"
    sound = "leaves out the mediator"
    careless = "adjusts for the mediator"

    def prepare(self) -> None:
        self.world.marker_after = True
        self.name = self.setting.marker.number.name

    def shape(self) -> None:
        world, marker = self.world, self.setting.marker.number
        shift = 1.4 * self.setting.amount.better * marker.sign
        without = measured(marker, world.marker_normal - shift / 2)
        with_it = measured(marker, world.marker_normal + shift / 2)
        world.columns[self.name] = values = np.where(self.treated, with_it, without)
        world.set_slope(marker, 1.2)
        world.direct_effect /= 2
        world.indirect_effect = 1.2 * marker.sign * np.mean(with_it - without) / values.std()

    def repair(self, analysis: Analysis) -> None:
        analysis.features.remove(self.name)

    def column_code(self) -> str:
        return f"""
            # `{self.name}` was measured later, and it differs between treated and untreated rows.
            # It may carry part of the effect, which is why it is not among the features.
            print(table.groupby(job.treatment)["{self.name}"].mean())
        """

    def reveal(self) -> Planted:
        world = self.world
        share = world.indirect_effect / (world.direct_effect + world.indirect_effect)
        return self.planted(
            f"`{self.setting.treatment.name}` changes `{self.name}`, which changes `{world.target}`"
            f". That route carries {share:.0%} of the total effect. Adjusting for `{self.name}` "
            "leaves only the direct effect.",
            f"The description of `{self.name}` shows that it was measured after the treatment, "
            "and the client asked for the total effect.",
            self.two_clouds("The effect works through this column", self.name),
            [self.name],
        )


class Collider(Effect):
    skill = "collider"
    sound = "leaves out the rating that was given afterwards"
    careless = "adjusts for the rating that was given afterwards"

    def prepare(self) -> None:
        self.world.rating_after = True

    def record(self) -> None:
        world = self.world
        success = self.setting.amount.better * standardised(world.columns[world.target])
        world.put_rating(standardised(success + 1.3 * self.treated + 0.45 * world.normal()))

    def repair(self, analysis: Analysis) -> None:
        analysis.features.remove(RATING)

    def column_code(self) -> str:
        return f"""
            # `{RATING}` was given afterwards, and it follows both the treatment and the target.
            # Adjusting for it would bias the effect, which is why it is not among the features.
            print(table[[job.treatment, job.target]].corrwith(table["{RATING}"]))
        """

    def reveal(self) -> Planted:
        return self.planted(
            f"Both a good outcome and {self.setting.treatment.phrase} raise `{RATING}`. So among "
            "rows with the same rating, the treated ones have worse outcomes, whatever the true "
            "effect is.",
            f"The description of `{RATING}` shows that it was given after the outcome was known. "
            "So it cannot be a cause of the outcome.",
            self.two_clouds("Equal ratings, unequal rows", RATING),
            [RATING],
        )


class Uneven(Effect):
    skill = "uneven"
    sound = "uses robust standard errors"
    careless = "assumes the same noise in every row"
    clashes = ("clustered", "mediator", "collider")

    def prepare(self) -> None:
        self.world.treated_by_group = False
        self.world.treated_share = self.world.rng.uniform(0.07, 0.1)
        self.world.rows = self.world.between(1100, 1600)

    def shape(self) -> None:
        self.world.noise *= np.where(self.treated, 3.0, 0.65)

    def repair(self, analysis: Analysis) -> None:
        analysis.errors = "robust"

    def model_code(self) -> str:
        return """
            # The few treated rows vary far more than the rest. Robust errors allow for that.
            print(fit.resid.groupby(table[job.treatment]).agg(["size", "std"]))
            fit = model.fit(cov_type="HC3")
        """

    def reveal(self) -> Planted:
        world = self.world
        return self.planted(
            f"The {self.treated.sum()} rows with {self.setting.treatment.phrase} vary far more "
            "than the rest. This is heteroscedasticity. The usual standard error assumes the same "
            "noise in every row, so here it is too small.",
            f"Plot the residuals against `{self.setting.treatment.name}`: the few treated rows "
            "have the wider spread.",
            self.two_arms("Few rows, with much noise", world.target, world.columns[world.target]),
            [self.setting.treatment.name],
        )


class Clustered(Effect):
    skill = "clustered"
    sound = "uses clustered standard errors"
    careless = "counts every row as independent"
    clashes = ("copies", "confounder")
    remark = GROUPS_DIFFER

    def prepare(self) -> None:
        self.world.by_lottery = self.world.treated_by_group = True
        self.world.groups = self.world.between(40, 60)
        self.name = self.setting.group.name

    def shape(self) -> None:
        self.world.noise = 0.8 * self.world.noise + 0.8 * self.world.for_each_group()

    def repair(self, analysis: Analysis) -> None:
        analysis.errors = "clustered"

    def reveal(self) -> Planted:
        world, plural = self.world, self.setting.group.plural
        return self.planted(
            f"Rows from one {self.name} share much of their noise, and all had the same treatment. "
            f"So {world.rows:,} rows from {world.groups} {plural} hold much less evidence than "
            f"{world.rows:,} independent rows would.",
            f"The client said that whole {plural} were chosen, and the residuals differ from one "
            f"{self.name} to the next.",
            by_group(self, world.columns[world.target], world.target, self.treated),
            [self.name],
        )


class Copies(Effect):
    skill = "copies"
    sound = "counts each row once"
    careless = "counts the copies as new evidence"
    remark = "I put the file together from several exports."
    needs_remark = True
    all_clear = "No row was in the file twice."

    def prepare(self) -> None:
        world = self.world
        world.rows, world.treated_by_group = world.rows // 2, False

    def spoil(self) -> None:
        """Each export held all the rows up to its own date, and they were joined end to end."""
        world = self.world
        ends = (world.rows * np.array([0.6, 0.7, 0.8, 0.9, 1])).astype(int)
        self.originals = np.concatenate([np.arange(end) for end in ends])
        world.table = world.table.iloc[self.originals].reset_index(drop=True)

    def repair(self, analysis: Analysis) -> None:
        analysis.table = analysis.table.drop_duplicates(self.setting.id)

    def column_code(self) -> str:
        return """
            # Many rows are in the file several times. A copy is no new evidence.
            print(len(table), "rows, of which", table.duplicated().sum(), "are copies")
            table = table.drop_duplicates()
        """

    def reveal(self) -> Planted:
        world, setting = self.world, self.setting
        copied = world.table.duplicated(setting.id).to_numpy()
        places = np.arange(len(copied))
        series = [
            points("first time", "rows", places[~copied], self.originals[~copied]),
            points("a copy", "marked", places[copied], self.originals[copied]),
        ]
        return self.planted(
            f"The file's {len(copied):,} rows hold only {world.rows:,} different {setting.rows}. "
            "Copies make an interval narrower without adding any evidence.",
            f"Values of `{setting.id}` are repeated, and the client joined several exports.",
            Chart("Five exports overlap", "row of the file", f"which {setting.row}", series),
            [setting.id],
            copied,
        )
