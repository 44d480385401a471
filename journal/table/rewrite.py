"""The two halves of `fix`: the corrected line, and its events at the original's place."""

import re

from journal import dice
from journal.errors import Refusal
from journal.events import Event
from journal.language.line import Token, as_word, read_arguments, read_opening, read_prose
from journal.table import names
from journal.table.audience import Veil
from journal.table.grammar import Grammar, grammar_of, run
from journal.table.history import Entry
from journal.table.scribe import Scribe
from journal.table.state import State
from journal.table.system import Verb
from journal.table.witness import witness


def rewrite(scribe: Scribe, line: str, change: str) -> str:
    """A change that starts with a verb is the new line. Any other changes only what it names."""
    grammar, state = grammar_of(scribe.system), scribe.state
    old = read_opening(line)
    secrecy = "secret " * old.secret + (f"to={as_word(old.told)} " if old.told else "")
    if change and not change.startswith(":"):
        new = read_opening(change)
        if new.secret or grammar.exact(new.head) or _is_short_roll(change, grammar, state):
            return change if new.secret else secrecy + change
    verb, arguments = grammar.parse(state, old.head, old.rest)
    given = read_prose(change, verb.keys.spellings()) if verb.prose else read_arguments(change)
    tokens, replaced = list(arguments.tokens), []
    for token in given.tokens:
        kind = _kind(token, verb, state)
        index = next((i for i, one in enumerate(tokens) if _kind(one, verb, state) == kind), None)
        if kind and index is not None and kind not in replaced:
            tokens[index] = token
            replaced.append(kind)
        else:
            tokens.append(token)
    overrule = ["overrule"] * (given.overrule or arguments.overrule)
    text = given.text or arguments.text
    words = [
        str(old.head) if grammar.exact(old.head) else verb.name,
        *map(str, tokens),
        *overrule,
        *([":", text] if text else ()),
    ]
    return secrecy + " ".join(words)


def _is_short_roll(change: str, grammar: Grammar, state: State) -> bool:
    """`fix 41 Kor` changes who rolled, but `fix 41 kor vig 45` is a whole line."""
    kinds = [_kind(one, grammar.verbs["roll"], state) for one in read_arguments(change).tokens]
    return kinds[:1] == ["name"] and None in kinds


def _kind(token: Token, verb: Verb, state: State) -> str | None:
    """A new word replaces the first old one of its kind. A word of no kind is added."""
    if token.key is not None:
        key = verb.keys.find(token.key) or token.key
        return "number" if key in ("dice", "total") and verb.name == "roll" else f"{key}="
    if re.fullmatch("[+-]?[0-9]+", token.text):
        return "modifier" if token.text[0] in "+-" else "number"
    if state.named(token.text):
        return "name"
    if dice.looks_like_notation(token.text):
        return "notation"
    is_term = verb.terms.starting_with(token.text)
    return "name" if not is_term and names.starting_with(state, token.text) else None


def decide_in_place(scribe: Scribe, entry: Entry, line: str) -> list[Event]:
    """The events of `line`, had it been typed instead of `entry`, with that entry's dice."""
    world = scribe.world._replace(now=entry.time)
    inner = Scribe(_as_named_today(entry.before, scribe.state), world, entry.number, entry.standing)
    inner.session = entry.session
    inner.veil = scribe.veil or (Veil([scribe.entry]) if read_opening(line).secret else None)
    run(inner, line)
    witness(inner)
    for event in inner.unused_rolls:
        if "proof" in event["roll"]:
            raise Refusal("table.generated-dice-kept", count=len(event["roll"]["faces"]))
    if inner.veil and not scribe.veil:
        scribe.warn("table.original-stays-public", entry=entry.number)
    scribe.warnings += inner.warnings
    envelope = {"entry": scribe.entry, "time": scribe.world.now, "place": entry.number}
    return [event | envelope for event in inner.sealed(line)]


def _as_named_today(then: State, today: State) -> State:
    state = then.fork()
    state.names = {name: id for name, id in today.names.items() if then.find(id)} | dict(then.names)
    state.hidden = today.hidden
    return state
