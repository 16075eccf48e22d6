"""What slides keep of a lesson's prose. The rest is for the instructor to say.

They keep headings, formulas, tables, lists and quotes, the paragraph that leads into any of those
or into a cell, and a paragraph that defines a term, as far as its last definition.
"""

import re
from collections.abc import Iterator
from typing import Literal

Kind = Literal["heading", "quote", "display", "lead", "term"]

LEAD = 340  # letters: about four lines
BLOCK = re.compile(r"```.*?```|<details.*?</details>|\S(?:[^\n]|\n(?!\n))*", re.DOTALL)
DISPLAY = re.compile(r"\$\$|\||```|[-*] |\d+\. ")
TERM = re.compile(r"\*\*\w.*\*\*")
# A paragraph that names or answers the one before goes with it: "That is **a term**", or "No."
CONTINUES = re.compile(r"(?m)^([A-Z].*)\n\n(?=Th(at|is) is \*\*|No\.|Yes\.)")
UNBROKEN = r"\$[^$]+\$|`[^`]+`|\([^()$]*(?=.\))|."  # maths, code, or what stands in brackets
SENTENCE = re.compile(rf"(?:{UNBROKEN})+?(?:[.?!][)\"*]*(?= [^a-z])|$)")
# A sentence that starts like this makes no sense without the one before.
LEANS_BACK = re.compile(r"\(|(This|That|These|Those|Its?|They|Their|Such|So|But|Then|And|Both)\b")


def kept(prose: str, before_cell: bool) -> list[tuple[Kind, str]]:
    """The pieces to show, in order. `before_cell` says that the prose leads into code."""
    blocks = BLOCK.findall(CONTINUES.sub(r"\1 ", prose))
    pieces = list(_chosen([one for one in blocks if not one.startswith("<details")], before_cell))
    if len(blocks) > 1 and [kind for kind, _ in pieces] == ["heading"]:
        pieces.append(("term", blocks[1]))  # or the heading would stand over nothing
    return pieces


def _chosen(blocks: list[str], before_cell: bool) -> Iterator[tuple[Kind, str]]:
    lead = ""
    for block, following in zip(blocks, [*blocks[1:], ""], strict=False):
        if block.startswith("#"):
            yield "heading", block
        elif block.startswith(">"):
            yield "quote", block
        elif DISPLAY.match(block):
            yield "display", f"{lead}\n\n{block}".strip()
            lead = ""
        elif DISPLAY.match(following):
            lead = block
        else:
            yield from _of_paragraph(sentences(block), before_cell and not following)


def sentences(paragraph: str) -> list[str]:
    """
    >>> sentences("It costs 2.5 (or so). Call it $a. B$, and *stop.* Why?")
    ['It costs 2.5 (or so).', 'Call it $a. B$, and *stop.*', 'Why?']
    """
    return [sentence.strip() for sentence in SENTENCE.findall(" ".join(paragraph.split()))]


def _of_paragraph(said: list[str], leads: bool) -> Iterator[tuple[Kind, str]]:
    """Its definitions and, if it leads into a cell, as much of its end as makes four lines."""
    start = max((place + 1 for place, one in enumerate(said) if TERM.search(one)), default=0)
    if start and leads and (start == len(said) or len(" ".join(said)) <= LEAD):
        yield "display", " ".join(said)
        return
    if start:
        yield "term", " ".join(said[:start])
    openings = [start] + [i for i in range(start, len(said)) if not LEANS_BACK.match(said[i])]
    endings = [" ".join(said[opening:]) for opening in openings]
    if leads:
        yield "lead", next((one for one in endings if len(one) <= LEAD), endings[-1])
