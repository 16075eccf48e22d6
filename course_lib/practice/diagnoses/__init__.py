"""What went wrong with a function. Each rule returns feedback if it fits, and None if not."""

from course_lib.practice.diagnoses import crashes, habits, numbers, shapes
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Repair
from course_lib.practice.trials import Attempt


def known_mistake(attempt: Attempt) -> Feedback | None:
    exercise = attempt.exercise
    for message, mistake in exercise.mistakes:
        if attempt.behaves_like(mistake):
            trial = attempt.first(lambda trial: trial.outcome.error)
            return attempt.verdict(
                message, trial, crashes.evidence(attempt, trial) if trial else ""
            )
    if isinstance(exercise, Repair) and attempt.failures and attempt.behaves_like(exercise.faulty):
        return attempt.verdict("The code has changed, but it gives the same results as before.")
    return None


# Causes come before their symptoms: a notebook variable can raise an error or give a wrong shape.
RULES = (
    crashes.endless,
    known_mistake,
    habits.return_in_loop,
    shapes.nothing_returned,
    habits.changed_argument_only,
    habits.caret,
    habits.notebook_variable,
    habits.wrong_operator,
    habits.column_against_row,
    crashes.exception,
    habits.constant_result,
    habits.swapped_arguments,
    shapes.swapped_results,
    shapes.wrong_shape,
    shapes.not_finite,
    numbers.pattern,
    habits.unrepeatable,
    habits.changed_argument,
    numbers.one_part_wrong,
)


def diagnose(attempt: Attempt) -> Feedback:
    """The first rule that fits, or else the smallest input that fails."""
    for rule in RULES:
        if (feedback := rule(attempt)) is not None:
            return feedback
    right, tried = len(attempt.trials) - len(attempt.failures), len(attempt.trials)
    score = f"right on {right} of {tried} test inputs" if right else "wrong on every test input"
    return attempt.verdict(
        f"""Your function is {score}. Here is the smallest that fails. Work it through by hand, and
        print each step of your code to see where the two part."""
    )
