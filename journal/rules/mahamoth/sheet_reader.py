"""The words of `pc`, `npc` and `set`."""

from collections.abc import Callable
from typing import Any

from journal import dice
from journal.errors import Refusal
from journal.language.lexicon import Lexicon, plain
from journal.rules.mahamoth import sheet
from journal.rules.mahamoth import vocabulary as v
from journal.table.names import split
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.words import Words, integer

CREATION_POINTS, CREATION_CAP = 4, 3
SHEET_KEYS = (v.TRAITS | v.POOLS) | Lexicon(
    {
        "vitality.max": "vitalite.max pv.max hp.max",
        "heroism.max": "heroisme.max ph.max",
        "protection": "protection armure armor armour",
        "weapon": "arme",
        "size": "taille",
        "kind": "type genre",
        "career": "carriere careers carrieres",
        "flaw": "defaut desavantage flaws defauts",
        "advantage": "avantage advantages avantages",
        "power": "pouvoir powers pouvoirs",
        "tox": "",
    }
)
_RESERVED = (v.TRAITS | v.EXTRA_DICE | v.DIFFICULTIES) | (v.PACES | v.CATASTROPHE)


def read_sheet(scribe: Scribe, words: Words, character: Character) -> dict[str, Any]:
    given: dict[str, Any] = {trait: words.number_option(trait, -99, 99) for trait in v.TRAITS}
    for pool, least in ((v.VITALITY, 1), (v.HEROISM, 0)):
        maximum = given[f"{pool}.max"] = words.number_option(f"{pool}.max", least)
        if character.sheet is None and maximum is None:
            given[f"{pool}.max"] = words.number_option(pool, least)
        else:
            given[pool] = words.number_option(pool)
    given |= {key: read_amount(words.option(key)) for key in ("protection", "weapon")}
    given["size"] = words.choice("size", sheet.SIZE_WORDS)
    given["kind"] = words.choice("kind", sheet.KINDS)
    given["careers"] = _amended(words, "career", character, "careers", _career)
    given["flaws"] = _amended(words, "flaw", character, "flaws", _flaw)
    given["tox"] = _amended(words, "tox", character, "tox", _tox)
    for key in ("advantage", "power"):
        names = _amended(words, key, character, f"{key}s", lambda name, _: (name, None))
        given[f"{key}s"] = None if names is None else list(names)
    values = {key: value for key, value in given.items() if value is not None}
    if character.sheet is None:
        _remark_on_creation(scribe, character._replace(sheet=values))
    return values


def read_amount(text: str | None) -> int | str | None:
    """A number, or dice in their canonical spelling."""
    if text is None:
        return None
    return integer(text, 0) if text.lstrip("+-").isdecimal() else dice.parse(text).text


def _amended(
    words: Words,
    key: str,
    character: Character,
    field: str,
    read: Callable[[str, str], tuple[str, Any]],
) -> dict[str, Any] | None:
    """`key=NAME[:DETAIL],…` adds to what the sheet has, and `key=-NAME` takes away."""
    items = [item for listed in words.options(key) for item in split(listed)]
    before = sheet.look_up(character, field, {})
    held = dict(before) if isinstance(before, dict) else dict.fromkeys(before)
    for item in items:
        name, _, detail = item.removeprefix("-").partition(":")
        name, value = read(name.strip(), detail.strip())
        if not name[:1].isalpha() or _RESERVED.exact(name):
            raise Refusal("mahamoth.reserved-word", word=item)
        held = {old: kept for old, kept in held.items() if plain(old) != plain(name)}
        if not item.startswith("-"):
            held[name] = value
    return held if items else None


def _career(name: str, rank: str) -> tuple[str, int]:
    return name, integer(rank or "1", 0, 99)


def _flaw(name: str, detail: str) -> tuple[str, str]:
    name = _known(name, v.FLAWS)
    return (detail, name) if detail else (name, "")


def _tox(name: str, initiation: str) -> tuple[str, int]:
    return _known(name, v.TOX), integer(initiation or "1", 1, 9)


def _known(name: str, lexicon: Lexicon) -> str:
    return lexicon.exact(name) or name


def _remark_on_creation(scribe: Scribe, character: Character) -> None:
    values = character.sheet or {}
    usual = sheet.KIND_VITALITY.get(values.get("kind", ""))
    if usual and values.get("vitality.max", usual[0]) not in usual:
        kind = v.word(values["kind"])
        scribe.warn("mahamoth.unusual-vitality", kind=kind, low=usual[0], high=usual[-1])
    groups = {
        "attributes": [values[trait] for trait in v.ATTRIBUTES if trait in values],
        "aptitudes": [values[trait] for trait in v.APTITUDES if trait in values],
        "careers": list(values.get("careers", {}).values()),
    }
    if character.kind != "pc" or not _is_full(groups):
        return  # only a PC's whole sheet is held to the creation points
    for group, scores in groups.items():
        if sum(scores) != CREATION_POINTS or max(scores) > CREATION_CAP:
            what = v.word(group)
            scribe.warn("mahamoth.creation-points", what=what, spent=sum(scores), top=max(scores))


def _is_full(groups: dict[str, list[int]]) -> bool:
    """A score or two of each kind is a sheet still being filled in."""
    is_spent = any(sum(scores) >= CREATION_POINTS for scores in groups.values())
    return all(groups.values()) and (
        is_spent or len(groups["attributes"]) == len(v.ATTRIBUTES.words)
    )
