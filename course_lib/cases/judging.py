"""Judging an answer against the truth in a key."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.cases.answers import read_answer
from course_lib.cases.key import Answer, Key, Route
from course_lib.common.wording import rough

ERROR_LIMIT = 1.15  # times the real RMSE of the sound analysis
CLAIM_LIMIT = 1.25  # the larger of the claimed and the real RMSE, over the smaller
GAIN_NEEDED = 0.8  # of what the sound analysis gains in log loss over one probability for all
SUREST = 1e-4  # a probability nearer to 0 or 1 is moved to here, so that log loss is finite
LARGEST_LOG = 100  # so that the exponential of a prediction cannot overflow
# Each part's share of the credit. An honest claim about a poor answer is easy, so it earns less.
SHARES = {"predictions": 0.7, "claim": 0.3, "probabilities": 1, "effect": 0.7, "interval": 0.3}
NEAR = 0.3  # of the distance from a careless answer to the sound one


@dataclass(frozen=True)
class Part:
    """One thing that an answer is judged on.

    `strain` is 0 for an ideal answer, and 1 at the limit of what passes. An interval that
    `misses` both the truth and the sound estimate fails, whatever its strain.
    """

    name: str  # "predictions", "claim", "probabilities", "effect" or "interval"
    strain: float
    text: str
    misses: bool = False

    @property
    def passed(self) -> bool:
        return self.strain <= 1 and not self.misses


@dataclass(frozen=True)
class Verdict:
    answer: Answer
    parts: list[Part]
    resembles: Route | None  # the careless route that gives nearly this answer, if it failed

    @property
    def passed(self) -> bool:
        return all(part.passed for part in self.parts)

    @property
    def cause(self) -> str | None:
        """The skill that was lacking, if the answer shows it."""
        return self.resembles.neglects if self.resembles else None

    @property
    def credit(self) -> float:
        """From 0 to 1: the sum of the `SHARES` of the parts that passed."""
        return sum(SHARES[part.name] for part in self.parts if part.passed)


def judge(key: Key, given: dict[str, Any]) -> Verdict:
    """Judge the keywords of a submission. Raises `Unreadable` if they are not an answer."""
    answer = read_answer(key.kind, len(key.truth), given)
    judged = parts(key, answer)
    failed = not all(part.passed for part in judged)
    return Verdict(answer, judged, _resembled(key, answer) if failed else None)


def parts(key: Key, answer: Answer) -> list[Part]:
    by_kind = {"predict": _predictions, "classify": _probabilities, "explain": _effect}
    return by_kind[key.kind](key, answer)


def real_rmse(key: Key, predictions: Any) -> float:
    """The RMSE that these predictions would have on average, whatever the new rows' luck."""
    return float(np.sqrt(np.mean(np.subtract(predictions, key.truth) ** 2) + key.noise))


def real_log_loss(key: Key, probabilities: Any) -> float:
    """The log loss that these probabilities would have on average."""
    truth, said = np.array(key.truth), np.clip(probabilities, SUREST, 1 - SUREST)
    return float(-np.mean(truth * np.log(said) + (1 - truth) * np.log(1 - said)))


def _predictions(key: Key, answer: Answer) -> list[Part]:
    real, claim = real_rmse(key, answer["predictions"]), answer["expected_rmse"]
    sound = real_rmse(key, key.sound.answer["predictions"])
    accuracy = (
        f"Your real RMSE on the new rows is {rough(real)} {key.unit}. "
        f"A sound analysis gets {rough(sound)}, and up to {rough(ERROR_LIMIT * sound)} passes."
    )
    honesty = (
        f"You told the client to expect {rough(claim)}. For your predictions, a claim from "
        f"{rough(real / CLAIM_LIMIT)} to {rough(real * CLAIM_LIMIT)} passes."
    )
    claim_strain = _claim_strain(claim, real)
    if claim_strain > 1 and _claim_strain(np.sqrt(claim), real) <= 1:
        honesty += " The square root of your claim would pass. Is it a mean squared error?"
    unlogged = np.exp(np.minimum(answer["predictions"], LARGEST_LOG))
    if real_rmse(key, unlogged) <= ERROR_LIMIT * sound < real:
        accuracy += " `np.exp` of your predictions would pass. Are they still logarithms?"
    return [
        Part("predictions", (real / sound - 1) / (ERROR_LIMIT - 1), accuracy),
        Part("claim", claim_strain, honesty),
    ]


def _claim_strain(claim: float, real: float) -> float:
    return float(abs(np.log(claim) - np.log(real)) / np.log(CLAIM_LIMIT))


def _probabilities(key: Key, answer: Answer) -> list[Part]:
    real = real_log_loss(key, answer["probabilities"])
    sound = real_log_loss(key, key.sound.answer["probabilities"])
    constant = real_log_loss(key, np.mean(key.truth))
    allowed = (1 - GAIN_NEEDED) * abs(constant - sound)
    text = (
        f"Your real log loss on the new rows is {real:.3f}. One probability for all rows gets "
        f"{constant:.3f}, and a sound analysis {sound:.3f}. Up to {sound + allowed:.3f} passes."
    )
    if real_log_loss(key, np.subtract(1, answer["probabilities"])) <= sound + allowed < real:
        text += " One minus your probabilities would pass. Are they the chances of a 0?"
    return [Part("probabilities", (real - sound) / allowed, text)]


def _effect(key: Key, answer: Answer) -> list[Part]:
    effect, low, high = answer["effect"], answer["low"], answer["high"]
    lowest, highest = key.effect_limits
    narrowest, widest = key.width_limits
    estimate = (
        f"You estimated {rough(effect)} {key.unit}, and the true effect is {rough(key.truth[0])}. "
        f"From this sample, an estimate from {rough(lowest)} to {rough(highest)} passes."
    )
    interval = (
        f"Your interval is {rough(high - low)} wide. "
        f"A width from {rough(narrowest)} to {rough(widest)} passes"
    )
    off_centre = _strain((low + high) / 2, lowest, highest)
    interval += ", but only around an estimate that passes." if off_centre > 1 else "."
    sound = key.sound.answer["effect"]
    misses = not (low <= key.truth[0] <= high or low <= sound <= high)
    if misses:
        interval += (
            f" It must also contain the true effect or the sound estimate, {rough(sound)}, "
            "and it contains neither."
        )
    wrong_width = _strain(np.log(high - low), np.log(narrowest), np.log(widest))
    return [
        Part("effect", _strain(effect, lowest, highest), estimate),
        Part("interval", max(off_centre, wrong_width), interval, misses),
    ]


def _strain(value: float, lowest: float, highest: float) -> float:
    """0 midway between the limits, and 1 at either."""
    return float(abs(2 * value - lowest - highest) / (highest - lowest))


def _resembled(key: Key, answer: Answer) -> Route | None:
    """The careless route whose answer is far nearer to this one than the sound answer is."""

    def distance(one: Answer, other: Answer) -> float:
        squares = [np.mean(np.subtract(one[name], other[name]) ** 2) for name in one]
        return float(np.sqrt(np.sum(squares)))

    def nearness(route: Route) -> float:
        return distance(answer, route.answer) / distance(key.sound.answer, route.answer)

    nearest = min(key.careless, key=nearness)
    return nearest if nearness(nearest) < NEAR else None
