"""The exact path: the normal equation, summed with no rounding and solved with 150 digits.

The normal equation is only inaccurate because of rounding. With none in the sums over the rows,
what remains is a small system, which is quick to solve in high precision.
"""

from contextlib import nullcontext, suppress
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from course_lib.common.arrays import Matrix, Vector
from course_lib.numerics.accurate.basis import Basis, choose_basis, decimals, scale_for
from course_lib.numerics.accurate.fit import Fit
from course_lib.numerics.accurate.gram import exact_gram
from course_lib.numerics.accurate.pairs import Pair
from course_lib.numerics.rank import ROUNDING, is_dependent

DIGITS = 150
ZERO = Decimal("1e-90")  # a value this small, relative to its scale, is treated as zero
POWER_ROUNDING = Decimal(2) ** -60  # powers have 106 bits, and a weight needs 46 of them
BLURRED_ROUNDING = Decimal(2) ** -16  # a blurred basis may cost 16 of those bits, and no more
MAX_COLUMNS = 500


class DependentColumns(ValueError):
    """Term `column` is a weighted sum of the terms in `sources`. Term 0 is the column of ones."""

    def __init__(self, column: int, sources: list[int]) -> None:
        super().__init__(column, sources)
        self.column, self.sources = column, sources


@dataclass
class ExactUncertainty:
    """Uncertainty that was computed during the fit, in high precision."""

    whitener: Pair
    unit_errors: Vector
    vif: Vector


def exact_fit(X: Matrix, y: Vector, intercept: bool, degrees: tuple[int, ...]) -> Fit:
    """The least-squares fit, however ill-conditioned, unless the columns are dependent."""
    if sum(degrees) > MAX_COLUMNS:
        raise ValueError(
            f"These {sum(degrees):,} columns need exact arithmetic, as they may be nearly "
            f"dependent, and its limit is {MAX_COLUMNS} columns. Use fewer, or use Ridge."
        )
    y_scale = scale_for(np.abs(y).max())
    with localcontext(Context(prec=DIGITS)):
        for blurred in (True, False):  # Only powers of tightly bunched values need the second.
            basis = choose_basis(X, intercept, degrees, blurred)
            gram = exact_gram(basis, X, y, y_scale)
            can_retry = blurred and max(degrees) > 1
            allowed = BLURRED_ROUNDING if can_retry else POWER_ROUNDING
            with suppress(DependentColumns) if can_retry else nullcontext():
                rounding = _rounding(basis, gram, allowed)
                rows, squares = _orthogonalize(gram, rounding, intercept)
                break
        weights, whitener = -rows[-1:, :-1], rows[:-1, :-1] / np.sqrt(squares[:-1, None])
        y_length, y_unit = gram[-1, -1].sqrt(), 1 / Decimal(y_scale)
        rss = squares[-1] if squares[-1] > ZERO * y_length**2 else Decimal(0)
        _require_comparable_targets(
            y, float(rss.sqrt() * y_unit), 1e17 if max(degrees) > 1 else 1e60
        )

        raw = _in_raw_powers(basis, np.vstack([weights, whitener]))
        variances = (raw[1:] ** 2).sum(axis=0)
        raw_weights = np.where(raw[0] ** 2 > (ZERO * y_length) ** 2 * variances, raw[0], 0)
        return Fit(
            n=len(X),
            intercept=intercept,
            weights=_as_floats(raw_weights * y_unit),
            residual_norm=float(rss.sqrt() * y_unit),
            y_spread=float(np.std((y - y[0]) * y_scale) / y_scale),
            basis=basis,
            basis_weights=_as_pair(weights),
            y_scale=y_scale,
            uncertainty=ExactUncertainty(
                whitener=_as_pair(whitener),
                unit_errors=np.sqrt(variances).astype(float),
                vif=(_raw_spreads(basis, gram, intercept) * variances[1:]).astype(float),
            ),
            method="exact",
        )


def _orthogonalize(
    gram: np.ndarray, rounding: np.ndarray, intercept: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Gram-Schmidt: for each column, what is left after a fit to the columns before it.

    Row j of the first result holds the weights that give that remainder, and entry j of the second
    is its sum of squares. The last column is y, so the last row is the fit that was asked for.
    """
    m, first = len(gram), 0 if intercept else 1
    rows, squares = np.full((m, m), Decimal(0)), np.full(m, Decimal(1))
    for j in range(first, m):
        rows[j, j] = Decimal(1)
        for k in range(first, j):
            earlier = rows[k, : k + 1]
            rows[j, : k + 1] -= earlier * (earlier @ gram[j, : k + 1] / squares[k])
        squares[j] = rows[j] @ gram[j]
        if j < m - 1 and is_dependent(abs(squares[j]).sqrt(), rows[j, :-1], rounding):
            noise = np.abs(rows[j, :-1]) @ rounding
            shares = rows[j, :j] ** 2 * gram.diagonal()[:j]
            matters = shares > max(noise**2, gram[j, j] / 10**16)
            raise DependentColumns(j, np.flatnonzero(matters).tolist())
    return rows, squares


def _require_comparable_targets(y: Vector, residual_norm: float, limit: float) -> None:
    """Raise if a few targets are so large that the fit cannot resolve the others."""
    smallest = np.abs(y).max() / limit
    if residual_norm < smallest and np.quantile(np.abs(y[y != 0]), 0.25) < smallest / 1e3:
        raise ValueError(
            f"The largest value of y is over {limit:g} times many of the others, which is "
            "the limit for this fit. Look for a faulty row, or fit the logarithm of y."
        )


def _rounding(basis: Basis, gram: np.ndarray, of_powers: Decimal) -> np.ndarray:
    """For each term, the length of the largest rounding error that it may contain."""
    rounding = np.sqrt(gram.diagonal()[:-1]) * of_powers
    for _, j, *_ in basis.features():
        centre = Decimal(basis.centre[j - 1])
        raw_squares = gram[j, j] + 2 * centre * gram[0, j] + centre**2 * gram[0, 0]
        rounding[j] = raw_squares.sqrt() * Decimal(ROUNDING)
    return rounding


def _in_raw_powers(basis: Basis, rows: np.ndarray) -> np.ndarray:
    """Rows of weights for the basis terms, rewritten as weights for 1, x, x^2, ..."""
    raw = rows.copy()
    for terms in basis.features():
        raw[:, terms] = raw[:, terms] @ basis.to_powers(terms)
    return raw


def _raw_spreads(basis: Basis, gram: np.ndarray, intercept: bool) -> np.ndarray:
    """The sum of squares of each raw power, about its mean if there is an intercept."""
    spreads = []
    for terms in basis.features():
        powers = basis.from_powers(terms)[1:]
        products = powers @ gram[np.ix_(terms, terms)]
        from_mean = intercept * products[:, 0] ** 2 / gram[0, 0]
        spreads.append((products * powers).sum(axis=1) - from_mean)
    return np.concatenate(spreads)


def _as_pair(values: np.ndarray) -> Pair:
    high = values.astype(float)
    return high, (values - decimals(high)).astype(float)


def _as_floats(weights: np.ndarray) -> Vector:
    floats = weights.astype(float)
    if not np.isfinite(floats).all() or ((weights != 0) & (np.abs(floats) < 1e-310)).any():
        raise ValueError(
            "In these units a weight would be outside the limits of a float, 1e-308 to 1e308. "
            "Rescale X or y, so that their values are nearer 1."
        )
    return floats
