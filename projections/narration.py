"""Each event in a few words, for the echo, the log and the replay. It is on the write path."""

from collections.abc import Iterable, Mapping
from typing import Any

from journal.events import Event, Roll, has_unknown_roller
from journal.messages import Joined, Message, Text, known, signed
from journal.table.rolls import show_roll
from journal.table.system import Narrator, RuleSystem
from journal.view import View

# Bookkeeping that says nothing to a reader, or that another event of its entry says better.
SILENT = frozenset(
    (
        *("line.typed", "key.used", "seed.committed", "seed.revealed"),
        *("turn.ended", "turn.shown", "action.taken"),
    )
)
_PROSE = ("note.written", "line.remarked")


def narrate(view: View, event: Event) -> Text | None:
    """None for an event that tells nothing."""
    kind = event["type"]
    own: Narrator | None = view.system.narrators.get(kind)
    if own:
        return own(event, view.name)
    if kind in SILENT or kind in view.system.events:
        return None
    if kind == "turn.began" and "implied" in event:
        return None
    if event.get("kind") == "speaker" and "lasting" in event:
        return None  # the imported message beside it names them
    if kind in _PROSE or (kind == "chat.said" and "who" not in event):
        return str(event["text"])
    if kind == "roll.made":
        return narrate_roll(view, event)
    values = event | {"name": view.name(event.get("who"))} | _details(view, event)
    variant = next((f".{key}" for key in ("undo", "was", "told", "refills") if key in event), "")
    key = f"events.{kind}{variant}" if known(f"events.{kind}{variant}") else f"events.{kind}"
    quoted = kind in ("scene.began", "quote.said", "chat.said", "phrase.added")
    text = None if quoted else event.get("text") or event.get("description")
    return Joined([Message(key, **values), text])


def narrate_all(view: View, events: Iterable[Event]) -> list[Text]:
    return [line for event in events if (line := narrate(view, event))]


def in_brief(view: View, events: Iterable[Event]) -> Text:
    """On one line, which is falsy if they tell nothing."""
    return Joined(narrate_all(view, events))


def narrate_roll(view: View, event: Event) -> Text:
    roll = event["roll"]
    who, what = show_roller(view, event), show_purpose(view.system, roll)
    return Joined([roll.get("offset"), who, what, event.get("text"), show_roll(view.system, roll)])


def show_roller(view: View, event: Event) -> Text:
    """With the roll's targets: "Ysa → Garde1"."""
    targets = Joined(map(view.name, event.get("targets", ())), ", ")
    roller = None if has_unknown_roller(event) else view.name(event.get("who"))
    return Joined([roller, targets], " → ")


def show_purpose(system: RuleSystem, roll: Roll) -> Text | None:
    purpose = roll.get("purpose", "action")
    return None if purpose == "action" else system.word(purpose)


def show_values(system: RuleSystem, values: Mapping[str, Any]) -> Text:
    return Joined((_show_value(system, key, value) for key, value in values.items()), ", ")


def _show_value(system: RuleSystem, key: str, value: Any) -> Text:
    name = system.word(key.removesuffix(".max"))
    if key.endswith(".max"):
        return Message("events.maximum", what=name, value=value)
    if isinstance(value, Mapping):
        return Joined([name, Joined(["(", show_values(system, value), ")"], "")], " ")
    if isinstance(value, list):
        return Joined([name, Joined([system.word(str(one)) for one in value], ", ")], " ")
    return Joined([name, system.word(value) if isinstance(value, str) else _number(value)], " ")


def _number(value: int) -> str:
    return signed(value).removeprefix("+")


def _details(view: View, event: Event) -> dict[str, Any]:
    """The keys that are ids or codes, in words."""
    system, kind = view.system, event["type"]
    details: dict[str, Any] = {
        key: system.word(event[key])
        for key in ("pool", "counter", "condition", "kind")
        if key in event
    }
    if "into" in event:
        details["into"] = view.name(event["into"])
    if "told" in event:
        details["told"] = [view.name(id) for id in event["told"]]
    if "by" in event:
        reason = event.get("reason")
        plain = reason in (None, "spend", "gain")
        details["why"] = "" if plain else Message("events.why", reason=system.word(str(reason)))
    if kind in ("character.renamed", "character.revealed"):
        details["name"] = event["name"]
    elif kind == "sheet.set":
        details["values"] = show_values(system, event["values"]) or Message("events.blank-sheet")
    elif kind == "rule.changed":
        details["value"] = system.word(str(event["value"]))
        spelled = {one.name: one.french for one in system.settings if view.lang == "fr"}
        details["setting"] = (spelled.get(event["setting"]) or event["setting"]).split()[0]
    elif kind in ("session.started", "session.amended"):
        absent = [view.name(id) for id in event.get("absent", ())]
        away = Message("events.absent", names=absent) if absent else None
        here = [view.name(id) for id in event["present"]] if kind == "session.amended" else []
        attending = Message("events.present", names=here) if here else None
        details["details"] = Joined([event.get("date"), event.get("title"), attending, away])
    return details
