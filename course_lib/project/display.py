"""Findings and tables as a notebook shows them. Whatever came from the file stays plain text."""

import warnings
from dataclasses import dataclass
from html import escape
from typing import Literal

import pandas as pd

from course_lib.common.wording import listed, number
from course_lib.data.wording import quote
from course_lib.plots import Picture

LABELS = {"warning": "Take care. ", "stop": "Stopped. "}
PLAIN = "font-family:inherit;font-size:inherit;background:none;color:inherit;border:0;padding:0"


@dataclass(frozen=True)
class Finding:
    """A few plain sentences. An opinion waits until the learner has said what they see."""

    text: str
    kind: Literal["result", "aside", "warning", "stop"] = "result"  # the report omits asides
    is_opinion: bool = False


def warning(text: str) -> Finding:
    return Finding(text, "warning")


def boxes_for_missing_letters() -> "warnings.catch_warnings[None]":
    """Matplotlib draws a box for a letter that its font lacks, and need not warn as well."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def names(columns: object, most: int = 6) -> str:
    """Columns or labels as a phrase: 'TV' and 'Radio'."""
    return listed(map(quote, pd.Index(columns)), most)


def short(value: object, most: int = 28) -> str:
    """A value from the file, or a column's name, to fit a sentence, a table or an axis."""
    if pd.isna(value):
        return "(missing)"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number(value, 6)
    text = " ".join(str(value).split()).removesuffix(" 00:00:00")
    return text if len(text) <= most else text[: most - 1] + "…"


def verbatim(text: object) -> str:
    """Escaping stops HTML, and Jupyter looks for no maths inside `code`, so `$` stays `$`."""
    return f'<code style="{PLAIN};white-space:normal">{escape(str(text))}</code>'


@dataclass(frozen=True, repr=False)
class Findings:
    """Findings under a title, which must be clicked to show them if they are `folded`."""

    title: str
    findings: list[Finding]
    folded: bool = False

    def __repr__(self) -> str:
        return "\n".join(LABELS.get(one.kind, "") + one.text for one in self.findings)

    def _repr_html_(self) -> str:
        lines = [f'<summary style="opacity:0.7;font-size:0.9em">{verbatim(self.title)}</summary>']
        for one in self.findings:
            label = LABELS.get(one.kind, "")
            edge = "#c48a00" if label else "#8888"
            lines.append(
                f'<div style="border-left:3px solid {edge};padding:0 0.8em;margin:0.4em 0">'
                f"{label and f'<b>{label}</b>'}{verbatim(one.text)}</div>"
            )
        return "\n".join(["<details>" if self.folded else "<details open>", *lines, "</details>"])


@dataclass(frozen=True, repr=False)
class Table:
    """A small DataFrame, without its index. A bare one would have `$a$` typeset as maths."""

    frame: pd.DataFrame

    def __repr__(self) -> str:
        return self.frame.to_string(index=False)

    def _repr_html_(self) -> str:
        cells = self.frame.map(verbatim).rename(columns=verbatim)
        table = cells.to_html(index=False, escape=False, border=0)
        return table.replace("<table", '<table style="margin-left:0;table-layout:auto"', 1)


Shown = Finding | Table | Picture
