"""Events that change the table as a whole: its cast, sessions, rules and disclosures."""

from collections.abc import Callable, Mapping

from journal.events import PLAYERS, SECRET, Event
from journal.table.evolve.sheets import added
from journal.table.state import Character, Combat, Session, State
from journal.text import fold


def _learn_name(state: State, event: Event) -> None:
    state.names = {**state.names, fold(event["name"]): event["who"]}


def _create(state: State, event: Event) -> None:
    hidden = event["audience"] != PLAYERS
    description = event.get("description", "")
    state.put(Character(event["who"], event["name"], event["kind"], description, hidden))
    _learn_name(state, event)
    if hidden:
        state.concealed = [*state.concealed, event["who"]]


def _conceal(state: State, event: Event) -> None:
    """Players are back to an alias, or with none to knowing nothing of the character."""
    if character := state.characters.get(event["who"]):
        state.put(character._replace(hidden="alias" not in event, alias=event.get("alias")))
        if character.id not in state.concealed:
            state.concealed = [*state.concealed, character.id]


def _rename(state: State, event: Event) -> None:
    """After a secret `rename`, the name that players know is an alias."""
    _learn_name(state, event)
    if event["audience"] == SECRET and fold(event["was"]) != fold(event["name"]):
        _conceal(state, {"who": event["who"], "alias": event["was"]})


def _reveal_character(state: State, event: Event) -> None:
    """The GM keeps the true name and notes the alias; players know only the name given."""
    id, name = event["who"], event["name"]
    character = state.characters.get(id) or Character(id, name, event["kind"])
    if id not in state.concealed:
        character = character._replace(name=name)
    alias = None if name == character.name else name
    description = event.get("description", character.description)
    state.put(character._replace(hidden=False, alias=alias, description=description))
    _learn_name(state, event)
    if alias is None:
        state.concealed = [other for other in state.concealed if other != id]


def _merge(state: State, event: Event) -> None:
    gone, kept = state.find(event["who"]), state.find(event["into"])
    if not gone or not kept or gone.id == kept.id:
        return
    for item, count in gone.items.items():
        kept = kept._replace(items=added(kept.items, item, count))
    for counter, value in gone.counters.items():
        kept = kept._replace(counters=added(kept.counters, counter, value))
    state.put(kept)
    secret_merge = event["entry"] if event["audience"] == SECRET else None
    state.put(gone._replace(merged_into=kept.id, secret_merge=secret_merge))
    if fold(gone.name) == fold(kept.name):  # a hidden speaker, who now has a sheet
        state.concealed = [id for id in state.concealed if id != gone.id]


def _keep_family_sheet(state: State, event: Event) -> None:
    if "family" in event:
        state.families = {**state.families, event["family"]: event["values"]}


def _start_session(state: State, event: Event) -> None:
    number, entry = event["number"], event["entry"]
    state.sessions[number] = Session(number, entry, entry, event["time"], event["date"])
    _amend_session(state, event)
    if "imported" not in event:
        state.session = number


def _amend_session(state: State, event: Event) -> None:
    if session := state.sessions.get(event["number"]):
        keys = ("date", "title", "present", "absent", "imported")
        given = {key: event[key] for key in keys if key in event}
        state.sessions[session.number] = session._replace(**given)


def _end_session(state: State, event: Event) -> None:
    if state.session == event["number"]:
        state.session = None


def _start_combat(state: State, event: Event) -> None:
    state.combat = Combat(event["entry"])


def _change_rule(state: State, event: Event) -> None:
    state.settings = {**state.settings, event["setting"]: event["value"]}


def _reveal_entry(state: State, event: Event) -> None:
    target, told = event["target"], event.get("told", [])
    told = sorted({*told, *state.revealed.get(target, [])}) if told else []
    state.revealed = {**state.revealed, target: told}
    state.hidden = {
        entry: root for entry, root in state.hidden.items() if target not in (entry, root)
    }


def _hide_entry(state: State, event: Event) -> None:
    entries, target = event["entries"], int(event["target"])
    state.hidden = {**dict.fromkeys(entries, target), **state.hidden}
    state.revealed = {entry: told for entry, told in state.revealed.items() if entry not in entries}


OF_TABLE: Mapping[str, Callable[[State, Event], None]] = {
    "character.created": _create,
    "character.renamed": _rename,
    "character.concealed": _conceal,
    "character.revealed": _reveal_character,
    "character.merged": _merge,
    "sheet.set": _keep_family_sheet,
    "session.started": _start_session,
    "session.amended": _amend_session,
    "session.ended": _end_session,
    "combat.started": _start_combat,
    "rule.changed": _change_rule,
    "entry.revealed": _reveal_entry,
    "entry.hidden": _hide_entry,
}
