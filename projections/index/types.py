"""What `log --type` understands: a verb, an event's name or family, a roll's purpose, a badge."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from journal.errors import Refusal
from journal.events import Event, has_roll, keys_of, text_of
from journal.language.lexicon import Lexicon
from journal.language.line import Token
from journal.table.grammars import grammar_of
from journal.table.history import Entry
from journal.table.system import RuleSystem

_BADGES = Lexicon(
    {
        "secret": "secrete",
        "voided": "annulee",
        "fixed": "corrigee",
        "overruled": "outre overrule",
        "reroll": "relance",
    }
)
# Only the GM sees typed lines, so anyone else finds a verb by the events that it writes.
_VERBS = {
    "session.summarised": "summary",
    "entry.voided": "void",
    "entry.fixed": "fix",
    "entry.revealed": "reveal",
    "character.revealed": "reveal",
    "entry.hidden": "hide",
    "line.prepared": "prep",
    "sheet.set": "set",
    "character.detailed": "set",
    "character.nicknamed": "set",
    "character.renamed": "rename",
    "character.merged": "merge",
    "character.retired": "retire",
    "character.returned": "return",
    "page.revealed": "reveal",
    "page.renamed": "rename",
    "page.merged": "merge",
    "page.visited": "place",
    "combat.left": "leave",
    "roll.asked": "ask",
    "character.lent": "lend",
    "character.reclaimed": "reclaim",
    "rule.overruled": "overruled",
}


def types_of(system: RuleSystem, entry: Entry, events: list[Event], secret: bool) -> set[str]:
    badges = {"secret": secret, "voided": entry.voided, "fixed": entry.fixed_by}
    found = {badge for badge, holds in badges.items() if holds}
    for event in events:
        if event["type"] != "line.typed":
            found.update(_of_type(event["type"]), _of_keys(event))
        elif verb := _typed_verb(system, text_of(event).partition(" ")[0]):
            found.add(verb)
    return found


def read_type(system: RuleSystem, word: str) -> str:
    names = [name for type in system.vocabulary for name in _of_type(type)]
    known = Lexicon(dict.fromkeys(names, "")) | _BADGES | grammar_of(system).lexicon
    if found := known.exact(word) or known.exact(word.removesuffix("s")):
        return found
    raise Refusal("reading.unknown-type", type=word, suggestions=known.near(word))


@lru_cache(maxsize=256)
def _of_type(type: str) -> Iterable[str]:
    return (type, type.partition(".")[0], _VERBS.get(type, type))


def _of_keys(event: Event) -> Iterator[str]:
    keys = keys_of(event)
    if has_roll(event):
        yield from ("roll", event["roll"].get("purpose", "roll"))
    if "replaces" in event and event["type"] == "roll.made":
        yield "reroll"
    if "harm" in event:
        yield "wound"
    elif isinstance(by := keys.get("by"), int) and event["type"].endswith(".changed"):
        yield "gain" if by > 0 else "spend"
    if "undo" in event:
        yield "undo"
    yield from (word for key in ("reason", "kind") if isinstance(word := keys.get(key), str))


@lru_cache(maxsize=256)
def _typed_verb(system: RuleSystem, word: str) -> str | None:
    verb = grammar_of(system).exact(Token(word))
    return verb.name if verb else None
