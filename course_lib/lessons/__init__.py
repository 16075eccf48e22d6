"""Find the lessons and read their sources. docs/author/writing-a-lesson.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parents[1]
INSTALLED = (_PACKAGE / "notebooks").is_dir()  # a wheel carries the lessons inside the package
FOLDER = (_PACKAGE if INSTALLED else _PACKAGE.parent) / "notebooks"

QUOTED = re.compile(r"\{\{ (.+?) \}\}")  # {{ slope:.2f }} in prose
QUIZ = re.compile(r"^::quiz (\w+).*(?:\n.+)*", re.MULTILINE)  # a question, up to a blank line
PERSONAL = ("progress(", "review(")  # cells that show one learner's own record

Kind = Literal["prose", "code", "verify", "exercise", "quiz", "teach", "site"]


@dataclass(frozen=True)
class Part:
    """One piece of a lesson. For an exercise or a quiz, `text` is its id."""

    kind: Kind
    text: str
    section: str  # made from the `##` heading above; "" before the first
    typed: str = ""  # for code that an instructor types live: the name that `fill` knows it by
    prompt: str = ""  # and the line that stands in for it
    stored: bool = True  # whether the built notebook keeps this code's output
    alt: str = ""  # what the picture shows, for code that draws with plain matplotlib


@dataclass(frozen=True)
class Lesson:
    """The source file of a lesson or of its lab, and what follows from it."""

    source: Path

    @property
    def is_lab(self) -> bool:
        return self.source.name.startswith("lab_")

    @property
    def name(self) -> str:
        """The notebook's name, without its ending."""
        folder = self.source.parent.name
        return f"{folder.partition('_')[0]}b_{self.source.stem}" if self.is_lab else folder

    @property
    def number(self) -> str:
        """Such as "02" for a lesson, and "02b" for its lab."""
        return self.name.partition("_")[0]

    @property
    def exercise_file(self) -> Path:
        return self.source.with_name("steps.py" if self.is_lab else "exercises.py")

    @property
    def notebook(self) -> Path:
        """Where the built learner notebook lives."""
        return self.source.parents[2] / f"{self.name}.ipynb"

    @property
    def title(self) -> str:
        heading = re.search(r"^# (?:\d+b?\. )?(.+)", self.source.read_text("utf-8"), re.MULTILINE)
        if heading is None:
            raise ValueError(f"{self.name} needs a title, such as '# 12. My lesson'.")
        return heading[1]

    def parts(self) -> list[Part]:
        return list(_parts(self.source.read_text("utf-8")))


@cache
def _parts(source: str) -> list[Part]:
    import jupytext

    parts: list[Part] = []
    section = ""
    for cell in jupytext.reads(source, fmt="md").cells:
        if cell.cell_type == "code":
            name, _, prompt = cell.metadata.get("type", "").partition(": ")
            kind: Kind = "verify" if "verify" in cell.metadata else "code"
            stored = cell.metadata.get("stored", not cell.source.startswith(PERSONAL))
            alt = cell.metadata.get("alt", "")
            parts.append(Part(kind, cell.source, section, name, prompt, stored, alt))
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
    directive = r"^(::(?:teach|site|quiz).*(?:\n.+)*|::.*)"
    for piece in re.split(rf"{directive}|^(?=###? )", markdown, flags=re.MULTILINE):
        if not piece or not (piece := piece.strip()):
            continue
        word, _, rest = piece.partition(" ")
        if word == "::teach":
            yield "teach", rest
        elif word == "::site":
            yield "site", rest
        elif word == "::exercise":
            yield "exercise", rest
        elif word == "::quiz":
            yield "quiz", rest.split()[0]
        elif word.startswith("::"):
            known = "::exercise ID, ::quiz ID, ::teach MINUTES, ::site TEXT"
            raise ValueError(f"{piece!r} is not one of {known}.")
        else:
            yield "prose", piece


def lessons() -> list[Lesson]:
    """Every lesson in order, each followed by its lab."""
    return [
        Lesson(path)
        for folder in sorted((FOLDER / "source").glob("[0-9]*"))
        for path in [*folder.glob("lesson.md"), *folder.glob("lab_*.md")]
    ]


def lesson(number: str) -> Lesson:
    """The lesson or lab with this number, such as "02" or "02b"."""
    known = {one.number: one for one in lessons()}
    if (key := re.sub(r"^\d(?!\d)", r"0\g<0>", str(number).lower())) not in known:
        raise ValueError(f"There is no lesson {number!r}. The lessons are {', '.join(known)}.")
    return known[key]


def titles() -> dict[str, str]:
    """Each lesson's title, by its number."""
    return {one.number: one.title for one in lessons()}
