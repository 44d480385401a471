"""The messages that a Roll20 archive carries as data, in `var msgdata`."""

import re
from collections.abc import Iterator

from journal.importers import markup
from journal.importers.records import Die, Reading, Record, Roll, Sides, Unreadable, die
from journal.importers.roll20.common import left_unread, speaker, time_of
from journal.importers.roll20.relayed import unwrapped
from journal.importers.values import clean, instant, items, mapping, mappings, number, whole

# Any other type is private: whispers, GM rolls, commands to scripts, and those yet to be invented.
_PUBLIC = ("general", "emote", "desc", "rollresult", "direct")
_MAX_DEPTH = 40
_INLINE = re.compile(r"\$\[\[(\d{1,4})(?:\.computed)?\]\]")
_FIELD = re.compile(r"\{\{([^={}]*)=([^{}]*)\}\}")
_TRANSLATION = re.compile(r"\^\{([^{}]*)\}")
_TITLES = ("rname", "name", "title", "header", "roll_name", "subtitle")


def read(pages: list[object]) -> Reading:
    reading = Reading("roll20")
    messages = {clean(key): mapping(data) for page in pages for key, data in mapping(page).items()}
    for identifier, data in messages.items():
        try:
            reading.add(identifier, _record(identifier, data))
        except Unreadable as error:
            reading.skipped.append(error.at(identifier))
    reading.sort_by_time()
    return reading


def _record(identifier: str, data: dict[str, object]) -> Record:
    if "content" not in data:
        raise Unreadable("import.not-a-message")
    kind = clean(data.get("type"))
    listed = mappings(data.get("inlinerolls"))
    results = [mapping(item.get("results")) for item in listed]
    inline = [
        unwrapped(_roll(result, clean(item.get("expression"))))
        for item, result in zip(listed, results, strict=True)
    ]
    shown = [_drawn(one) or str(roll.total) for one, roll in zip(results, inline, strict=True)]
    rolls = [roll for roll in inline if roll.dice]
    if kind.endswith("rollresult"):
        result = mapping(data["content"])
        if not result:
            raise Unreadable("import.bad-roll")
        label, text = _comment(result), _drawn(result)
        formula = _with_totals(clean(data.get("origRoll")), shown)
        rolls.append(_roll(result, formula.removesuffix(label).strip()))
    else:
        label, text = _words(_with_totals(clean(data["content"]), shown))
    return Record(
        id=f"roll20:{identifier}",
        time=instant(data.get(".priority")) or time_of(identifier),
        speaker=speaker(data.get("who")),
        private=kind not in _PUBLIC or any(map(data.get, ("target", "secret", "hidden"))),
        text=text,
        label=label if rolls else "",
        rolls=tuple(rolls),
        unread=left_unread(inline),
    )


def _with_totals(content: str, shown: list[str]) -> str:
    totals = {str(index): text for index, text in enumerate(shown)}
    return _INLINE.sub(lambda found: totals.get(found[1], "?"), content)


def _drawn(result: dict[str, object]) -> str:
    """What a roll on a table gave, whose total is 0."""
    draws = (one for term in mappings(result.get("rolls")) for one in mappings(term.get("results")))
    names = (clean(mapping(draw.get("tableItem")).get("name")) for draw in draws)
    return ", ".join(filter(None, names))


def _translated(key: re.Match[str]) -> str:
    """A sheet's own translations are not in the archive, but its keys are English words."""
    return re.sub(r"[-_]", " ", key[1].removesuffix("-u")).rstrip(":").capitalize()


def _words(content: str) -> tuple[str, str]:
    """The title and the text of a message, which may be a sheet's `{{field=value}}` template."""
    content = _TRANSLATION.sub(_translated, content)
    fields = {name.strip(): value.strip() for name, value in _FIELD.findall(content)}
    if not fields:
        return "", markup.plain(content) if "</" in content else content
    title = next((fields[name] for name in _TITLES if fields.get(name)), "")
    shown = (f"{name}: {value}" for name, value in fields.items() if value)
    return re.sub(r"\]\(~[^()]*\)|\[", "", title), " · ".join(shown)


def _comment(result: dict[str, object]) -> str:
    terms = mappings(result.get("rolls"))
    return " ".join(clean(term.get("text")) for term in terms if term.get("type") == "C").strip()


def _roll(result: dict[str, object], formula: str) -> Roll:
    return Roll(tuple(_dice(result.get("rolls"), False, 0)), number(result.get("total")), formula)


def _dice(terms: object, dropped: bool, depth: int) -> Iterator[Die]:
    for term in mappings(terms):
        results = mappings(term.get("results"))
        if term.get("type") == "R":
            for result in results:
                if (face := whole(result.get("v"))) is not None:
                    yield die(face, _sides(term), dropped or bool(result.get("d")))
        elif term.get("type") == "G" and depth < _MAX_DEPTH:
            groups = items(term.get("rolls"))
            # With one result a sub-roll, `d` drops that whole sub-roll.
            lost = [bool(result.get("d")) for result in results if len(results) == len(groups)]
            for index, group in enumerate(groups):
                yield from _dice(group, dropped or any(lost[index : index + 1]), depth + 1)


def _sides(term: dict[str, object]) -> Sides:
    if term.get("fate"):
        return "F"
    if term.get("table") or {"compounding", "penetrating"} & mapping(term.get("mods")).keys():
        return None
    return whole(term.get("sides"))
