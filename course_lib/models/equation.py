"""A fitted equation, written out for people."""

from collections.abc import Sequence
from html import escape

from course_lib.common.arrays import Vector

MOST_TERMS = 31


def equation_text(
    left: str, intercept: float, weights: Vector, terms: Sequence[str], digits: int = 5
) -> str:
    """The equation on one line, with each weight to so many significant digits.

    >>> equation_text("predicted price", 20.0, [1.5, -2 / 3], ["area", "age"])
    'predicted price = 20 + 1.5 × area - 0.66667 × age'
    """
    parts = [f"{left} = {_rounded(intercept, digits)}"]
    for weight, term in zip(weights[:MOST_TERMS], terms, strict=False):
        parts.append(f"{'-' if weight < 0 else '+'} {_rounded(abs(weight), digits)} × {term}")
    if len(terms) > MOST_TERMS:
        parts.append(f"+ ... ({len(terms) - MOST_TERMS:,} more)")
    return " ".join(parts)


def equation_html(title: str, equation: str) -> str:
    """The equation under a title. Jupyter looks for no maths inside `code`, so `$` stays `$`."""
    plain = "background:none;color:inherit;padding:0;white-space:pre-wrap"
    return (
        '<div style="border-left:3px solid #8888;padding:0.2em 0.8em">'
        f'<code style="{plain};opacity:0.75">{escape(title)}</code><br>'
        f'<code style="{plain};font-size:1.1em">{escape(equation)}</code></div>'
    )


def _rounded(number: float, digits: int) -> str:
    if 1e4 <= abs(number) < 1e12:  # in full, as 1,866,644 reads better than 1.8666e+06
        return f"{number:,.{max(digits, len(f'{abs(number):.0f}'))}g}"
    return f"{number + 0.0:.{digits}g}"
