"""The examples in the docs on explorers run, and the explorer among them is short."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [DOCS / "learner" / "explorers.md", DOCS / "author" / "writing-an-explorer.md"]


def test_the_examples_run():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    assert names["ex"].error is None
    assert max(len(example.splitlines()) for example in examples) <= 30
