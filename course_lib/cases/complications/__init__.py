"""The complications: one for each skill in `course_lib.lessons.skills`."""

from collections.abc import Sequence

from course_lib.cases.complications import effects, no_trap, records, shapes, structure
from course_lib.cases.complications.base import Complication
from course_lib.cases.key import Kind

# Two complications in one case act in this order, and their worked code comes in this order.
_IN_ORDER: list[type[Complication]] = [
    no_trap.Plain,
    no_trap.Probability,
    no_trap.Rare,
    records.Outliers,
    records.Leak,
    records.MissingCode,
    records.Gaps,
    structure.KnownGroups,
    structure.NewGroups,
    structure.Season,
    structure.Drift,
    structure.Wide,
    shapes.CodedCategory,
    shapes.Curve,
    shapes.Interaction,
    shapes.LogScale,
    shapes.Exposure,
    effects.Interval,
    effects.Copies,
    effects.Confounder,
    effects.Mediator,
    effects.Collider,
    effects.Uneven,
    effects.Clustered,
]
COMPLICATIONS = {one.skill: one for one in _IN_ORDER}


def kinds_for(skills: Sequence[str]) -> list[Kind]:
    """The kinds of case that can hold all these skills at once.

    >>> kinds_for(["leak", "rare"]), kinds_for(["leak", "mediator"])
    (['classify'], [])
    """
    chosen = [COMPLICATIONS[skill] for skill in skills]
    if len(chosen) > 1 and any(one.alone or set(one.clashes) & set(skills) for one in chosen):
        return []
    return [kind for kind in chosen[0].kinds if all(kind in one.kinds for one in chosen)]


def partners(skill: str, among: Sequence[str]) -> list[str]:
    """The skills that can share a case with this one."""
    return [other for other in among if other != skill and kinds_for([skill, other])]
