"""Entrances, exits, care given, and whatever else the GM took the trouble to describe."""

from journal.events import CORE_EVENTS, Event, each, first, is_a, is_overruling, who_of
from journal.events.characters import (
    CharacterCreated,
    CharacterDescribed,
    CharacterRetired,
    CharacterRevealed,
    PoolChanged,
)
from journal.events.combat import CombatLeft
from journal.events.effects import EffectBegan, PowerUsed, RestTaken, TimePassed
from journal.messages import Joined, Message
from journal.table import spans
from journal.table.history import Entry
from journal.table.state import FIT
from projections.narration import narrate, narrate_all
from projections.recap.beats import Remark
from projections.recap.voice import Voice
from projections.writing.nouns import named

_LOOT = ("item.changed", "counter.changed")
_ENTRANCES = ("quote.said", "initiative.set")  # they bring a prepared character on by themselves
_TOPICS = {
    **dict.fromkeys(("meets", "appears", "retires"), "meeting"),
    **dict.fromkeys(("unmasked", "learnt"), "discovery"),
}
_COMINGS_AND_GOINGS = {
    "character.retired": Message("recap.retires"),
    "character.returned": Message("recap.returns"),
}


def remarks_on(voice: Voice, entry: Entry, *, told: bool, cured: bool) -> list[Remark]:
    """`told` is whether a roll, a blow or points spent already speak for the entry."""
    remarks = []
    for event in entry.standing:
        said = _deed(voice, event) or _coming_or_going(voice, entry, event, told)
        said = said or _happening(voice, entry, event, told)
        key = said.key.partition("recap.")[2] if said else ""
        if said and not (cured and key == "healed"):
            values, bearings = dict(said.values), voice.bearings(entry, event)
            subject = voice.group(cast) if (cast := values.pop("cast", None)) else None
            topic = _TOPICS.get(key, "event")
            remark = Remark(**bearings, key=key, values=values, subject=subject, topic=topic)
            remark.about = voice.about(remark.who) if key in _TOPICS else ()
            remarks.append(remark)
            if key in ("meets", "rested", "other"):
                break
    overruled = list(filter(is_overruling, entry.standing))
    is_loot = any(event["type"] in _LOOT for event in entry.standing)
    if overruled and not (told or remarks or is_loot):
        lines = narrate_all(voice.view, (one for one in entry.standing if one not in overruled))
        bearings = voice.bearings(entry, overruled[0])
        remarks.append(Remark(**bearings, key="other", values={"text": Joined(lines, ", ")}))
    return remarks


def _deed(voice: Voice, event: Event) -> Message | None:
    tell = voice.view.system.deeds.get(event["type"])
    return tell(event) if tell else None


def _coming_or_going(voice: Voice, entry: Entry, event: Event, told: bool) -> Message | None:
    kind, described = event["type"], "text" in event
    if is_a(event, CharacterCreated) and "description" in event:
        cast = [one["who"] for one in each(CharacterCreated, entry.standing)]
        return Message("recap.meets", cast=cast, description=event["description"])
    if is_a(event, CharacterDescribed) and voice.kind(event["who"]) == "npc":
        known = entry.before.find(event["who"])
        key = "recap.learnt" if known and known.description else "recap.meets"
        return Message(key, description=event["description"])
    if is_a(event, CharacterRevealed) and event["kind"] != "speaker":
        is_in_passing = told or any(one["type"] in _ENTRANCES for one in entry.standing)
        is_bare = "description" not in event and "was" not in event
        return None if is_in_passing and is_bare else _revelation(voice, entry, event)
    if kind in _COMINGS_AND_GOINGS and (described or voice.kind(who_of(event)) == "pc"):
        return _COMINGS_AND_GOINGS[kind]
    if is_a(event, CombatLeft) and not first(CharacterRetired, entry.standing):
        leaver = entry.before.find(event["who"])
        is_up = leaver and voice.view.system.state_of(leaver) == FIT
        return Message("recap.leaves") if is_up or described else None
    return None


def _happening(voice: Voice, entry: Entry, event: Event, told: bool) -> Message | None:
    described = "text" in event
    if is_a(event, PoolChanged) and described and event["by"] > 0:
        if event.get("reason") == "heal":
            return Message("recap.healed")
        return Message("recap.regains", points=voice.points(event["pool"], event["by"]))
    if is_a(event, PowerUsed) and (described or not told):
        return Message("recap.uses", power=voice.view.system.word(event["power"]))
    if is_a(event, RestTaken):
        cast = [one["who"] for one in each(RestTaken, entry.standing)]
        return Message("recap.rested", cast=cast, span=spans.show(event["minutes"], "prose"))
    if not described or told:
        return None
    if is_a(event, EffectBegan):
        return Message("recap.under", effect=voice.view.system.word(event["effect"]["name"]))
    if is_a(event, TimePassed):
        return Message("recap.later", span=spans.show(event["minutes"], "prose"))
    if event["type"] not in CORE_EVENTS:
        text = narrate(voice.view, event)
        return Message("recap.other", text=text) if text else None
    return None


def _revelation(voice: Voice, entry: Entry, event: CharacterRevealed) -> Message:
    """As the table learnt it that day, whatever it has learnt since."""
    description, known = event.get("description", ""), entry.before.find(event["who"])
    if known and not known.hidden and known.description == description:
        description = ""
    is_proper, lang, today = (
        event["kind"] != "npc",
        voice.view.lang,
        voice.view.now.find(event["who"]),
    )
    values: dict[str, object] = {"description": description}
    if not today or today.name != event["name"]:
        values["name"] = named(event["name"], lang, is_proper=is_proper).text
    if was := event.get("was"):
        values["was"] = named(was, lang, is_proper=is_proper).text
    return Message("recap.unmasked" if was else "recap.appears", **values)
