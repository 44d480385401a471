"""The keys of an event that are ids or codes, put into words for its sentence."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from journal.errors import Refusal
from journal.events import CORE_EVENTS, NAMES, Event, keys_of, page_of
from journal.events import characters as c
from journal.events import world as w
from journal.events.combat import InitiativeShifted
from journal.events.effects import EffectBegan, EffectEnded, PowerUsed, RestTaken, TimePassed
from journal.events.envelope import E
from journal.events.pictures import PictureAdded
from journal.events.record import EntryRevealed, RuleChanged
from journal.events.story import RollAsked, SessionAmended, SessionStarted
from journal.language.lexicon import Lexicon
from journal.messages import Joined, Message, Text, known, signed
from journal.table import spans, weapons
from journal.table.command import Command
from journal.table.interpreter import interpreter_of
from journal.table.rulebook import PLAYERS_SETTING
from journal.table.system import RuleSystem
from journal.table.world.states import state_key
from journal.view import View
from projections.effects import show_effect

Fields = Mapping[str, Text | list[Text]]
Wording = Callable[[View, Event], Fields]


def show_values(system: RuleSystem, values: c.Sheet) -> Text:
    return Joined((_show_value(system, key, value) for key, value in values.items()), ", ")


def _show_value(system: RuleSystem, key: str, value: c.SheetValue) -> Text:
    name = system.word(key.removesuffix(".max"))
    if key.endswith(".max"):
        return Message("events.maximum", what=name, value=value)
    if isinstance(value, Mapping) and key == weapons.FIELD:
        return weapons.show(value, system.word)
    if isinstance(value, Mapping):
        return Joined([name, Joined(["(", show_values(system, value), ")"], "")], " ")
    if isinstance(value, str):
        return Joined([name, system.word(value)], " ")
    if isinstance(value, Sequence):
        return Joined([name, Joined([system.word(str(one)) for one in value], ", ")], " ")
    return Joined([name, signed(value).removeprefix("+")], " ")


def trait_name(system: RuleSystem, key: str) -> Text:
    name = system.word(key.removesuffix(".max"))
    return Message("events.maximum-of", what=name) if key.endswith(".max") else name


def show_details(system: RuleSystem, gender: str | None = None, player: str | None = None) -> Text:
    played = player and Message("events.played-by", player=player)
    return Joined([gender and system.word(f"gender-{gender}"), played])


def _details(view: View, event: c.CharacterDetailed) -> Fields:
    return {"details": show_details(view.system, event.get("gender"), event.get("player"))}


def _sheet(view: View, event: c.SheetSet) -> Fields:
    shifts = (event.get("shifts") or {}).items()
    moved = (Joined([trait_name(view.system, key), signed(by)], " ") for key, by in shifts)
    values = Joined([show_values(view.system, event["values"]), *moved], ", ")
    return {"values": values or Message("events.blank-sheet")}


def _pool(view: View, event: c.PoolChanged) -> Fields:
    return {"pool": view.system.word(event["pool"]), **_why(view, event)}


def _why(view: View, event: c.PoolChanged | InitiativeShifted) -> Fields:
    reason = event.get("reason")
    if reason is None or reason in ("spend", "gain"):
        return {"why": ""}
    return {"why": Message("events.why", reason=view.system.word(reason))}


def _rule(view: View, event: RuleChanged) -> Fields:
    settings = (*view.system.settings, PLAYERS_SETTING)
    spelled = {one.name: one.french for one in settings if view.lang == "fr"}
    setting = (spelled.get(event["setting"]) or event["setting"]).split()[0]
    name = f"{view.system.name}.setting-name.{event['setting']}"
    return {"setting": Message(name) if known(name) else setting, "value": _choice(view, event)}


def _choice(view: View, event: RuleChanged) -> Text:
    """In the catalogue's words, or else as a `rule` line would spell it."""
    value = str(event["value"])
    offered = (one.choices for one in view.system.settings if one.name == event["setting"])
    choices, worded = next(offered, None), view.system.word(value)
    if worded == value and isinstance(choices, Lexicon) and value in choices:
        return choices.spell(value, view.lang)
    return worded


def _session(view: View, event: SessionStarted | SessionAmended, present: Sequence[str]) -> Fields:
    attendance = (("events.present", present), ("events.absent", event.get("absent", ())))
    names = (Message(key, names=list(map(view.name, ids))) for key, ids in attendance if ids)
    when = event.get("date") or (Message("import.undated") if "imported" in event else None)
    return {"details": Joined([when, event.get("title"), *names])}


def _borrowers(view: View, event: c.CharacterLent) -> Fields:
    return {"names": list(map(view.name, event["targets"]))}


def _asked(view: View, event: RollAsked) -> Fields:
    """In the table's own words."""
    roll, interpreter = Command.from_json(event["command"]), interpreter_of(view.system, view.lang)
    try:
        line = interpreter.exact_line(roll, view.now)
    except Refusal:  # it names someone whom this audience no longer knows
        line = interpreter.exact_line(roll._replace(options=()), view.now)
    return {"names": list(map(view.name, event["targets"])), "roll": line}


def _picture(view: View, event: PictureAdded) -> Fields:
    who, page = event.get("who"), event.get("page")
    name = view.page_name(page) if page else view.name(who)
    return {"what": Message("pictures.of" if who or page else "pictures.handout", name=name)}


def _page(view: View, event: Event) -> Fields:
    keys, page = keys_of(event), view.now.find_page(page_of(event))
    kind = str(keys.get("kind", page.kind if page else w.QUEST))
    worded = {"kind": Message(f"world.kind.{kind}")}
    if "state" in keys:
        worded["state"] = Message(state_key(kind, str(keys["state"])))
    return {"page": view.page_name(page_of(event)), "given": str(keys.get("name")), **worded}


def _membership(view: View, event: w.Membership) -> Fields:
    who, member = event.get("who"), event.get("member")
    return {**_page(view, event), "name": view.name(who) if who else view.page_name(member)}


def _row(kind: Callable[..., E], wording: Callable[[View, E], Fields]) -> tuple[str, Wording]:
    return NAMES[kind], cast(Wording, wording)


IN_WORDS: Mapping[str, Wording] = dict(
    [
        _row(c.CharacterCreated, lambda view, e: {"kind": view.system.word(e["kind"])}),
        _row(c.CharacterDetailed, _details),
        _row(c.CharacterNicknamed, lambda view, e: {"aka": e["name"]}),
        _row(c.CharacterRenamed, lambda view, e: {"name": e["name"]}),
        _row(c.CharacterRevealed, lambda view, e: {"name": e["name"]}),
        _row(c.CharacterMerged, lambda view, e: {"into": view.name(e["into"])}),
        _row(c.CharacterSeen, lambda view, e: {"condition": view.system.word(e["condition"])}),
        _row(c.SheetSet, _sheet),
        _row(c.PoolChanged, _pool),
        _row(c.CounterChanged, lambda view, e: {"counter": view.system.word(e["counter"])}),
        _row(c.CounterSet, lambda view, e: {"counter": view.system.word(e["counter"])}),
        _row(InitiativeShifted, _why),
        _row(EffectBegan, lambda view, e: {"what": show_effect(view.system, e["effect"])}),
        _row(EffectEnded, lambda view, e: {"what": view.system.word(e["name"])}),
        _row(PowerUsed, lambda view, e: {"what": view.system.word(e["power"])}),
        _row(RestTaken, lambda view, e: {"span": spans.show(e["minutes"])}),
        _row(TimePassed, lambda view, e: {"span": spans.show(e["minutes"])}),
        _row(RuleChanged, _rule),
        _row(c.CharacterLent, _borrowers),
        _row(PictureAdded, _picture),
        _row(RollAsked, _asked),
        _row(EntryRevealed, lambda view, e: {"told": list(map(view.name, e.get("told", ())))}),
        *((name, _page) for name in CORE_EVENTS if name.startswith(("page.", "quest."))),
        _row(w.PageJoined, _membership),
        _row(w.PageLeft, _membership),
        _row(w.PageMerged, lambda view, e: {"into": view.page_name(e["into"])}),
        _row(SessionStarted, lambda view, e: _session(view, e, ())),
        _row(SessionAmended, lambda view, e: _session(view, e, e["present"])),
    ]
)
