"""Complications in how the target depends on the columns."""

import numpy as np

from course_lib.cases.analysis import Analysis
from course_lib.cases.complications.base import Complication, curve, points, straight
from course_lib.cases.key import Chart, Planted
from course_lib.cases.settings import Setting
from course_lib.cases.world import LOG_NOISE, measured, standardised

TURNS = "goes in one direction at first, and then in the other"
BENDS = {  # the argument goes from 0 to 1
    "changes fast at first, and then levels off": lambda share: -np.exp(-4.5 * share),
    "hardly changes at first, and then changes ever faster": lambda share: share**3.5,
    TURNS: lambda share: -((share - share.mean()) ** 2),
}


def _size(kind: str) -> float:
    """How large a hidden effect is. Zeros and ones say less than amounts, so they need more."""
    return 2.2 if kind == "classify" else 1.3


class CodedCategory(Complication):
    skill = "category"
    kinds = ("predict", "classify")
    sound = "gives each category its own column"
    careless = "treats the category's codes as amounts"

    def prepare(self) -> None:
        self.world.coded_category = True
        self.name = self.setting.category.name

    def shape(self) -> None:
        world = self.world
        steps = world.pick([[1, -1, -0.6, 0.8], [0.2, 1.2, -1.3, 0.3], [-0.7, 1.3, -1, 0.2]])
        effect = world.pick([-1, 1]) * standardised(np.array(steps)[world.level_of])
        world.effects[self.name] = _size(world.kind) * effect

    def repair(self, analysis: Analysis) -> None:
        analysis.put(self.name, lambda rows: rows[self.name].astype(str))

    def column_code(self) -> str:
        return f"""
            # The means do not follow the order of the codes, so one slope could not fit them.
            print(table.groupby("{self.name}")[job.target].mean())
        """

    def reveal(self) -> Planted:
        places = self.past(self.world.level_of)
        heights, truth, label = self.isolated(self.world.effects[self.name])
        series = [
            points("rows", "rows", self.jittered(places), heights),
            curve("its effect", "levels", places, truth),
            straight("a line", "careless", places, heights),
        ]
        names = [str(code) for code in range(1, places.max() + 2)]
        return self.planted(
            f"`{self.name}` matters a great deal, but not in the order of its codes.",
            f"The list of columns says that the numbers in `{self.name}` stand for names.",
            Chart("The codes have no order", self.name, label, series, names),
            [self.name],
        )


class Curve(Complication):
    skill = "curve"
    kinds = ("predict", "classify")
    sound = "lets one column's effect bend"
    careless = "keeps every effect straight"

    def shape(self) -> None:
        world, number = self.world, self.some_number()
        self.name = number.name
        self.bend = TURNS if number.has_best else world.pick([one for one in BENDS if one != TURNS])
        sign = self.setting.amount.better if number.has_best else number.sign
        x = world.columns[self.name]
        effect = BENDS[self.bend]((x - x.min()) / np.ptp(x))
        beyond_a_line = effect - np.polyval(np.polyfit(x, effect, 1), x)
        world.effects[self.name] = sign * _size(world.kind) * effect / beyond_a_line.std()

    def repair(self, analysis: Analysis) -> None:
        middle = analysis.table[self.name].mean()
        analysis.put("square", lambda rows: (rows[self.name] - middle) ** 2.0)
        analysis.put("cube", lambda rows: (rows[self.name] - middle) ** 3.0)

    def model_code(self) -> str:
        return """
            # Let each column bend in turn, and keep the bend that helps most on held-out rows.
            def with_powers(rows, column):
                scaled = (rows[column] - X[column].mean()) / X[column].std()
                return rows.assign(square=scaled**2, cube=scaled**3)

            errors = pd.Series({column: error(model, with_powers(X, column)) for column in numbers})
            print("All straight:", error(model, X), errors, sep="\\n")
            X, X_new = with_powers(X, errors.idxmin()), with_powers(X_new, errors.idxmin())
        """

    def reveal(self) -> Planted:
        x = self.past(self.world.columns[self.name])
        heights, truth, label = self.isolated(self.world.effects[self.name])
        series = [
            points("rows", "rows", x, heights),
            curve("its effect", "truth", x, truth),
            straight("a line", "careless", x, heights),
        ]
        return self.planted(
            f"As `{self.name}` rises, its effect {self.bend}.",
            f"Plot the residuals of a straight model against `{self.name}`: they form a curve.",
            Chart("The effect bends", self.name, label, series),
            [self.name],
        )


class Interaction(Complication):
    skill = "interaction"
    kinds = ("predict", "classify")
    sound = "adds the product of two columns"
    careless = "gives each column one slope for all rows"
    imports = ("from itertools import combinations",)

    def shape(self) -> None:
        world, first, second = self.world, self.some_number(), self.some_number()
        self.first, self.second = first.name, second.name
        product = standardised(world.columns[first.name]) * standardised(world.columns[second.name])
        world.set_slope(first, 1.5)
        world.effects["product"] = first.sign * second.sign * _size(world.kind) * product

    def repair(self, analysis: Analysis) -> None:
        analysis.put("product", lambda rows: rows[self.first] * rows[self.second])

    def model_code(self) -> str:
        return """
            # Try the product of each pair of columns, and keep the one that helps most.
            def with_product(rows, pair):
                scaled = (rows[numbers] - X[numbers].mean()) / X[numbers].std()
                return rows.assign(product=scaled[pair[0]] * scaled[pair[1]])

            pairs = combinations(numbers, 2)
            errors = pd.Series({pair: error(model, with_product(X, pair)) for pair in pairs})
            print("No product:", error(model, X), errors.nsmallest(3), sep="\\n")
            X, X_new = with_product(X, errors.idxmin()), with_product(X_new, errors.idxmin())
        """

    def reveal(self) -> Planted:
        world = self.world
        x, other = self.past(world.columns[self.first]), self.past(world.columns[self.second])
        heights, _, label = self.isolated(world.effects[self.first] + world.effects["product"])
        low, high = other <= np.quantile(other, 0.25), other >= np.quantile(other, 0.75)
        series = [
            points(f"low {self.second}", "rows", x[low], heights[low]),
            points(f"high {self.second}", "marked", x[high], heights[high]),
        ]
        return self.planted(
            f"The slope of `{self.first}` depends on `{self.second}`.",
            f"Plot the residuals against `{self.first}`, coloured by `{self.second}`: the colours "
            "slope in opposite directions. Testing products of columns also finds it.",
            Chart("One column, two slopes", self.first, label, series),
            [self.first, self.second],
        )


class LogScale(Complication):
    skill = "log"
    sound = "models the logarithm of the target"
    careless = "fits a line to the target itself"
    clashes = (
        "curve",
        "interaction",
        "outliers",
        "groups",
        "gaps",
        "missing_code",
        "season",
        "drift",
    )
    imports = ("import numpy as np", "from sklearn.compose import TransformedTargetRegressor")

    @staticmethod
    def suits(setting: Setting) -> bool:
        return setting.amount.can_multiply

    def prepare(self) -> None:
        self.world.multiplies = True
        self.world.rows = self.world.between(1100, 1600)

    def shape(self) -> None:
        effects = self.world.effects
        factor = 0.58 / LOG_NOISE / np.sum(list(effects.values()), axis=0).std()
        effects |= {name: factor * effect for name, effect in effects.items()}

    def repair(self, analysis: Analysis) -> None:
        analysis.method = "log"

    def model_code(self) -> str:
        return """
            # The target is positive and skewed, so its effects may multiply. Compare both scales.
            on_logs = TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp)
            print("Skew:", y.skew(), "Plain:", error(model, X), "On logs:", error(on_logs, X))
            model = min([model, on_logs], key=lambda candidate: error(candidate, X))
        """

    def reveal(self) -> Planted:
        world = self.world
        x, y = self.past(standardised(world.signal)), world.table[world.target]
        series = [
            points("rows", "rows", x, y),
            curve("the truth", "truth", x, self.past(world.truth)),
            straight("a line", "careless", x, y),
        ]
        return self.planted(
            f"The effects multiply: each one changes `{world.target}` by a percentage.",
            f"`{world.target}` has a long right tail, and the residuals of a line bend and spread "
            "out as the prediction rises.",
            Chart("The effects multiply", "all effects together", world.target, series),
            [world.target],
        )


class Exposure(Complication):
    skill = "exposure"
    sound = "fits a Poisson regression that allows for the exposure"
    careless = "fits a line to the counts, with the exposure as one more column"
    alone = True
    imports = (
        "import numpy as np",
        "from sklearn.linear_model import PoissonRegressor",
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import StandardScaler",
    )

    @staticmethod
    def suits(setting: Setting) -> bool:
        return setting.count is not None

    def prepare(self) -> None:
        assert self.setting.count
        self.count, self.name = self.setting.count, self.setting.count.exposure.name
        world = self.world
        world.target, world.unit = self.count.name, self.count.unit
        world.request = self.count.request
        world.has_estimate = False
        world.rows = world.between(1100, 1600)

    def record(self) -> None:
        world = self.world
        time = measured(self.count.exposure, world.normal())
        self.rate = np.exp(0.65 * standardised(-self.setting.amount.better * world.signal))
        world.truth = world.variance = 11 * self.rate * time / np.mean(self.rate * time)
        del world.columns[world.target], world.meanings[world.target]  # so that it comes last
        world.put(self.name, time, f"{self.count.exposure.meaning}. This is fixed in advance")
        world.put(world.target, world.rng.poisson(world.truth), self.count.meaning)

    def repair(self, analysis: Analysis) -> None:
        analysis.put(self.name, lambda rows: np.log(rows[self.name]))
        analysis.method = "poisson"

    def model_code(self) -> str:
        return f"""
            # Twice the time should give twice the count. A Poisson model multiplies its effects,
            # so it can say this if it is given the logarithm of the time.
            print("A line:", error(model, X))
            for rows in (X, X_new):
                rows["{self.name}"] = np.log(rows["{self.name}"])
            model = make_pipeline(StandardScaler(), PoissonRegressor(alpha=0))
            print("Poisson:", error(model, X))
        """

    def reveal(self) -> Planted:
        world, rate = self.world, self.past(self.rate)
        x = world.table[self.name]
        y = world.table[world.target]
        low, high = rate <= np.quantile(rate, 0.25), rate >= np.quantile(rate, 0.75)
        series = [
            points("low rate", "rows", x[low], y[low]),
            points("high rate", "marked", x[high], y[high]),
            straight("", "truth", x[low], y[low]),
            straight("", "truth", x[high], y[high]),
        ]
        return self.planted(
            f"The other columns set a rate. The expected count is that rate times `{self.name}`, "
            "which is the exposure.",
            f"The target is a count, and `{self.name}` says that some rows are counted for far "
            "longer than others.",
            Chart("Count = rate × time", self.name, world.target, series),
            [self.name],
        )
