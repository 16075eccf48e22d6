"""Write a fitted model's equation as text or HTML."""

from collections.abc import Sequence
from html import escape

from course_lib.common.arrays import Vector
from course_lib.common.wording import number

MOST_TERMS = 31


def equation_text(
    left: str, intercept: float, weights: Vector, terms: Sequence[str], digits: int = 5
) -> str:
    """The equation on one line, with each weight to so many significant digits.

    >>> equation_text("predicted price", 20.0, [1.5, -2 / 3], ["area", "age"])
    'predicted price = 20 + 1.5 × area - 0.66667 × age'
    """
    parts = [f"{left} = {number(intercept, digits, '-')}"]
    for weight, term in zip(weights[:MOST_TERMS], terms, strict=False):
        parts.append(f"{'-' if weight < 0 else '+'} {number(abs(weight), digits, '-')} × {term}")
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
