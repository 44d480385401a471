"""reveal and hide."""

from journal.errors import Refusal
from journal.events import GM, PLAYERS, SECRET, Event
from journal.language.lexicon import Lexicon
from journal.language.line import as_word
from journal.table import names
from journal.table.audience import Audience
from journal.table.history import Entry
from journal.table.scribe import Scribe
from journal.table.state import Character
from journal.table.system import Verb
from journal.table.verbs.corrections import entry_word, target_entry
from journal.table.words import Words


def reveal(scribe: Scribe, words: Words) -> None:
    if scribe.veil:
        raise Refusal("table.secret-reveal")
    if number := entry_word(words):
        _reveal_entry(scribe, words, target_entry(scribe, number))
        return
    token = words.take(lambda token: token.key is None)
    if token is None:
        raise Refusal("table.missing-entry")
    _reveal_character(scribe, words, names.resolve(scribe.state, token.text))


def _reveal_entry(scribe: Scribe, words: Words, entry: Entry) -> None:
    players = Audience(PLAYERS, scribe.state)
    shown = [event for event in entry.events if event["audience"] in (PLAYERS, SECRET)]
    for event in shown:
        if event["type"] == "character.created" and event["audience"] == SECRET:
            raise Refusal("table.reveal-by-name", entry=entry.number, word=as_word(event["name"]))
    if not shown:
        raise Refusal("table.never-revealed", entry=entry.number)
    if all(map(players.sees, shown)):
        raise Refusal("table.not-secret", entry=entry.number)
    told = [
        names.resolve(scribe.state, name).id for name in names.split(words.option("to") or "")
    ] or None
    if told and entry.number in scribe.state.hidden:
        raise Refusal("table.hidden-from-all", entry=entry.number)
    if told:
        scribe.conceal(told)
    scribe.emit("entry.revealed", target=entry.number, told=told, text=words.text)


def _reveal_character(scribe: Scribe, words: Words, character: Character) -> None:
    """Their past acts stay secret: each has its own `reveal`."""
    if character.id not in scribe.state.concealed:
        raise Refusal("table.not-hidden", name=character.name)
    alias = words.option("as")
    # The GM's own description may well give the true name away.
    description = words.text or (None if alias else character.description)
    scribe.emit(
        "character.revealed",
        PLAYERS,
        who=character.id,
        name=names.vet(scribe.state, alias, character.id) if alias else character.name,
        kind=character.kind,
        description=description,
        was=character.alias,
    )
    if not character.hidden:
        return
    if character.kind == "pc":
        values = {**(character.sheet or {}), **character.pools}
        scribe.emit("sheet.set", who=character.id, values=values)
    combat = scribe.state.combat
    if combat and character.id in combat.initiative:
        with scribe.following(combat.entry):
            scribe.emit("initiative.set", who=character.id, value=combat.initiative[character.id])
            if combat.turn == character.id:
                scribe.emit("turn.shown", who=character.id)


def hide(scribe: Scribe, words: Words) -> None:
    """Names all that it withholds, so that an export without those events still verifies."""
    entry = target_entry(scribe, entry_word(words))
    own = [event for event in entry.events if "lasting" not in event]
    if any(event["type"].startswith(("session.started", "session.ended")) for event in own):
        raise Refusal("table.always-public")
    if entry.number in scribe.state.hidden or all(event["audience"] == GM for event in own):
        raise Refusal("table.already-hidden", entry=entry.number)
    entries, withheld = _all_that_follows(scribe, entry.number)
    public = [event for event in withheld if event["audience"] == PLAYERS]
    proofs = [
        event["roll"].get("proof")
        for event in public
        if event["type"] == "roll.made" and "place" not in event
    ]
    scribe.emit(
        "entry.hidden",
        PLAYERS if public else GM,
        target=entry.number,
        entries=entries,
        traces=sorted({event["entry"] for event in public} - set(entries)),
        rolls=[proof for proof in proofs if proof],
    )
    if words.text:
        scribe.emit("line.remarked", GM, text=words.text)


def _all_that_follows(scribe: Scribe, number: int) -> tuple[list[int], list[Event]]:
    """The entries that follow from one, correct it or speak of it; and every event that does."""
    entries: set[int] = {number}
    withheld: list[Event] = []
    for events in scribe.world.past.recorded(number, scribe.entry - 1):
        own = [event for event in events if "lasting" not in event]
        about = (e.get("target") for e in own if e["type"] != "entry.hidden")
        follows = own and not entries.isdisjoint(own[0].get("because", ()))
        if follows or not entries.isdisjoint([events[0]["entry"], *about]):
            entries.add(events[0]["entry"])
            withheld += own
        else:
            withheld += [event for event in own if entries.intersection(event.get("because", ()))]
    return sorted(entries), withheld


VERBS = (
    Verb("reveal", "revele", "secrets", reveal, keys=Lexicon({"as": "comme", "to": "pour"})),
    Verb("hide", "cache", "secrets", hide),
)
