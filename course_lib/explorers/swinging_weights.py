"""Lesson 03: correlated features make the weights unstable, but not the predictions."""

import numpy as np

from course_lib.common.arrays import Matrix
from course_lib.explorers import kit
from course_lib.plots.style import ACCENT, ERROR, FIT, GUIDE, INK, Look

ROWS, SAMPLES = 25, 30
TRUE_WEIGHTS = np.array([0.0, 3.0, 1.0])
THIN: Look = {"markersize": 3, "linewidth": 1.2}
LOOKS: dict[str, Look] = {
    "w₁": {"color": FIT, "marker": "o", **THIN},
    "w₂": {"color": ACCENT, "marker": "s", "linestyle": "--", **THIN},
}


def samples(correlation: float, seed: int, batch: int = 0) -> tuple[Matrix, Matrix]:
    """A design matrix whose two features have exactly this correlation, and targets, one a sample.

    The features have mean 0 and standard deviation 1, and so has the noise on average.
    """
    raw = np.column_stack([np.ones(ROWS), np.random.default_rng(seed).uniform(size=(ROWS, 2))])
    Q, R = np.linalg.qr(raw)
    ones, first, other = (Q * np.sign(R.diagonal())).T * np.sqrt(ROWS)
    second = correlation * first + np.sqrt(1 - correlation**2) * other
    design = np.column_stack([ones, first, second])
    noise = np.random.default_rng([seed, batch, 1]).normal(size=(SAMPLES, ROWS))
    return design, design @ TRUE_WEIGHTS + noise


def swinging_weights(seed: int = 0) -> kit.Explorer:
    """Raise the correlation of two simulated features, and refit on many samples of the target.

    >>> swinging_weights().set("correlation", 0.9).readout["VIF"]
    '5.3'
    """
    description = f"""Made-up data: y = 3x₁ + x₂ + scatter, measured {SAMPLES} times over on the
        same {ROWS} rows. Each sample gives its own weights, and its own prediction for the ring, a
        new row that you can drag. Dotted lines mark the truth."""
    with kit.Explorer(description, panels=3, size=(2.9, 3.1)) as ex:
        features, swings, misses = ex.axes
        features.set(title="The features", xlabel="x₁", ylabel="x₂", xlim=(-3, 3), ylim=(-3, 3))
        swings.set(title="The weights", ylabel="fitted weight", ylim=(-4, 8))
        misses.set(title="The ring's prediction", ylabel="prediction − truth", ylim=(-6, 6))
        for ax, truths in (swings, TRUE_WEIGHTS[1:]), (misses, [0]):
            ax.set(xlabel="sample", xlim=(0, SAMPLES + 1))
            ax.hlines(truths, 0, SAMPLES + 1, color=GUIDE, linestyle=":", linewidth=1)
        ex.legend(swings, LOOKS)
        correlation = ex.slider("correlation", 0, 0.99, step=0.01)
        ring = ex.handle(features, "new row", 1, 1, colour=INK)
        batch = ex.button("New samples")

        @ex.draw
        def draw() -> None:
            design, targets = samples(correlation.value, seed, batch.value)
            weights = np.linalg.lstsq(design, targets.T)[0]
            errors = np.array([1, ring.x, ring.y]) @ (weights - TRUE_WEIGHTS[:, None])
            kit.dots(features, design[:, 1], design[:, 2], markersize=5)
            for values, (name, look) in zip(weights[1:], LOOKS.items(), strict=True):
                swings.plot(range(1, SAMPLES + 1), values, **look)
                ex.show(f"spread of {name}", values.std(), decimals=2)
            misses.plot(range(1, SAMPLES + 1), errors, "D-", color=ERROR, **THIN)
            ex.show("spread of prediction", errors.std(), decimals=2)
            ex.show("VIF", 1 / (1 - correlation.value**2), decimals=1)

    return ex
