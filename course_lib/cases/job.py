"""A case as a learner holds it in a notebook: a brief, files, and somewhere to submit."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from course_lib.cases.answers import Unreadable, read_answer, submit_call
from course_lib.cases.key import NEW_FILE, TABLE_FILE, Answer, Task
from course_lib.practice.display import BLUE, GREY, Feedback, box, html, shows_itself

DELIVERIES = {
    "predict": (
        "A prediction of `{target}` for each of the {rows:,} rows in `job.new_path`, in their "
        "order, and the RMSE that the client should expect from them. Both are judged against "
        "the true values."
    ),
    "classify": (
        "The probability that `{target}` is 1, for each of the {rows:,} rows in `job.new_path`, "
        "in their order. The client will take your numbers as real chances."
    ),
    "explain": (
        "The average change in `{target}` that is caused by `{treatment}` being 1 rather than 0, "
        "in the unit of `{target}`, with a 95% confidence interval."
    ),
}


def describe(task: Task) -> str:
    """The whole task in Markdown: the brief, what to deliver, and the meaning of each column."""
    delivery = DELIVERIES[task.kind].format(
        target=task.target, treatment=task.treatment, rows=task.new_rows
    )
    columns = [f"| `{name}` | {meaning} |" for name, meaning in task.columns.items()]
    paragraphs = [
        f"### {task.title}",
        "> " + task.brief.replace("\n", "\n> "),
        f"**What to deliver.** {delivery}",
        f"`{submit_call(task.kind)}`",
        f"**The table.** `pd.read_csv(job.path)` reads its {len(task.table):,} rows. "
        "The client and the table are invented.",
        "\n".join(["| Column | Meaning |", "|:--|:--|", *columns]),
    ]
    return "\n\n".join(paragraphs)


@dataclass(frozen=True, repr=False)
class NotSubmitted(Feedback):
    """The reply to something that could not be taken as an answer."""

    def __repr__(self) -> str:
        return f"Not submitted. {self.diagnosis} This does not count as a try."

    def _repr_html_(self) -> str:
        return box(f'<div role="alert">{html(repr(self))}</div>', GREY)


class Job:
    """A task whose files are in `folder`. Each readable answer is passed to `receive`.

    A job holds no key, so `receive` decides how much the learner is told.
    """

    def __init__(self, task: Task, folder: Path, receive: Callable[[Answer], Feedback]) -> None:
        self._task, self._receive = task, receive
        self.kind, self.target, self.treatment = task.kind, task.target, task.treatment
        paths = {name: _keep(folder / name, text.encode()) for name, text in task.files().items()}
        self.path, self.new_path = paths[TABLE_FILE], paths.get(NEW_FILE)

    @shows_itself
    def submit(self, *unnamed: Any, **answer: Any) -> Feedback:
        """Hand in your answer. The brief shows which of these to use:

        job.submit(predictions=..., expected_rmse=...)
        job.submit(probabilities=...)
        job.submit(effect=..., low=..., high=...)
        """
        try:
            given = {} if unnamed else answer
            return self._receive(read_answer(self.kind, self._task.new_rows, given))
        except Unreadable as problem:
            return self._refuse(problem)

    def _refuse(self, problem: Unreadable) -> Feedback:
        return NotSubmitted("not_attempted", str(problem))

    def __repr__(self) -> str:
        return describe(self._task)

    def _repr_html_(self) -> str:
        return box(html(repr(self)), BLUE)


def _keep(path: Path, data: bytes) -> Path:
    """A file that holds this data. If the learner has changed the one at `path`, it is another."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        file = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        try:
            with file.open("xb") as stream:
                stream.write(data)
        except FileExistsError:
            if not file.is_file() or file.read_bytes() != data:
                continue
        break
    return file
