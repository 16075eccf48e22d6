"""Find the lessons and read their sources. docs/writing-a-lesson.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parents[1]
INSTALLED = (_PACKAGE / "notebooks").is_dir()  # a wheel carries the lessons inside the package
FOLDER = (_PACKAGE if INSTALLED else _PACKAGE.parent) / "notebooks"

Kind = Literal["prose", "code", "verify", "exercise", "quiz", "teach"]


@dataclass(frozen=True)
class Part:
    """One piece of a lesson. For an exercise or a quiz, `text` is its id."""

    kind: Kind
    text: str
    section: str  # made from the `##` heading above; "" before the first
    typed: str = ""  # for code that an instructor types live: the name that `fill` knows it by
    prompt: str = ""  # and the line that stands in for it


@dataclass(frozen=True)
class Lesson:
    """A lesson's source file, and what follows from it."""

    source: Path

    @property
    def number(self) -> str:
        return self.source.stem.partition("_")[0]

    @property
    def notebook(self) -> Path:
        """Where the built learner notebook lives."""
        return self.source.parent.parent / f"{self.source.stem}.ipynb"

    @property
    def title(self) -> str:
        heading = re.search(r"^# (?:\d+\. )?(.+)", self.source.read_text("utf-8"), re.MULTILINE)
        if heading is None:
            raise ValueError(f"{self.source.name} needs a title, such as '# 12. My lesson'.")
        return heading[1]

    def parts(self) -> list[Part]:
        import jupytext

        parts: list[Part] = []
        section = ""
        for cell in jupytext.reads(self.source.read_text("utf-8"), fmt="md").cells:
            if cell.cell_type == "code":
                name, _, prompt = cell.metadata.get("type", "").partition(": ")
                kind: Kind = "verify" if "verify" in cell.metadata else "code"
                parts.append(Part(kind, cell.source, section, name, prompt))
                continue
            for kind, text in _split_markdown(cell.source):
                if text.startswith("## "):
                    section = slug(text.splitlines()[0])
                parts.append(Part(kind, text, section))
        return parts


def slug(heading: str) -> str:
    """A heading as a name.

    >>> slug("## The cost, in kg")
    'the-cost-in-kg'
    """
    return "-".join(re.findall(r"\w+", heading.lower()))


def _split_markdown(markdown: str) -> Iterator[tuple[Kind, str]]:
    """Cut before each heading, and around each paragraph that starts with `::`."""
    directive = r"^(::teach.*(?:\n.+)*|::.*)"
    for piece in re.split(rf"{directive}|^(?=###? )", markdown, flags=re.MULTILINE):
        if not piece or not (piece := piece.strip()):
            continue
        word, _, rest = piece.partition(" ")
        if word == "::teach":
            yield "teach", rest
        elif word == "::exercise":
            yield "exercise", rest
        elif word == "::quiz":
            yield from (("quiz", id) for id in rest.split())
        elif word.startswith("::"):
            raise ValueError(f"{piece!r} is not one of ::exercise ID, ::quiz IDS, ::teach MINUTES.")
        else:
            yield "prose", piece


def lessons() -> list[Lesson]:
    """Every lesson, in order."""
    return [Lesson(path) for path in sorted((FOLDER / "source").glob("[0-9]*.md"))]


def lesson(number: str) -> Lesson:
    """The lesson with this number, such as "02"."""
    known = {one.number: one for one in lessons()}
    if (key := str(number).zfill(2)) not in known:
        raise ValueError(f"There is no lesson {number!r}. The lessons are {', '.join(known)}.")
    return known[key]


def titles() -> dict[str, str]:
    """Each lesson's title, by its number."""
    return {one.number: one.title for one in lessons()}
