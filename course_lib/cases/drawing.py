"""Drawing a case from a seed. Nothing here reads a record or writes a file.

A draw is kept only if the sound analysis passes with room to spare, and each careless one clearly
fails. So a learner's result depends on their work, and not on their luck.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from course_lib.cases import briefs
from course_lib.cases.analysis import Analysis
from course_lib.cases.complications import COMPLICATIONS, Complication, kinds_for, partners
from course_lib.cases.judging import parts
from course_lib.cases.key import Answer, Case, Key, Kind, Route, Task
from course_lib.cases.settings import settings
from course_lib.cases.worked import worked_code
from course_lib.cases.world import DATE, World
from course_lib.lessons.choice import ALL, Choice
from course_lib.lessons.skills import FIRST_LESSON, SKILLS, taught_through

MOST_DRAWS = 400
SOUND_STRAIN = 0.35  # the most that the sound analysis's claim of error may have
CARELESS_STRAIN = {"predict": 1.8, "classify": 1.8, "explain": 1.3}  # the least
HARDER_SHARE = 0.3  # of cases for which no level is given
EFFECT_ROOM = 0.6  # beyond the sound estimates and the truth, in half-widths of an interval
NARROWEST, WIDEST = 0.75, 1.5  # times the widths of the sound intervals


def draw(
    skills: str | Sequence[str] | None = None,
    *,
    seed: int | str,
    level: int | None = None,
    through: str | None = None,
    lessons: Choice = ALL,
    kind: Kind | None = None,
) -> Case:
    """A case, which is the same for the same arguments. The seed may be of any size.

    `skills` is one name from `SKILLS`, or two. At `level` 2, a second is chosen if it is not given.
    Whatever is chosen comes from those of the `lessons` that are up to `through`, such as "07".

    >>> case = draw("leak", seed=7, kind="predict")
    >>> case.task.kind, case.key.skills
    ('predict', ['leak'])
    """
    named = [skills] if isinstance(skills, str) else list(skills or [])
    _check(named, level)
    digest = hashlib.sha256(f"{seed} {sorted(named)}".encode()).digest()
    rng = np.random.default_rng(int.from_bytes(digest))
    known = taught_through(through, lessons)
    chosen = _choose_skills(named, level, known, kind, rng)
    kind = kind or _choose_kind(chosen, known, rng)
    types = [one for one in COMPLICATIONS.values() if one.skill in chosen]
    suitable = [place for place in settings().values() if all(one.suits(place) for one in types)]
    for _ in range(MOST_DRAWS):
        world = World(suitable[rng.integers(len(suitable))], kind, rng, through)
        complications = [one(world) for one in types]
        _build(world, complications)
        if _is_plausible(world) and (key := _fair_key(world, complications)):
            return _finish(world, complications, key)
    raise RuntimeError(f"No fair case was found for {chosen}. Try another seed.")


def _check(skills: list[str], level: int | None) -> None:
    for skill in skills:
        if skill not in SKILLS:
            nearest = get_close_matches(str(skill), SKILLS, n=1)
            advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Try {', '.join(SKILLS)}."
            raise ValueError(f"There is no skill {skill!r}. {advice}")
    if level not in (None, 1, 2):
        raise ValueError("The level is 1, for one skill, or 2, for two skills at once.")
    if len(set(skills)) < len(skills) or len(skills) > (level or 2):
        raise ValueError("A case has one skill at level 1, and two different skills at level 2.")


def _choose_skills(
    named: list[str],
    level: int | None,
    known: list[str],
    kind: Kind | None,
    rng: np.random.Generator,
) -> list[str]:
    def fits(*skills: str) -> bool:
        kinds = kinds_for(skills)
        return kind in kinds if kind else bool(kinds)

    def seconds(first: str) -> list[str]:
        return [other for other in partners(first, known) if fits(first, other)]

    firsts = [skill for skill in known if fits(skill) and (level != 2 or seconds(skill))]
    chosen = named or ([str(rng.choice(firsts))] if firsts else [])
    if not chosen:
        raise ValueError(f"Those lessons have no such case. Cases start at lesson {FIRST_LESSON}.")
    if not fits(*chosen):
        raise ValueError(f"There is no case{f' to {kind}' if kind else ''} with {chosen}.")
    if len(chosen) == 2:
        return chosen
    if level == 2 and not seconds(chosen[0]):
        raise ValueError(f"No second skill goes with {chosen[0]!r} here, so it has only level 1.")
    by_chance = level is None and not named and rng.random() < HARDER_SHARE
    if (level == 2 or by_chance) and seconds(chosen[0]):
        return [*chosen, str(rng.choice(seconds(chosen[0])))]
    return chosen


def _choose_kind(skills: list[str], known: list[str], rng: np.random.Generator) -> Kind:
    """The skills' first kind; or now and then their second, once classifying has been taught."""
    first, *others = kinds_for(skills)
    can_classify = "probability" in known
    return others[0] if others and can_classify and rng.random() < 0.3 else first


def _build(world: World, complications: list[Complication]) -> None:
    for one in complications:
        one.prepare()
    world.draw_features()
    for one in complications:
        one.shape()
    world.draw_target()
    for one in complications:
        one.record()
    world.write_tables()
    for one in complications:
        one.spoil()


def _is_plausible(world: World) -> bool:
    """Whether every amount is well above zero, and so could be real."""
    setting, columns = world.setting, world.columns
    smallest = {setting.amount.name: 0.1 * setting.amount.mean, setting.estimate.name: 0}
    return all(columns[name].min() > least for name, least in smallest.items() if name in columns)


def _analysis(world: World, complications: list[Complication], neglects: str = "") -> Analysis:
    analysis = Analysis(world)
    for one in complications:
        if one.skill != neglects:
            one.repair(analysis)
    for one in complications:
        if one.skill == neglects:
            one.neglect(analysis)
    return analysis


def _fair_key(world: World, complications: list[Complication]) -> Key | None:
    """The part of the key that judges, or None if this draw would not be a fair test."""
    setting, ahead = world.setting, slice(world.rows, None)
    description = "; and ".join(one.sound for one in complications)
    sound = Route(description, _analysis(world, complications).answer())
    key = Key(
        kind=world.kind,
        setting=setting.name,
        target=world.target,
        unit=world.unit,
        group=setting.group.name,
        date=DATE,
        id=setting.id,
        sound=sound,
        truth=world.truth[ahead].round(5).tolist(),
    )
    if world.kind == "explain":
        intervals = _sound_intervals(world, complications)
        key = _with_limits(key, world, intervals)
        if not all(part.passed for interval in intervals for part in parts(key, interval)):
            return None
        if abs(sound.answer["effect"] - world.true_effect) > 0.35 * _width(sound.answer):
            return None
    elif world.kind == "predict":
        key = replace(key, noise=float(world.variance[ahead].mean()))
        if _strain(key, sound.answer) > SOUND_STRAIN:
            return None
    for one in complications:
        answer = _analysis(world, complications, neglects=one.skill).answer()
        if _strain(key, answer) < CARELESS_STRAIN[world.kind]:
            return None
        key.careless.append(Route(one.careless, answer, one.skill))
    return key


def _strain(key: Key, answer: Answer) -> float:
    return max(part.strain for part in parts(key, answer))


def _width(interval: Answer) -> float:
    return float(interval["high"] - interval["low"])


def _sound_intervals(world: World, complications: list[Complication]) -> list[Answer]:
    """What sound analysts could report: they may differ in what they adjust for, and in errors."""
    adjusted, bare, cautious = (_analysis(world, complications) for _ in range(3))
    if not world.confounded:
        bare.features = [bare.treatment]
    if cautious.errors == "classical":
        cautious.errors = "clustered" if world.treated_by_group else "robust"
    return [analysis.answer() for analysis in (adjusted, bare, cautious)]


def _with_limits(key: Key, world: World, intervals: list[Answer]) -> Key:
    effects = [float(world.true_effect), *(interval["effect"] for interval in intervals)]
    widths = [_width(interval) for interval in intervals]
    room = EFFECT_ROOM * max(widths) / 2
    return replace(
        key,
        truth=effects[:1],
        effect_limits=[min(effects) - room, max(effects) + room],
        width_limits=[NARROWEST * min(widths), WIDEST * max(widths)],
    )


def _finish(world: World, complications: list[Complication], key: Key) -> Case:
    explains = world.kind == "explain"
    skills = [one.skill for one in complications]
    task = Task(
        kind=world.kind,
        title=world.setting.title,
        brief=briefs.brief(world, skills),
        columns=briefs.meanings(world),
        target=world.target,
        treatment=world.setting.treatment.name if explains else None,
        table=world.table,
        new=None if explains else world.new,
    )
    key = replace(
        key,
        planted=[one.reveal() for one in complications],
        solution=worked_code(world, complications),
        false_alarms=briefs.false_alarms(world, skills, task.brief),
    )
    return Case(task, key)
