"""The terms that lessons set in bold, and the glossary that defines them."""

import re

from course_lib.lessons import FOLDER, slug

GLOSSARY = FOLDER / "source" / "glossary.md"
EMPHASIS = FOLDER / "source" / "emphasis.txt"  # what is in bold but is no term, one to a line

BOLD = re.compile(r"\*\*(?=\S)(.+?)\*\*")
CODE = re.compile(r"```.*?```|`[^`]*`|\{\{ .+? \}\}", re.DOTALL)
ENTRY = re.compile(r"^- ((?:\*\*.+?\*\*(?:, )?)+): (.+)$", re.MULTILINE)


def key(term: str) -> str:
    """What two spellings of a term share.

    >>> key("Least-squares lines") == key("least squares line")
    True
    """
    return slug(term).removesuffix("s")


def in_bold(prose: str) -> list[str]:
    return BOLD.findall(CODE.sub("", prose))


def entries(written: str) -> list[tuple[list[str], str]]:
    """The names and the definition in each line such as `- **weight**, **coefficient**: ...`."""
    return [(BOLD.findall(names), meaning) for names, meaning in ENTRY.findall(written)]


def defined_or_emphasised() -> set[str]:
    """The keys of everything that a lesson may set in bold."""
    defined = [name for names, _ in entries(GLOSSARY.read_text("utf-8")) for name in names]
    return set(map(key, defined + EMPHASIS.read_text("utf-8").splitlines()))
