"""The examples in docs/learner/explorers.md run, and the explorer among them is short."""

import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "learner" / "explorers.md"


def test_the_examples_run():
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    assert names["ex"].error is None
    assert max(len(example.splitlines()) for example in examples) <= 30
