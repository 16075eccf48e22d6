"""The exact path: the normal equation, summed with no rounding and solved with 150 digits.

The normal equation is only inaccurate because of rounding. With none in the sums over the rows, what
remains is a small system, where digits are cheap.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from course_lib.arrays import Matrix, Vector
from course_lib.solvers.accurate.fit import Basis, Fit
from course_lib.solvers.accurate.gram import exact_gram
from course_lib.solvers.accurate.pairs import Pair

DIGITS = 150
ZERO = Decimal("1e-90")  # anything this small, beside its natural size, is zero but for rounding
DATA_ROUNDING = Decimal(2) ** -50  # what a few float operations leave in a column of X
POWER_ROUNDING = Decimal(2) ** -60  # powers have 106 bits, and a weight needs 46 of them
MAX_COLUMNS = 500

decimals = np.frompyfunc(Decimal, 1, 1)


class DependentColumns(ValueError):
    """Term `column` is a weighted sum of the terms in `sources`. Term 0 is the column of ones."""

    def __init__(self, column: int, sources: list[int]) -> None:
        super().__init__(column, sources)
        self.column, self.sources = column, sources


@dataclass
class ExactUncertainty:
    """Uncertainty that was worked out with the fit, while all its digits were at hand."""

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
    basis, y_scale = _choose_basis(X, intercept, degrees), float(_scale(np.abs(y).max()))
    with localcontext(Context(prec=DIGITS)):
        gram = exact_gram(basis, X, y, y_scale)
        rows, squares = _orthogonalize(gram, _rounding(basis, gram), intercept)
        weights, whitener = -rows[-1:, :-1], rows[:-1, :-1] / np.sqrt(squares[:-1, None])
        y_length, y_unit = gram[-1, -1].sqrt(), 1 / Decimal(y_scale)
        rss = squares[-1] if squares[-1] > ZERO * y_length**2 else Decimal(0)

        raw = _in_raw_powers(basis, np.vstack([weights, whitener]))
        variances = (raw[1:] ** 2).sum(axis=0)
        raw_weights = np.where(raw[0] ** 2 > (ZERO * y_length) ** 2 * variances, raw[0], 0)
        return Fit(
            n=len(X),
            intercept=intercept,
            weights=_as_floats(raw_weights * y_unit),
            residual_norm=float(rss.sqrt() * y_unit),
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


def _choose_basis(X: Matrix, intercept: bool, degrees: tuple[int, ...]) -> Basis:
    low, high = X.min(axis=0), X.max(axis=0)
    if not intercept:
        centre = np.zeros(len(low))
    elif max(degrees) > 1:
        centre = np.array([np.quantile(x, 0.5, method="lower") for x in X.T])
    else:  # Floats within a factor of two of each other subtract exactly. The rest need no shift.
        centre = np.where((high <= 2 * low) | (low >= 2 * high), X[0], 0.0)
    scale = _scale(np.maximum(high / 2 - centre / 2, centre / 2 - low / 2)) / 2
    scale[low == high] = _scale(np.abs(low[low == high]))
    return Basis(scale, centre * scale, degrees)


def _scale(size: Vector) -> Vector:
    """The power of two that brings each size just under 1."""
    return np.ldexp(1.0, -np.maximum(np.frexp(size)[1], -1000))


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
        noise = np.abs(rows[j, :-1]) @ rounding
        if j < m - 1 and squares[j] <= noise**2:
            shares = rows[j, :j] ** 2 * gram.diagonal()[:j]
            matters = shares > max(noise**2, gram[j, j] / 10**16)
            raise DependentColumns(j, np.flatnonzero(matters).tolist())
    return rows, squares


def _rounding(basis: Basis, gram: np.ndarray) -> np.ndarray:
    """For each term, the length of the rounding that it may hold, which is no information."""
    rounding = np.sqrt(gram.diagonal()[:-1] + Decimal(0)) * POWER_ROUNDING
    for terms, centre, _ in _features(basis):
        j = terms[1]
        raw_squares = gram[j, j] + 2 * centre * gram[0, j] + centre**2 * gram[0, 0]
        rounding[j] = abs(raw_squares).sqrt() * DATA_ROUNDING
    return rounding


def _in_raw_powers(basis: Basis, rows: np.ndarray) -> np.ndarray:
    """Rows of weights for the basis terms, rewritten as weights for 1, x, x^2, ..."""
    raw = rows.copy()
    for terms, centre, scale in _features(basis):
        raw[:, terms] = raw[:, terms] @ _binomials(scale, -centre, len(terms))
    return raw


def _raw_spreads(basis: Basis, gram: np.ndarray, intercept: bool) -> np.ndarray:
    """The sum of squares of each raw power, about its mean if there is an intercept."""
    spreads = []
    for terms, centre, scale in _features(basis):
        powers = _binomials(1 / scale, centre / scale, len(terms))[1:]
        products = powers @ gram[np.ix_(terms, terms)]
        spreads += list(
            (products * powers).sum(axis=1) - intercept * products[:, 0] ** 2 / gram[0, 0]
        )
    return np.array(spreads)


def _features(basis: Basis) -> Iterator[tuple[list[int], Decimal, Decimal]]:
    """For each feature: where its powers 0, 1, 2, ... are among the terms, its centre and scale."""
    start = 1
    for degree, centre, scale in zip(basis.degrees, basis.centre, basis.scale, strict=True):
        yield [0, *range(start, start + degree)], Decimal(centre), Decimal(scale)
        start += degree


def _binomials(a: Decimal, b: Decimal, size: int) -> np.ndarray:
    """Row k holds the weights of 1, x, x^2, ... in (a x + b)^k."""
    table = np.full((size, size), Decimal(0))
    table[0, 0] = Decimal(1)
    for k in range(1, size):
        table[k] = b * table[k - 1]
        table[k, 1:] += a * table[k - 1, :-1]
    return table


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
