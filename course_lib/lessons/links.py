"""Turn links to lessons that a folder lacks into plain text, and back again.

The plain text keeps the link's address in an attribute that no reader sees. So the link can be
restored exactly, even in a cell that the learner has edited.
"""

import re
from collections.abc import Container

LINK = re.compile(r'\[([^\[\]\n]+)\]\(((\d+b?)_\w+)\.ipynb(#[^)"\s]*)?\)')
HIDDEN = re.compile(
    r'<span data-lesson="(\w+)(#[^"\n]*)?">([^<\n]+?)(?: <small>[^<]*</small>)?</span>'
)
REMARK = " <small>(not included yet)</small>"


def restored(markdown: str) -> str:
    """The text with every link that `only_to` took out."""
    if "data-lesson" not in markdown:  # quicker, for the many texts that `cell_id` asks about
        return markdown
    return HIDDEN.sub(r"[\3](\1.ipynb\2)", markdown)


def only_to(numbers: Container[str], markdown: str) -> str:
    """The text with links to these lessons, and to no others.

    >>> hidden = only_to({"04"}, "Next, [costs](05_costs.ipynb).")
    >>> hidden
    'Next, <span data-lesson="05_costs">costs <small>(not included yet)</small></span>.'
    >>> only_to({"04", "05"}, hidden)
    'Next, [costs](05_costs.ipynb).'
    """
    return "\n".join(_line(numbers, line) for line in restored(markdown).split("\n"))


def _line(numbers: Container[str], line: str) -> str:
    def hide(link: re.Match[str]) -> str:
        words, name, number, section = link.groups(default="")
        if number in numbers or "<" in words:  # `restored` could not find the end of such words
            return link[0]
        is_lab_in_table = line.endswith("|") and number.endswith("b")  # its lesson has the remark
        remark = "" if is_lab_in_table else REMARK
        return f'<span data-lesson="{name}{section}">{words}{remark}</span>'

    return LINK.sub(hide, line)
