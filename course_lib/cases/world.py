"""The process behind a case: rows from a setting, and a target that depends on them.

Effects are measured in standard deviations of the noise, and put into the target's unit last.
"""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.cases.key import Kind
from course_lib.cases.settings import Number, Setting
from course_lib.common.arrays import Vector

DATE, RATING = "date", "rating"
DAYS_AHEAD = 56  # the new rows come from the eight weeks after the table ends
LOG_NOISE = 0.14  # the noise of a target that multiplies, as a share of its value
BLANKS_TAUGHT = "13"


def standardised(values: Any) -> Vector:
    values = np.asarray(values, dtype=float)
    return (values - values.mean()) / values.std()


def rounded(values: Any, decimals: int) -> Any:
    """Values as a person would record them: whole numbers have no decimal point."""
    values = np.round(values, decimals)
    return values if decimals > 0 else values.astype(int)


def measured(number: Number, normal: Vector) -> Any:
    """Normal values, moved into the column's range and shape. Their order is kept."""
    rank = 1 / (1 + np.exp(-1.7 * normal))  # close to the normal distribution function
    a, b = (1.4, 4.0) if number.skewed else (2.2, 2.5)
    share = (1 - (1 - rank) ** (1 / b)) ** (1 / a)  # a quantile of Kumaraswamy's distribution
    low, high = number.range
    return rounded(low + (high - low) * share, number.decimals)


def sigmoid(score: Any) -> Any:
    return 1 / (1 + np.exp(-np.clip(score, -30, 30)))


class World:
    """One invented table and its truth. Complications change it between the steps."""

    def __init__(
        self, setting: Setting, kind: Kind, rng: np.random.Generator, through: str | None
    ) -> None:
        self.setting, self.kind, self.rng = setting, kind, rng
        self.target = setting.event.name if kind == "classify" else setting.amount.name
        self.unit = "" if kind == "classify" else setting.amount.unit
        self.request = setting.event.request if kind == "classify" else setting.amount.request
        self.meanings: dict[str, str] = {}
        self.rows = self.between(1500, 2600) if kind == "classify" else self.between(650, 1300)
        self.new_rows = 0 if kind == "explain" else self.between(700, 1100)
        self.groups = self.between(15, 70)
        self.strength = 0.45 if kind == "explain" else 1.0  # of the ordinary columns' effects
        self.event_share = rng.uniform(0.15, 0.4)
        self.treated_share = rng.uniform(0.3, 0.5)
        self.multiplies = False
        self.confounded = False
        self.taken: list[Number] = []  # the columns that complications have chosen for themselves
        # Each of these is harmless alone, and is also the clue to some complication.
        self.coded_category = self.chance(0.3)
        self.new_groups = self.chance(0.4)
        self.has_estimate = kind != "explain" and self.chance(0.6)
        self.panel_columns = self.between(3, 6) if self.chance(0.2) else 0
        self.has_blanks = self.chance(0.3) and (through is None or through >= BLANKS_TAUGHT)
        self.by_lottery = self.chance(0.6)
        self.treated_by_group = kind == "explain" and self.chance(0.3)
        self.marker_after = self.chance(0.4)
        self.rating_after = self.chance(0.4)

    def between(self, low: int, high: int) -> int:
        return int(self.rng.integers(low, high + 1))

    def chance(self, probability: float) -> bool:
        return bool(self.rng.random() < probability)

    def pick(self, options: Any) -> Any:
        return options[self.rng.integers(len(options))]

    def normal(self) -> Vector:
        """A standard normal value for each row, old and new."""
        return self.rng.standard_normal(self.rows + self.new_rows)

    def put(self, name: str, values: Any, meaning: str) -> None:
        self.columns[name], self.meanings[name] = values, meaning

    # The steps, in order

    def draw_features(self) -> None:
        """Draw the columns, and give each ordinary one a straight-line effect."""
        self.columns: dict[str, Any] = {}
        self.effects: dict[str, Vector] = {}  # what each cause adds to each row
        self.noise = self.normal()
        self.noise_variance = 1.0
        self._draw_labels()
        first = self.normal()
        for place, number in enumerate(self.setting.numbers):
            own = np.sqrt(1 - number.follows**2) * self.normal()
            values = measured(number, number.follows * first + own if place else first)
            self.put(number.name, values, number.meaning)
            self.set_slope(number, self.strength * self.rng.uniform(0.65, 1.15))
        self._draw_category()
        self.assign_treatment(np.zeros(len(self.noise)))
        size = 0 if self.chance(0.15) else self.rng.uniform(0.45, 0.9)
        self.direct_effect = self.setting.amount.better * size
        self.indirect_effect = 0.0
        self.obvious = sum(self.effects.values())  # what the client's own staff can foresee
        self._draw_panel()
        if self.kind == "explain":
            self._draw_marker_and_rating()

    def draw_target(self) -> None:
        treatment = self.setting.treatment.name
        self.effects[treatment] = self.direct_effect * self.columns[treatment]
        total = np.sum(list(self.effects.values()), axis=0)
        self.signal = total - total.mean()
        self.spread = float(np.std(self.signal + self.noise))
        self.scale = self.setting.amount.spread / self.spread  # the target's units for one of ours
        if self.kind == "classify":
            values, meaning = self._draw_events(), self.setting.event.meaning
        else:
            amount = self.setting.amount
            values = rounded(self.in_units(self.signal + self.noise), amount.decimals)
            meaning = amount.meaning
        self.truth = self.expected(self.signal)
        self.variance = np.full(len(values), self.noise_variance * self.scale**2)
        if self.multiplies:
            self.variance = self.truth**2 * np.expm1(LOG_NOISE**2)
        if self.has_estimate:
            self._draw_estimate()
        self.put(self.target, values, meaning)

    def write_tables(self) -> None:
        """Split the rows into the learner's two tables."""
        frame = pd.DataFrame(self.columns)
        if self.has_blanks:
            unimportant = self.setting.numbers[-1].name
            frame[unimportant] = frame[unimportant].mask(self.rng.random(len(frame)) < 0.04)
        self.table = frame[: self.rows].copy()
        self.new = frame[self.rows :].drop(columns=self.target).reset_index(drop=True)

    # What complications use

    def set_slope(self, number: Number, size: float) -> None:
        self.effects[number.name] = number.sign * size * standardised(self.columns[number.name])

    def assign_treatment(self, leaning: Vector) -> None:
        """Treat the rows, or whole groups, in which `leaning` plus chance is highest."""
        score = leaning + self.normal()
        if self.treated_by_group:
            score = pd.Series(score).groupby(self.group_of).transform("mean").to_numpy()
        treated = score > np.quantile(score, 1 - self.treated_share)
        self.put(self.setting.treatment.name, treated.astype(int), self.setting.treatment.meaning)

    def for_each_group(self) -> Vector:
        """A standard normal value for each group, repeated on each of its rows."""
        return standardised(self.rng.standard_normal(2 * self.groups)[self.group_of])

    def in_units(self, effect: Any) -> Any:
        """The amount of a row that is this far from the average row."""
        if self.multiplies:
            return 0.85 * self.setting.amount.mean * np.exp(LOG_NOISE * effect)
        return self.setting.amount.mean + self.scale * effect

    def expected(self, effect: Any) -> Any:
        """The mean of the target, for a row that is this far from the average row."""
        if self.kind == "classify":
            return sigmoid(self.intercept + self.log_odds_slope * effect)
        return self.in_units(effect) * (np.exp(LOG_NOISE**2 / 2) if self.multiplies else 1)

    def put_estimate(self, values: Any, later: str) -> None:
        """`later` says what becomes of the estimate once the outcome is known."""
        estimate = self.setting.estimate
        meaning = f"{estimate.meaning}. Entered as an estimate {self.setting.before}. {later}"
        self.put(estimate.name, values, meaning)

    def as_estimate(self, effect: Vector) -> Any:
        estimate = self.setting.estimate
        return rounded(estimate.ratio * self.in_units(effect), estimate.decimals)

    @property
    def features(self) -> list[str]:
        """The columns that anyone would think of putting in a model."""
        others = {self.setting.id, DATE, self.setting.group.name, self.target}
        return [name for name in self.columns if name not in others]

    @property
    def true_effect(self) -> float:
        return (self.direct_effect + self.indirect_effect) * self.scale

    def _draw_labels(self) -> None:
        setting, rng = self.setting, self.rng
        span = self.between(900, 1300)
        ahead = span + rng.integers(1, DAYS_AHEAD + 1, self.new_rows)
        self.days = np.sort(np.concatenate([rng.integers(0, span + 1, self.rows), ahead]))
        offsets = (self.between(0, 500) + self.days).astype("timedelta64[D]")
        self.dates = np.datetime64("2020-06-01") + offsets
        serials = self.between(10_000, 60_000) + rng.integers(1, 4, len(self.days)).cumsum()
        ids = [f"{setting.id[0].upper()}-{serial}" for serial in serials]
        self.put(setting.id, ids, f"Our reference for the {setting.row}")
        self.put(DATE, self.dates.astype(str), f"The date on the record, entered {setting.before}")
        sizes = rng.uniform(1, 2.5, self.groups)
        self.group_of = rng.choice(self.groups, len(self.days), p=sizes / sizes.sum())
        if self.new_groups:
            self.group_of[self.rows :] += self.groups
        names = [f"{setting.group.prefix}{place + 1:02}" for place in self.group_of]
        self.put(setting.group.name, names, f"The {setting.row}'s {setting.group.name}")

    def _draw_category(self) -> None:
        category, rng = self.setting.category, self.rng
        sizes = rng.uniform(1, 2.5, len(category.levels))
        self.level_of = rng.choice(len(sizes), len(self.days), p=sizes / sizes.sum())
        if self.coded_category:
            codes = ", ".join(f"{n} {level}" for n, level in enumerate(category.levels, start=1))
            self.put(category.name, self.level_of + 1, f"{category.meaning}: {codes}")
        else:
            self.put(category.name, np.array(category.levels)[self.level_of], category.meaning)
            steps = standardised(rng.standard_normal(len(sizes)))
            self.effects[category.name] = 0.4 * self.strength * steps[self.level_of]

    def _draw_panel(self) -> None:
        """Many similar columns, which are noisy readings of the same three hidden quantities."""
        prefix, meaning = self.setting.panel
        self.panel = [f"{prefix}_{n + 1:02}" for n in range(self.panel_columns)]
        self.hidden = np.column_stack([self.normal() for _ in range(3)])
        for name in self.panel:
            shared = standardised(self.hidden @ self.rng.standard_normal(3))
            reading = self.rng.uniform(40, 60) + 6 * shared + 3 * self.normal()
            self.put(name, rounded(reading, 1), meaning)

    def _draw_marker_and_rating(self) -> None:
        marker = self.setting.marker
        self.marker_normal = self.normal()
        when = marker.after if self.marker_after else marker.before
        values = measured(marker.number, self.marker_normal)
        self.put(marker.number.name, values, f"{marker.number.meaning}. {when}")
        self.set_slope(marker.number, 0 if self.marker_after else self.strength)
        self.put_rating(self.normal())

    def put_rating(self, normal: Vector) -> None:
        setting = self.setting
        when = f"{setting.after}, with the whole record in view"
        if not self.rating_after:
            when = f"{setting.before}, before anything was decided"
        meaning = f"A mark out of 100 from {setting.rater}, given {when}"
        self.put(RATING, measured(Number(RATING, meaning, (20, 100)), normal), meaning)

    def _draw_events(self) -> Any:
        """Draw 0 or 1 for each row, from log odds that give the wanted share of events."""
        self.log_odds_slope = -self.setting.amount.better * 2.0 / self.signal.std()
        intercepts = np.linspace(-7, 1, 41)
        shares = sigmoid(intercepts[:, None] + self.log_odds_slope * self.signal).mean(axis=1)
        self.intercept = float(np.interp(self.event_share, shares, intercepts))
        events = self.rng.random(len(self.signal)) < self.expected(self.signal)
        return events.astype(int)

    def _draw_estimate(self) -> None:
        setting = self.setting
        guess = 0.8 * self.spread * standardised(standardised(self.obvious) + self.normal())
        later = self.pick(
            [
                f"Corrections made {setting.after} are kept in another system",
                f"The real figure, known {setting.after}, does not replace it",
                "Nobody updates it",
            ]
        )
        self.put_estimate(self.as_estimate(guess), later)
