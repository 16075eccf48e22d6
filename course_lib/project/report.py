"""Findings and tables as a notebook shows them. Whatever came from the file stays plain text."""

from dataclasses import dataclass
from html import escape
from typing import Literal

import pandas as pd

LABELS = {"note": "", "result": "", "warning": "Take care. ", "stop": "Stopped. "}


@dataclass(frozen=True)
class Finding:
    """A few plain sentences. The summary repeats every kind but a note."""

    text: str
    kind: Literal["note", "result", "warning", "stop"] = "note"


def warning(text: str) -> Finding:
    return Finding(text, "warning")


def _verbatim(text: object) -> str:
    """Escaping stops HTML, and Jupyter looks for no maths inside `code`, so `$` stays `$`."""
    style = "font-family:inherit;font-size:inherit;"  # an unrun notebook drops `font:inherit`
    style += "background:none;color:inherit;border:0;padding:0;white-space:normal"
    return f'<code style="{style}">{escape(str(text))}</code>'


@dataclass(frozen=True, repr=False)
class Report:
    """Findings under a title that says which file they are about."""

    title: str
    findings: list[Finding]

    def __repr__(self) -> str:
        return "\n".join(LABELS[finding.kind] + finding.text for finding in self.findings)

    def _repr_html_(self) -> str:
        lines = [f'<div style="opacity:0.7;font-size:0.9em">{_verbatim(self.title)}</div>']
        for finding in self.findings:
            label = LABELS[finding.kind]
            edge = "#c48a00" if label else "#8888"
            lines.append(
                f'<div style="border-left:3px solid {edge};padding:0 0.8em;margin:0.4em 0">'
                f"{label and f'<b>{label}</b>'}{_verbatim(finding.text)}</div>"
            )
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Table:
    """A small DataFrame, without its index. A bare one would have `$a$` typeset as maths."""

    frame: pd.DataFrame

    def __repr__(self) -> str:
        return self.frame.to_string(index=False)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{_verbatim(name)}</th>" for name in self.frame.columns)
        body = "\n".join(
            "<tr>" + "".join(f"<td>{_verbatim(cell)}</td>" for cell in row) + "</tr>"
            for row in self.frame.itertuples(index=False)
        )
        return (
            '<div style="overflow-x:auto"><table style="margin-left:0;table-layout:auto">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )
