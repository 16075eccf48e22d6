"""What every complication has, and the helpers that draw its chart."""

from typing import Any, ClassVar

import numpy as np

from course_lib.cases.analysis import Analysis
from course_lib.cases.key import Chart, Kind, Planted, Series
from course_lib.cases.settings import Number, Setting
from course_lib.cases.world import World

MOST_POINTS = 300  # in one series of a chart


class Complication:
    """The part of a case that needs one skill. Its methods are called in the order written here.

    `sound` and `careless` finish the sentence "An analysis that ...".
    """

    skill: ClassVar[str]
    kinds: ClassVar[tuple[Kind, ...]] = ("predict",)
    sound: ClassVar[str]
    careless: ClassVar[str]
    alone: ClassVar[bool] = False  # whether it is never joined to a second complication
    clashes: ClassVar[tuple[str, ...]] = ()  # the skills that it is never joined to
    remark: ClassVar[str] = ""  # a sentence for the brief, which other briefs may have too
    needs_remark: ClassVar[bool] = False  # whether the remark is evidence, and so is always made
    all_clear: ClassVar[str] = ""  # for the debrief of a case that has the remark and no such trap
    imports: ClassVar[tuple[str, ...]] = ()  # for its worked code

    def __init__(self, world: World) -> None:
        self.world, self.setting = world, world.setting

    @staticmethod
    def suits(setting: Setting) -> bool:
        return True

    def prepare(self) -> None:
        """Change the world's plan, before any row is drawn."""

    def shape(self) -> None:
        """Change what the target depends on."""

    def record(self) -> None:
        """Change the columns, once the target is drawn."""

    def spoil(self) -> None:
        """Change the learner's tables."""

    def repair(self, analysis: Analysis) -> None:
        """Do what a sound analyst does about it."""

    def neglect(self, analysis: Analysis) -> None:
        """Do what a careless analyst does, if that is more than nothing."""

    def reveal(self) -> Planted:
        raise NotImplementedError

    def column_code(self) -> str:
        """Worked code that changes `table`, `new` or `features`."""
        return ""

    def model_code(self) -> str:
        """Worked code that changes `X`, `X_new`, `model` or `folds`; or, to explain, `fit`."""
        return ""

    # Helpers

    def some_number(self) -> Number:
        """One of the columns that matter, and that no other complication has taken."""
        free = [one for one in self.setting.numbers if one.sign and one not in self.world.taken]
        self.world.taken.append(self.world.pick(free))
        return self.world.taken[-1]

    def planted(
        self, truth: str, clue: str, chart: Chart, columns: list[str], rows: Any = ()
    ) -> Planted:
        """`rows` is True for each row of the table that was changed."""
        return Planted(self.skill, truth, clue, chart, columns, np.flatnonzero(rows).tolist())

    def past(self, values: Any) -> Any:
        """The values that belong to the table, from those for all the rows."""
        return np.asarray(values)[: self.world.rows]

    def isolated(self, effect: Any) -> tuple[Any, Any, str]:
        """For a chart of one effect: the rows' heights, the truth's heights, and the axis label."""
        world = self.world
        effect = effect - effect.mean()
        if world.kind == "classify":
            label = f"true probability of {world.target}"
            return self.past(world.truth), self.past(world.expected(effect)), label
        heights = world.in_units(effect + world.noise)
        label = f"{world.target}, other effects removed"
        return self.past(heights), self.past(world.expected(effect)), label

    def jittered(self, places: Any) -> Any:
        return places + self.world.rng.uniform(-0.2, 0.2, len(places))


def points(label: str, role: str, x: Any, y: Any) -> Series:
    """A series of a chart. If there are many points, they are thinned evenly."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    kept = np.linspace(0, len(x) - 1, min(len(x), MOST_POINTS)).astype(int)
    return Series(label, role, x[kept].round(4).tolist(), y[kept].round(4).tolist())


def curve(label: str, role: str, x: Any, y: Any) -> Series:
    """A series that runs from left to right."""
    x, first = np.unique(x, return_index=True)
    return points(label, role, x, np.asarray(y)[first])


def straight(label: str, role: str, x: Any, y: Any) -> Series:
    """The least-squares line through some points."""
    ends = [np.min(x), np.max(x)]
    return points(label, role, ends, np.polyval(np.polyfit(x, y, 1), ends))
