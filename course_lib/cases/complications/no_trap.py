"""Cases in which the first standard method is right."""

import numpy as np

from course_lib.cases.analysis import Analysis
from course_lib.cases.complications.base import Complication, curve, points
from course_lib.cases.key import Chart, Planted
from course_lib.common.wording import listed


class Plain(Complication):
    skill = "plain"
    sound = "fits a line on all the features"
    careless = "uses only the strongest column"
    alone = True

    def prepare(self) -> None:
        names = [number.name for number in self.setting.numbers if number.sign]
        self.causes = listed(f"`{name}`" for name in names)

    def strongest(self) -> str:
        table = self.world.table
        names = [number.name for number in self.setting.numbers]
        return str(table[names].corrwith(table[self.world.target]).abs().idxmax())

    def neglect(self, analysis: Analysis) -> None:
        analysis.features = [self.strongest()]

    def reveal(self) -> Planted:
        truth = f"There was no trap. Each of {self.causes} has a straight-line effect."
        clue = "The residuals of a line on all the features show no pattern, so that is enough."
        return self.planted(truth, clue, self.chart("One of the straight effects"), [])

    def chart(self, title: str) -> Chart:
        name = self.strongest()
        x = self.past(self.world.columns[name])
        heights, truth, label = self.isolated(self.world.effects[name])
        series = [points("rows", "rows", x, heights), curve("its effect", "truth", x, truth)]
        return Chart(title, name, label, series)


class Probability(Plain):
    skill = "probability"
    kinds = ("classify",)
    sound = "fits a logistic regression on all the features"

    def reveal(self) -> Planted:
        truth = f"There was no trap. The log odds are a straight line in each of {self.causes}."
        clue = (
            "On held-out rows, the probabilities from a logistic regression agree with how often "
            "the event happens, so that is enough."
        )
        return self.planted(truth, clue, self.chart("One of the effects"), [])


class Rare(Complication):
    skill = "rare"
    kinds = ("classify",)
    sound = "leaves the classes as unequal as they are"
    careless = "gives both classes the same total weight"

    def prepare(self) -> None:
        self.world.rows = self.world.between(3500, 5000)
        self.world.event_share = self.world.rng.uniform(0.04, 0.07)

    def neglect(self, analysis: Analysis) -> None:
        analysis.balanced = True

    def column_code(self) -> str:
        return """
            # The event is rare. The client wants true probabilities, so we do not balance the
            # classes, and we compare models by log loss and not by accuracy.
            print("Share of rows with the event:", table[job.target].mean())
        """

    def reveal(self) -> Planted:
        world = self.world
        share = world.table[world.target].mean()
        risks = np.sort(self.past(world.truth))
        odds = risks / (1 - risks) * (1 - share) / share
        ranks = np.linspace(0, 100, len(risks))
        series = [
            points("the truth", "truth", ranks, risks),
            points("after balancing", "careless", ranks, odds / (1 + odds)),
        ]
        chart = Chart("Most rows have little risk", "rows, by risk (%)", "probability", series)
        truth = (
            f"Only {share:.1%} of the rows have the event. Balancing the classes, by weights or by "
            "resampling, keeps the order of the rows but makes every probability too high."
        )
        clue = f"Your probabilities should average about the same as `{world.target}`: {share:.3f}."
        return self.planted(truth, clue, chart, [world.target])
