"""Says why a function is wrong. Each rule returns feedback if it fits, and None if not."""

from dataclasses import replace

from course_lib.practice import line_values
from course_lib.practice.diagnoses import crashes, notebook_variables, numbers, python_slips, shapes
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Repair
from course_lib.practice.slips.expressions import WRONG_OPERATOR
from course_lib.practice.slips.search import Slip, find_slip
from course_lib.practice.trials import Attempt


def known_mistake(attempt: Attempt) -> Feedback | None:
    """The function gives the same results as a mistake that the author has listed."""
    exercise = attempt.exercise
    for cause, mistake, message in exercise.mistakes:
        if attempt.behaves_like(mistake):
            trial = attempt.first(lambda trial: trial.outcome.error)
            where = crashes.evidence(attempt, trial) if trial else None
            return attempt.verdict(cause, message, trial, where)
    if isinstance(exercise, Repair) and attempt.failures and attempt.behaves_like(exercise.faulty):
        return attempt.verdict(
            "same_as_before", "Your function still gives the same results as the broken one."
        )
    return None


# Causes come before their symptoms: a notebook variable can raise an error or give a wrong shape.
RULES = (
    notebook_variables.overwritten,
    crashes.endless,
    known_mistake,
    python_slips.return_in_loop,
    python_slips.none_stored,
    shapes.nothing_returned,
    python_slips.changed_argument_only,
    python_slips.caret,
    notebook_variables.notebook_variable,
    python_slips.wrong_operator,
    python_slips.every_pair,
    crashes.exception,
    python_slips.constant_result,
    python_slips.swapped_arguments,
    shapes.swapped_results,
    shapes.wrong_shape,
    shapes.not_finite,
    numbers.pattern,
    python_slips.unrepeatable,
    notebook_variables.unused_argument,
    python_slips.changed_argument,
    numbers.one_part_wrong,
)
# After these causes no line is searched for: they are certain, or a line would give a repair away.
CERTAIN = {
    "same_as_before",
    "overwritten_name",
    "return_in_loop",
    "none_stored",
    "caret",
    "notebook_variable",
    "example_typed_in",
}
# These causes say what happens but not why. If a slip is found, it becomes the cause.
VAGUE = {
    None,
    "endless",
    "every_pair",
    "constant_result",
    "wrong_shape",
    "not_finite",
    "factor_or_offset",
    "whole_numbers",
    "unused_argument",
}
# These errors are often raised some lines after the slip that caused them.
DELAYED_ERRORS = {
    None,
    "ValueError",
    "IndexError",
    "TypeError",
    "LinAlgError",
    "ZeroDivisionError",
    "UnboundLocalError",
}


def _unexplained(attempt: Attempt) -> Feedback:
    right, tried = len(attempt.trials) - len(attempt.failures), len(attempt.trials)
    score = f"right on {right} of {tried} test inputs" if right else "wrong on every test input"
    return attempt.verdict(None, f"Your function is {score}. Here is the smallest that fails.")


def _with_underline(feedback: Feedback, slip: Slip) -> Feedback:
    quoted = slip.underlined.splitlines()[0]  # an error may have quoted the same line
    evidence = f"{slip.underlined}\n\n{feedback.evidence.removeprefix(quoted).lstrip()}"
    return replace(feedback, evidence=evidence, line=slip.line)


def _first_rule_that_fits(attempt: Attempt) -> Feedback:
    for rule in RULES:
        if (feedback := rule(attempt)) is not None:
            return feedback
    return _unexplained(attempt)


def _with_slip(feedback: Feedback, slip: Slip) -> Feedback:
    """The feedback with what the search found, unless that concerns a separate fault."""
    elsewhere = feedback.line not in (None, slip.line)
    if elsewhere and feedback.cause not in DELAYED_ERRORS:
        return feedback
    if elsewhere or feedback.cause in VAGUE:
        one_line = " ".join(feedback.diagnosis.split())
        first_sentence = one_line.partition(". ")[0].rstrip(".")
        feedback = replace(
            feedback, cause=slip.cause, diagnosis=f"{first_sentence}. {slip.finding}"
        )
    elif feedback.cause in DELAYED_ERRORS:
        feedback = replace(feedback, diagnosis=f"{feedback.diagnosis} {slip.finding}")
    return _with_underline(feedback, slip)


def _with_line_values(feedback: Feedback, attempt: Attempt) -> Feedback:
    trial = attempt.shown_trial
    if not (lines := line_values.table(trial.trace, trial.arguments, attempt.editable)):
        return feedback
    advice = "Work this input through by hand. Which value below is the first to differ from yours?"
    if trial.outcome.error:
        advice = "Below are the values that your lines took before it stopped."
    diagnosis = f"{feedback.diagnosis}\n\n{advice}"
    return replace(feedback, diagnosis=diagnosis, evidence=f"{feedback.evidence}\n\n{lines}")


def diagnose(attempt: Attempt) -> Feedback:
    """The first rule that fits, with the line that a search of small edits finds at fault.

    If neither shows a cause, the feedback lists the values that the learner's lines took.
    """
    feedback = _first_rule_that_fits(attempt)
    if feedback.cause in CERTAIN:
        return feedback
    needs_cause = feedback.cause in VAGUE | DELAYED_ERRORS
    if slip := find_slip(attempt, try_pairs=needs_cause and not attempt.endless):
        if feedback.cause == WRONG_OPERATOR:  # `@` may work by chance, so the slip is preferred
            feedback = _unexplained(attempt)
        feedback = _with_slip(feedback, slip)
    if needs_cause and not slip:
        return _with_line_values(feedback, attempt)
    return feedback
