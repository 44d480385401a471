"""Events that change the table as a whole: its cast, sessions, rules and disclosures."""

from collections.abc import Callable, Mapping

from journal.events import PLAYERS, SECRET, Event, on
from journal.events.characters import (
    CharacterConcealed,
    CharacterCreated,
    CharacterMerged,
    CharacterNicknamed,
    CharacterRenamed,
    CharacterRevealed,
    SheetSet,
)
from journal.events.combat import CombatStarted
from journal.events.record import EntryHidden, EntryRevealed, LinePrepared, RuleChanged
from journal.events.story import SessionAmended, SessionEnded, SessionStarted
from journal.table.evolve.sheets import added
from journal.table.evolve.world import OF_PAGES
from journal.table.seating import OF_SEATING
from journal.table.state import Character, Combat, Session, State
from journal.text import fold


def _learn_name(
    state: State, event: CharacterCreated | CharacterRenamed | CharacterRevealed
) -> None:
    state.names = {**state.names, fold(event["name"]): event["who"]}


def _create(state: State, event: CharacterCreated) -> None:
    hidden = event["audience"] != PLAYERS
    description = event.get("description", "")
    state.put(Character(event["who"], event["name"], event["kind"], description, hidden))
    _learn_name(state, event)
    if hidden:
        state.concealed = [*state.concealed, event["who"]]


def _prepare(state: State, event: LinePrepared) -> None:
    for character in filter(None, map(state.characters.get, event.get("cast", ()))):
        state.put(character._replace(prepared=True))
    for page in filter(None, map(state.pages.get, event.get("cast", ()))):
        state.put_page(page._replace(prepared=True))


def _conceal(state: State, event: CharacterConcealed) -> None:
    """Players are back to an alias, or with none to knowing nothing of the character."""
    if character := state.characters.get(event["who"]):
        state.put(character._replace(hidden="alias" not in event, alias=event.get("alias")))
        if character.id not in state.concealed:
            state.concealed = [*state.concealed, character.id]


def _rename(state: State, event: CharacterRenamed) -> None:
    """After a secret `rename`, the name that players know is an alias."""
    _learn_name(state, event)
    if event["audience"] == SECRET and fold(event["was"]) != fold(event["name"]):
        _conceal(state, {"who": event["who"], "alias": event["was"]})


def _nickname(state: State, event: CharacterNicknamed) -> None:
    if character := state.find(event["who"]):
        name, entry = event["name"], event["entry"]
        others = {old: given for old, given in character.aka.items() if fold(old) != fold(name)}
        secret = [*character.secret_aka, *([] if event["audience"] == PLAYERS else [entry])]
        state.put(character._replace(aka=others | {name: entry}, secret_aka=secret))
        state.names = {**state.names, fold(name): character.id}


def _reveal_character(state: State, event: CharacterRevealed) -> None:
    """The GM keeps the true name and notes the alias; players know only the name given."""
    id, name = event["who"], event["name"]
    character = state.characters.get(id) or Character(id, name, event["kind"])
    if id not in state.concealed:
        character = character._replace(name=name)
    alias = None if name == character.name else name
    description = event.get("description") or character.description
    state.put(
        character._replace(hidden=False, prepared=False, alias=alias, description=description)
    )
    _learn_name(state, event)
    if alias is None:
        state.concealed = [other for other in state.concealed if other != id]


def _merge(state: State, event: CharacterMerged) -> None:
    gone, kept = state.find(event["who"]), state.find(event["into"])
    if not gone or not kept or gone.id == kept.id:
        return
    for item, count in gone.items.items():
        kept = kept._replace(items=added(kept.items, item, count))
    for counter, value in gone.counters.items():
        kept = kept._replace(counters=added(kept.counters, counter, value))
    state.put(kept)
    gone = gone._replace(merged_into=kept.id)
    if event["audience"] == SECRET:
        state.put(gone._replace(secret_merge=event["entry"]))
    else:
        state.put(gone._replace(open_merge=event["entry"]))
    if fold(gone.name) == fold(kept.name):  # a hidden speaker, who now has a sheet
        state.concealed = [id for id in state.concealed if id != gone.id]


def _keep_family_sheet(state: State, event: SheetSet) -> None:
    if family := event.get("family"):
        state.families = {**state.families, family: event["values"]}


def _start_session(state: State, event: SessionStarted) -> None:
    number, entry = event["number"], event["entry"]
    state.sessions[number] = Session(
        number, entry, entry, event["time"], event.get("date", ""), imported="imported" in event
    )
    _amend_session(state, event)
    if "imported" not in event:
        state.session = number


def _amend_session(state: State, event: SessionStarted | SessionAmended) -> None:
    if session := state.sessions.get(event["number"]):
        state.sessions[session.number] = session._replace(
            date=event.get("date", session.date),
            title=event.get("title", session.title),
            present=event.get("present", session.present),
            absent=event.get("absent", session.absent),
        )


def _end_session(state: State, event: SessionEnded) -> None:
    if state.session == event["number"]:
        state.session = None


def _start_combat(state: State, event: CombatStarted) -> None:
    state.combat = Combat(event["entry"])


def _change_rule(state: State, event: RuleChanged) -> None:
    state.settings = {**state.settings, event["setting"]: event["value"]}


def _reveal_entry(state: State, event: EntryRevealed) -> None:
    target, told = event["target"], event.get("told", [])
    told = sorted({*told, *state.revealed.get(target, [])}) if told else []
    state.revealed = {**state.revealed, target: told}
    state.hidden = {
        entry: root for entry, root in state.hidden.items() if target not in (entry, root)
    }


def _hide_entry(state: State, event: EntryHidden) -> None:
    entries, target = event["entries"], event["target"]
    state.hidden = {**dict.fromkeys(entries, target), **state.hidden}
    state.revealed = {entry: told for entry, told in state.revealed.items() if entry not in entries}


OF_TABLE: Mapping[str, Callable[[State, Event], None]] = dict(
    [
        on(CharacterCreated, _create),
        on(LinePrepared, _prepare),
        on(CharacterRenamed, _rename),
        on(CharacterNicknamed, _nickname),
        on(CharacterConcealed, _conceal),
        on(CharacterRevealed, _reveal_character),
        on(CharacterMerged, _merge),
        on(SheetSet, _keep_family_sheet),
        on(SessionStarted, _start_session),
        on(SessionAmended, _amend_session),
        on(SessionEnded, _end_session),
        on(CombatStarted, _start_combat),
        on(RuleChanged, _change_rule),
        on(EntryRevealed, _reveal_entry),
        on(EntryHidden, _hide_entry),
        *OF_SEATING.items(),
        *OF_PAGES.items(),
    ]
)
