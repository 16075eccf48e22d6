"""The client's message. It holds the evidence that a careful analyst needs, and names no method."""

from course_lib.cases.complications import COMPLICATIONS
from course_lib.cases.world import World

REMARK_CHANCE = 0.22  # that a brief has the remark of a complication which is not in the case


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
    return world.pick(
        [
            f"The file has our {setting.rows} from {first} to {last}, across {groups}.",
            f"I am sending what we have on {setting.rows} in {groups}, from {first} to {last}.",
            f"Our records of {setting.rows} run from {first} to {last}. They cover {groups}.",
        ]
    )


def _remarks(world: World, skills: list[str]) -> list[str]:
    """The remarks that hint at this case's complications, among others that hint at nothing."""
    possible = {one.remark for one in COMPLICATIONS.values() if world.kind in one.kinds}
    needed = {COMPLICATIONS[skill].remark for skill in skills}
    said = [one for one in sorted(possible - {""}) if one in needed or world.chance(REMARK_CHANCE)]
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
        return (
            f"To be fair, we drew lots among the {group.plural}, and {phrase} went to the winners."
        )
    if world.by_lottery:
        return f"We could not afford {phrase} every time, so we drew lots for each {setting.row}."
    unit = group.name if world.treated_by_group else setting.row
    return (
        f"There was no fixed rule about {phrase}: we decided for each {unit} as seemed best. "
        "Everything that we knew when we decided is in the file."
    )
