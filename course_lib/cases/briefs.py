"""The client's message. It holds the evidence that a careful analyst needs, and names no method."""

from course_lib.cases.complications import COMPLICATIONS
from course_lib.cases.world import World

HINT_CHANCE = 0.5  # that a brief has the remark of its own complication, if that is not evidence
REMARK_CHANCE = 0.3  # that it has the remark of a complication which is not in the case
MOST_REMARKS = 2


def brief(world: World, skills: list[str]) -> str:
    """The message, as paragraphs of Markdown."""
    request = _effect_request(world) if world.kind == "explain" else world.request
    paragraphs = [
        f"{world.setting.client} {request}",
        " ".join([_contents(world), *_remarks(world, skills)]),
        _how_chosen(world) if world.kind == "explain" else _new_rows(world),
    ]
    return "\n\n".join(paragraphs)


def meanings(world: World) -> dict[str, str]:
    """The meaning of each column. The many similar columns share one entry."""
    entries = {}
    for name, meaning in world.meanings.items():
        shown = f"{world.panel[0]} to {world.panel[-1]}" if name in world.panel else name
        entries[shown] = f"{meaning}."
    return entries


def false_alarms(world: World, skills: list[str], message: str) -> list[str]:
    """For the debrief: a sentence on each thing in the task that only looked like a trap."""
    setting, groups = world.setting, world.setting.group.plural
    true_hints = {COMPLICATIONS[skill].remark for skill in skills}
    sentences = [
        one.all_clear.format(groups=groups)
        for one in COMPLICATIONS.values()
        if one.all_clear
        and one.remark not in true_hints
        and one.remark.format(groups=groups) in message
    ]
    if world.kind == "explain" and not (world.by_lottery or world.confounded):
        sentences.append("There was no lottery, but the client's choices happened to be random.")
    if world.has_estimate and "leak" not in skills:
        sentences.append(f"`{setting.estimate.name}` was never changed, so it was safe to use.")
    if world.has_blanks:
        sentences.append(f"`{setting.numbers[-1].name}` had missing values, but no effect.")
    if world.coded_category and "category" not in skills:
        sentences.append(f"`{setting.category.name}` was written as a number, but had no effect.")
    if world.panel and "wide" not in skills:
        sentences.append(f"The `{setting.panel[0]}` columns had no effect.")
    return sentences


def _effect_request(world: World) -> str:
    phrase, target = world.setting.treatment.phrase, f"`{world.target}`"
    return world.pick(
        [
            f"We have been trying {phrase}, and I must say whether to go on paying. In all, how "
            f"much difference does it make to {target}, and how sure can we be?",
            f"Opinion here is divided about {phrase}. I would like a figure for the whole effect "
            f"on {target}, by whatever route it works, with an honest margin of error.",
            f"Next year's budget depends on whether {phrase} did any good. How much higher or "
            f"lower is {target} as a result, all things considered?",
        ]
    )


def _contents(world: World) -> str:
    setting, dates = world.setting, world.dates[: world.rows]
    first, last = (f"{date.item():%B %Y}" for date in (dates[0], dates[-1]))
    groups = f"{world.table[setting.group.name].nunique()} {setting.group.plural}"
    sample = f"a random sample of our {setting.rows}"
    return world.pick(
        [
            f"The file has {sample} from {first} to {last}, across {groups}.",
            f"I am sending {sample}. It covers {groups}, from {first} to {last}.",
            f"Our records run from {first} to {last}. Here is {sample}, from {groups}.",
        ]
    )


def _remarks(world: World, skills: list[str]) -> list[str]:
    """The remarks that hint at this case's complications, among others that hint at nothing."""
    present = [COMPLICATIONS[skill] for skill in skills]
    hints = [one.remark for one in present if one.needs_remark or world.chance(HINT_CHANCE)]
    possible = {
        one.remark
        for one in COMPLICATIONS.values()
        if world.kind in one.kinds and one.suits(world.setting)
    }
    others = sorted(possible - {one.remark for one in present})
    world.rng.shuffle(others)
    idle = [remark for remark in others if world.chance(REMARK_CHANCE)]
    said = [remark for remark in hints + idle if remark][:MOST_REMARKS]
    if world.table.isna().to_numpy().any():
        said.append("People sometimes skip a field, and we have never asked why.")
    world.rng.shuffle(said)
    return [remark.format(groups=world.setting.group.plural) for remark in said]


def _new_rows(world: World) -> str:
    setting = world.setting
    plural = setting.group.plural
    place = f"{plural} that are new to us" if world.new_groups else f"the same {plural}"
    return world.pick(
        [
            f"The second file has {setting.rows} from the next eight weeks, all from {place}. "
            f"It shows each one as we see it {setting.before}, which is when we need your answer.",
            f"We need the answer {setting.before}. The second file shows what we know at that "
            f"point about the {setting.rows} of the next eight weeks. They come from {place}.",
        ]
    )


def _how_chosen(world: World) -> str:
    setting = world.setting
    phrase, group = setting.treatment.phrase, setting.group
    if world.by_lottery and world.treated_by_group:
        return f"We used {phrase} in some {group.plural} only, which we chose by lottery."
    if world.by_lottery:
        return (
            f"We could not afford {phrase} every time, so we chose the {setting.rows} by lottery."
        )
    unit = group.name if world.treated_by_group else setting.row
    return (
        f"There was no fixed rule about {phrase}: we decided for each {unit} as seemed best. "
        "Everything that we knew when we decided is in the file."
    )
