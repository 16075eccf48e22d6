"""The skills that cases test, and the section of the course that teaches each."""

from dataclasses import dataclass

from course_lib.lessons.choice import ALL, Choice


@dataclass(frozen=True)
class Skill:
    title: str
    lesson: str  # the number of the lesson that teaches it
    heading: str  # and the `##` heading there

    @property
    def opens_at(self) -> str:
        """The lesson that a learner must have reached to be given this skill."""
        return max(self.lesson, FIRST_LESSON)


FIRST_LESSON = "04"  # every case needs held-out rows, which this lesson teaches

SKILLS = {
    "plain": Skill("A line is enough", "03", "One feature is not enough"),
    "category": Skill("A category written as a number", "03", "Categories as features"),
    "known_groups": Skill("Known groups that differ", "03", "Categories as features"),
    "curve": Skill("A curve", "04", "A line that misses in a pattern"),
    "outliers": Skill("Outliers", "05", "One slip of the finger"),
    "leak": Skill("A leak", "07", "Too good to be true"),
    "log": Skill("A log scale", "08", "A log target"),
    "interval": Skill("An effect with its interval", "08", "Intervals, and what they assume"),
    "wide": Skill("Few rows, many columns", "09", "Choosing the penalty"),
    "probability": Skill("Probabilities", "10", "From a score to a probability"),
    "rare": Skill("A rare class", "10", "Can the probabilities be believed?"),
    "interaction": Skill("An interaction", "12", "Interactions: a slope that depends"),
    "season": Skill("A season", "12", "Hours and seasons go round"),
    "missing_code": Skill("A code for missing values", "13", "Why values go missing"),
    "gaps": Skill("Missing values that tell you something", "13", "Filling missing values"),
    "groups": Skill("New groups", "13", "Rows in groups and in time"),
    "drift": Skill("Drift in time", "13", "Rows in groups and in time"),
    "uneven": Skill("Noise of unequal size", "14", "Robust standard errors"),
    "clustered": Skill("Rows in clusters", "14", "Rows that come in clusters"),
    "copies": Skill("Copied rows", "14", "Rows that come in clusters"),
    "confounder": Skill("A confounder", "15", "A confounder: adjust for it"),
    "mediator": Skill("A mediator", "15", "A mediator: leave it out"),
    "collider": Skill("A collider", "15", "A collider: leave it out too"),
    "exposure": Skill("Counts with exposure", "16", "Counts over unequal times"),
}


def taught_through(lesson: str | None, chosen: Choice = ALL) -> list[str]:
    """The skills that are open to someone who has reached this lesson. None means the last.

    A lesson that is not `chosen` was skipped, but the skills of the first cases are always open.

    >>> taught_through("04b")
    ['plain', 'category', 'known_groups', 'curve']
    """
    return [
        name
        for name, skill in SKILLS.items()
        if lesson is None or skill.opens_at <= lesson
        if skill.opens_at == FIRST_LESSON or skill.lesson in chosen
    ]
