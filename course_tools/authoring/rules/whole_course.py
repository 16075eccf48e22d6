"""The rules that concern all lessons together: the glossary, and the options of all questions."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from course_lib.lessons import FOLDER, lessons
from course_lib.practice import catalogue
from course_lib.practice.answer_keys import Option, OptionKey
from course_tools.authoring import terms
from course_tools.authoring.rules.problems import Problem

ORDERS: dict[str, Callable[[Option], int]] = {
    "from the top": lambda option: ord(option.letter),
    "from the bottom": lambda option: -ord(option.letter),
    "from the shortest": lambda option: len(option.text),
    "from the longest": lambda option: -len(option.text),
}


def glossary_problems() -> Iterator[Problem]:
    prose = [part.text for one in lessons() for part in one.read()[0] if part.kind == "prose"]
    taught = {terms.key(term) for text in prose for term in terms.in_bold(text)}
    seen: set[str] = set()
    for line, text in enumerate(terms.GLOSSARY.read_text("utf-8").splitlines(), start=1):
        entries = terms.entries(text)
        if text.startswith("- ") and not entries:
            yield Problem(terms.GLOSSARY, line, "Write an entry as `- **term**: Its meaning.`")
        for names, meaning in entries:
            keys = [terms.key(name) for name in names]
            if seen.intersection(keys) or len(set(keys)) < len(keys):
                yield Problem(terms.GLOSSARY, line, "A term of this entry is defined twice.")
            if taught.isdisjoint(keys) and "[Lesson" not in meaning:
                yield Problem(terms.GLOSSARY, line, f"No lesson has **{names[0]}** in bold.")
            seen.update(keys)


def guessing_problems() -> Iterator[Problem]:
    """No position, and no rank by length, may be right in over a third of the questions."""
    items = [*catalogue.exercises().values(), *catalogue.questions().values()]
    choices = [item for item in items if isinstance(item, OptionKey)]
    for order, measure in ORDERS.items():
        wins: dict[int, float] = defaultdict(float)
        for item in choices:
            ranked = enumerate(sorted(map(measure, item.options)), start=1)
            tied = [rank for rank, value in ranked if value == measure(item.right_option)]
            for rank in tied:
                wins[rank] += 1 / len(tied)
        for rank, count in wins.items():
            if count > len(choices) / 3:
                share = f"{count / len(choices):.0%} of the questions"
                message = f"Option {rank} {order} is right in {share}. Reword some options."
                yield Problem(FOLDER / "source", 1, message)
