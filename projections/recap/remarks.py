"""Entrances, exits, care given, and whatever else the GM took the trouble to describe."""

from journal.events import Event, is_overruling
from journal.messages import Joined, Text
from journal.table.history import Entry
from projections.narration import narrate, narrate_all
from projections.recap.beats import Remark
from projections.recap.voice import Voice

_LOOT = ("item.changed", "counter.changed")


def remarks_on(voice: Voice, entry: Entry, *, told: bool) -> list[Remark]:
    """`told` is whether a roll, a blow or points spent already speak for the entry."""
    remarks = []
    for event in entry.standing:
        if key := _key(voice, entry, event, told):
            marks = voice.marks(entry, event)
            remarks.append(Remark(**marks, key=key, values=_values(voice, entry, event, key)))
            if key in ("enters", "other"):
                break
    overruled = list(filter(is_overruling, entry.standing))
    is_loot = any(event["type"] in _LOOT for event in entry.standing)
    if overruled and not (told or remarks or is_loot):
        lines = narrate_all(voice.view, (one for one in entry.standing if one not in overruled))
        marks = voice.marks(entry, overruled[0])
        remarks.append(Remark(**marks, key="other", values={"text": Joined(lines, ", ")}))
    return remarks


def _key(voice: Voice, entry: Entry, event: Event, told: bool) -> str | None:
    described = "text" in event
    is_pc = voice.kind(event.get("who")) == "pc"
    match event["type"]:
        case "character.created" if "description" in event:
            return "enters"
        case "character.revealed" if event["kind"] != "speaker":
            return "unmasked" if "was" in event else "appears"
        case "character.retired" if described or is_pc:
            return "retires"
        case "character.returned" if described or is_pc:
            return "returns"
        case "combat.left" if all(one["type"] != "character.retired" for one in entry.standing):
            return "leaves"
        case "pool.changed" if described and event["by"] > 0:
            return "healed" if event.get("reason") == "heal" else "regains"
        case "wound.healed" if described:
            return "healed"
        case "task.advanced" if event["total"] >= event["target"]:
            return "completes" if "task" in event else None
        case _ if "power" in event:
            return "uses"
        case kind if kind in voice.view.system.events and described and not told:
            return "other" if narrate(voice.view, event) else None
    return None


def _values(voice: Voice, entry: Entry, event: Event, key: str) -> dict[str, Text | list[Text]]:
    view = voice.view
    match key:
        case "enters":
            created = (one["who"] for one in entry.standing if one["type"] == event["type"])
            return {"names": voice.names(created), "description": event["description"]}
        case "appears" | "unmasked":
            # As the table learnt it that day, whatever it has learnt since.
            description, known = event.get("description", ""), entry.before.find(event["who"])
            if known and not known.hidden and known.description == description:
                description = ""
            return {"name": event["name"], "was": event.get("was", ""), "description": description}
        case "regains":
            return {
                "name": view.name(event["who"]),
                "points": voice.points(event["pool"], event["by"]),
            }
        case "completes":
            return {"name": view.name(event["who"]), "task": event["task"]}
        case "uses":
            return {"name": view.name(event["who"]), "power": view.system.word(event["power"])}
        case "other":
            return {"text": narrate(view, event) or ""}
    return {"name": view.name(event["who"])}
