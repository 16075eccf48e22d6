"""What an audit returns, and how a notebook shows it. Text from the tables stays plain text."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from html import escape

from course_lib.common.wording import counted
from course_lib.plots import Picture

PLAIN = "font:inherit;background:none;color:inherit;border:0;padding:0;white-space:normal"


@dataclass(frozen=True)
class Finding:
    """What one check measured, and what to check next. `columns` are those that it is about."""

    kind: str
    text: str
    is_warning: bool
    columns: tuple[Hashable, ...] = ()


def warning(kind: str, text: str, columns: Iterable[Hashable] = ()) -> Finding:
    return Finding(kind, text, True, tuple(columns))


def note(kind: str, text: str, columns: Iterable[Hashable] = ()) -> Finding:
    return Finding(kind, text, False, tuple(columns))


@dataclass(frozen=True, repr=False)
class Audit:
    """The findings, in the order of the checks, and a picture of the residuals."""

    findings: list[Finding]
    picture: Picture

    @property
    def warnings(self) -> list[Finding]:
        """The findings to look into before you trust the model or its score."""
        return [finding for finding in self.findings if finding.is_warning]

    @property
    def notes(self) -> list[Finding]:
        """The other findings."""
        return [finding for finding in self.findings if not finding.is_warning]

    def _heading(self) -> str:
        if self.warnings:
            return f"Audit: {counted(len(self.warnings), 'warning')}."
        return "Audit: no warnings. These checks cannot find every fault."

    def __repr__(self) -> str:
        lines = [f"{_label(finding)} {finding.text}" for finding in self.warnings + self.notes]
        return "\n".join([self._heading(), *lines])

    def _repr_html_(self) -> str:
        paragraphs = "".join(map(_paragraph, self.warnings + self.notes))
        picture = self.picture._repr_mimebundle_()["text/html"]
        return f'<div style="max-width:55em"><b>{self._heading()}</b>{paragraphs}{picture}</div>'


def _label(finding: Finding) -> str:
    return "Warning:" if finding.is_warning else "Note:"


def _paragraph(finding: Finding) -> str:
    """Jupyter looks for no maths inside `code`, so a `$` in a column's name stays a `$`."""
    edge = "#c48a00" if finding.is_warning else "#8888"
    return (
        f'<div style="border-left:3px solid {edge};padding:0 0.8em;margin:0.6em 0">'
        f'<b>{_label(finding)}</b> <code style="{PLAIN}">{escape(finding.text)}</code></div>'
    )
