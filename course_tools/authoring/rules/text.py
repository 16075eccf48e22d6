"""The rules for a lesson's headings, teaching notes, links and terms, and for a lab's imports."""

import ast
import re
from collections.abc import Iterator

from course_lib.lessons import lessons
from course_lib.lessons.blocks import Fault
from course_tools.authoring import terms
from course_tools.authoring.rules.essentials import Contents

LOCAL_LINK = re.compile(r"\]\((?!https?:|#)([^)#]+)")
LAB_IMPORTS = {"check", "hint", "solution", "quiz", "review", "progress", "case", "datasets"}


def faults(contents: Contents) -> Iterator[Fault]:
    for rule in (_title, _sections, _links, _bold_terms, _lab_imports):
        yield from rule(contents)


def _title(contents: Contents) -> Iterator[Fault]:
    if not (contents.parts and contents.parts[0].text.startswith("# ")):
        yield Fault(1, "Start with a title, such as '# 12. My lesson'.")


def _sections(contents: Contents) -> Iterator[Fault]:
    notes = contents.of_kind("teach")
    seen = set()
    for heading in contents.of_kind("prose"):
        if not heading.text.startswith("## "):
            continue
        count = sum(note.section == heading.section for note in notes)
        if heading.section in seen:
            yield Fault(heading.line, "An earlier section has the same heading.")
        elif count != 1:
            yield Fault(heading.line, f"This section needs one ::teach note, and has {count}.")
        seen.add(heading.section)
    for note in notes:
        if not note.section:
            yield Fault(note.line, "A ::teach note must be under a ## heading.")


def _links(contents: Contents) -> Iterator[Fault]:
    course = lessons()
    notebooks = {one.notebook.name for one in course}
    linked = set()
    for part in contents.of_kind("prose"):
        for block in part.blocks:
            for target in LOCAL_LINK.findall(terms.CODE.sub("", block.text)):
                linked.add(target)
                if target not in notebooks:
                    yield Fault(block.line, f"The link to {target} leads to no lesson's notebook.")
    for lab in course:
        is_its_lab = lab.is_lab and lab.number == f"{contents.lesson.number}b"
        if is_its_lab and lab.notebook.name not in linked:
            yield Fault(1, f"This lesson needs a link to its lab, {lab.notebook.name}.")


def _bold_terms(contents: Contents) -> Iterator[Fault]:
    known = terms.defined_or_emphasised()
    for part in contents.of_kind("prose"):
        for block in part.blocks:
            for term in terms.in_bold(block.text):
                if terms.key(term) not in known and any(map(str.isalpha, term)):
                    advice = "Add it to glossary.md or, if it is not a term, to emphasis.txt."
                    yield Fault(block.line, f"**{term}** is in bold. {advice}")


def _lab_imports(contents: Contents) -> Iterator[Fault]:
    """In a lab, the standard tools do the work."""
    for part, code in contents.code if contents.lesson.is_lab else []:
        if any(map(_is_course_tool, ast.walk(ast.parse(code)))):
            names = ", ".join(sorted(LAB_IMPORTS - {"datasets"}))
            allowed = f"{names}, datasets.path and datasets.card"
            yield Fault(part.line, f"From course_lib, a lab may use only {allowed}.")


def _is_course_tool(node: ast.AST) -> bool:
    match node:
        case ast.ImportFrom(module="course_lib", names=names):
            return not {one.name for one in names} <= LAB_IMPORTS
        case ast.ImportFrom(module=str(module)):
            return module.startswith("course_lib")
        case ast.Attribute(value=ast.Name(id="datasets"), attr=attribute):
            return attribute not in ("path", "card")
    return False
