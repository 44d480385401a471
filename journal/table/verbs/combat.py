"""combat, initiative, next, leave."""

from journal.errors import Refusal
from journal.language.line import Token, as_word
from journal.table import names, turns
from journal.table.rolls import ROLL_KEYS
from journal.table.scribe import Scribe
from journal.table.sessions import ensure_session
from journal.table.state import Character, Combat
from journal.table.system import RuleSystem, Verb
from journal.table.verbs.sessions import START_OR_END
from journal.table.words import Words


def combat(scribe: Scribe, words: Words) -> None:
    action = words.terms(START_OR_END)
    words.finish()
    if action == ["end"]:
        in_fight(scribe)
        scribe.emit("combat.ended", text=words.text)
    elif action not in ([], ["start"]):
        raise Refusal("table.start-or-end")
    elif scribe.state.combat:
        raise Refusal("table.already-fighting")
    else:
        ensure_session(scribe)
        scribe.emit("combat.started", text=words.text)


def start_fight(scribe: Scribe) -> None:
    """For a line that needs a fight and finds none."""
    ensure_session(scribe)
    scribe.emit("combat.started", implied=True)


def in_fight(scribe: Scribe) -> Combat:
    """The fight under way. The line falls with it, and is as secret."""
    if scribe.state.combat is None:
        raise Refusal("table.no-fight")
    scribe.follows(scribe.state.combat.entry)
    ensure_session(scribe)
    return scribe.state.combat


def initiative(scribe: Scribe, words: Words) -> None:
    """One event a character, so that a hidden one on the line stays hidden and the rest do not."""
    shares = _share_out(scribe, words)
    if all(character.hidden for character, _ in shares) and scribe.veil is None:
        if scribe.state.combat is None:
            raise Refusal("table.no-fight")
        scribe.conceal()
    if scribe.state.combat is None:
        start_fight(scribe)
    in_fight(scribe)
    for character, tokens in shares:
        own = Words(scribe, tokens, keys=words.keys)
        _give_initiative(scribe, own, character)
        own.finish()


def _share_out(scribe: Scribe, words: Words) -> list[tuple[Character, list[Token]]]:
    """Each name with the words after it. With no name, all the fighters, or else the party."""
    state, terms = scribe.state, scribe.system.initiative_terms
    shares: list[tuple[Character, list[Token]]] = []
    for token in words.tokens:
        if words.is_name(token, terms):
            character = names.resolve(state, token.text, terms)
            if not character.hidden and names.is_secret_identity(state, token.text):
                raise Refusal("table.secret-identity", word=token.text, name=character.name)
            shares.append((character, []))
        elif shares:
            shares[-1][1].append(token)
        else:
            shares.append((words.active(), [token]))
    words.tokens.clear()
    if shares:
        return shares
    everyone = [one for one, _ in turns.order(state, scribe.system)] or state.present_pcs()
    if not everyone:
        raise Refusal("table.missing-name")
    return [(character, []) for character in everyone]


def _give_initiative(scribe: Scribe, words: Words, character: Character) -> None:
    if character.retired:
        raise Refusal("table.retired", name=character.name, word=as_word(character.name))
    lone = str(words.tokens[0]) if len(words.tokens) == 1 else ""
    is_shift = lone[:1] in ("+", "-") and lone[1:].isdecimal()
    if is_shift and scribe.state.is_fighting(character.id):
        scribe.emit("initiative.shifted", who=character.id, by=sum(words.modifiers()))
        return
    value = words.number() if lone else None
    if value is None:
        value = scribe.system.roll_initiative(scribe, words, character)
    scribe.emit("initiative.set", who=character.id, value=value)


def next_turn(scribe: Scribe, words: Words) -> None:
    if not in_fight(scribe).initiative:
        raise Refusal("table.nobody-fighting")
    turns.pass_turn(scribe)


def leave(scribe: Scribe, words: Words) -> None:
    character = words.actor()
    in_fight(scribe)
    if not scribe.state.is_fighting(character.id):
        raise Refusal("table.not-fighting", name=character.name, word=as_word(character.name))
    withdraw(scribe, character, words.text)


def withdraw(scribe: Scribe, character: Character, text: str = "") -> None:
    """Takes a character out of the fight, if they are in it. Their turn lasts until `next`."""
    if scribe.state.is_fighting(character.id):
        scribe.emit("combat.left", who=character.id, text=text)


def verbs(system: RuleSystem) -> list[Verb]:
    terms, keys = system.initiative_terms, ROLL_KEYS | system.initiative_keys
    return [
        Verb("combat", "combat", "combat", combat, START_OR_END),
        Verb("initiative", "initiative", "combat", initiative, terms, keys, short="i"),
        Verb("next", "suivant", "combat", next_turn, short="n"),
        Verb("leave", "quitte", "combat", leave),
    ]
