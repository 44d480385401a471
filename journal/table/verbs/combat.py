"""combat, initiative, next, leave."""

import re
from functools import partial
from typing import cast

from journal.errors import Refusal
from journal.events import main_roll
from journal.events.combat import (
    CombatEnded,
    CombatLeft,
    CombatStarted,
    InitiativeSet,
    InitiativeShifted,
)
from journal.events.rolls import NotationRoll
from journal.language.line import Token, as_word
from journal.language.numbers import DECIMAL, decimal
from journal.table import names, turns
from journal.table.command import Command
from journal.table.grammar.verb import Verb, an_actor
from journal.table.grammar.words import Words
from journal.table.scribe import Scribe
from journal.table.secrecy.permits import as_oneself, for_own_share, in_own_turn
from journal.table.sessions import ensure_session
from journal.table.state import FIT, Character, Combat
from journal.table.system import RuleSystem
from journal.table.verbs.sessions import START_OR_END
from journal.text import fold


def combat(scribe: Scribe, command: Command) -> None:
    action = list(command.terms)
    if action == ["end"]:
        in_fight(scribe)
        scribe.emit(CombatEnded, text=command.text)
    elif action not in ([], ["start"]):
        raise Refusal("table.start-or-end")
    elif scribe.state.combat:
        raise Refusal("table.already-fighting")
    else:
        ensure_session(scribe)
        scribe.emit(CombatStarted, text=command.text)


def start_fight(scribe: Scribe) -> None:
    """For a line that needs a fight and finds none."""
    ensure_session(scribe)
    scribe.emit(CombatStarted, implied=True)


def in_fight(scribe: Scribe) -> Combat:
    """The fight under way. The line falls with it, and is as secret."""
    if scribe.state.combat is None:
        raise Refusal("table.no-fight")
    scribe.follows(scribe.state.combat.entry)
    ensure_session(scribe)
    return scribe.state.combat


def read_initiative(system: RuleSystem, words: Words) -> Command:
    shares = _share_out(words)
    parts: list[Command] = []
    for fighters, tokens in shares:
        parts += [_read_share(system, words.share(tokens), one) for one in fighters]
        if len(fighters) > 1 and parts[-1].has("dice"):
            raise Refusal("table.one-hand")
    return Command(words.verb, parts=tuple(parts), text=words.text)


def _read_share(system: RuleSystem, words: Words, character: Character) -> Command:
    if len(words.tokens) == 1 and DECIMAL.fullmatch(typed := str(words.tokens[0])):
        return Command(words.verb, (character.id,), digits=typed)
    share = system.read_initiative(words, character)
    if "." in share.digits:
        raise Refusal("language.not-a-number", text=share.digits)  # beside other words, it is faces
    return share


def _share_out(words: Words) -> list[tuple[list[Character], list[Token]]]:
    """Each name with the words after it. With no name, all the fighters, or else the party."""
    state = words.state
    shares: list[tuple[list[Character], list[Token]]] = []
    for token in words.tokens:
        is_name = words.is_name(token, words.terms)
        if is_name and (copies := _copies_called(words, token.text)):
            shares.append((copies, []))
        elif is_name:
            character = names.resolve(state, token.text, words.terms)
            if not character.hidden and names.is_secret_identity(state, token.text, character):
                raise Refusal("table.secret-identity", word=token.text, name=character.name)
            shares.append(([character], []))
        elif shares:
            shares[-1][1].append(token)
        else:
            shares.append(([words.share([]).actor()], [token]))
    if shares:
        return shares
    fighters = [one for one, _ in turns.order(state, words.system)]
    everyone = words.own() or fighters or state.present_pcs()
    if not everyone:
        raise Refusal("table.missing-name")
    return [([character], []) for character in everyone]


def _copies_called(words: Words, word: str) -> list[Character]:
    """`Goblin` is Goblin1, Goblin2 and so on, less the fallen and the hidden."""
    alike = [] if words.state.named(word) else names.starting_with(words.state, word)
    copies = [one for one in alike if re.fullmatch(rf"{re.escape(fold(word))}\d+", fold(one.name))]
    return [one for one in copies if not one.hidden and words.system.state_of(one) == FIT]


def initiative(system: RuleSystem, scribe: Scribe, command: Command) -> None:
    """One event a character, so that a hidden one on the line stays hidden and the rest do not."""
    fighters = list(map(scribe.actor, command.parts))
    if all(character.hidden for character in fighters) and scribe.veil is None:
        if scribe.state.combat is None:
            raise Refusal("table.no-fight")
        scribe.conceal()
    if scribe.state.combat is None:
        start_fight(scribe)
    in_fight(scribe)
    for character, share in zip(fighters, command.parts, strict=True):
        _give_initiative(system, scribe, share, character)


def _give_initiative(
    system: RuleSystem, scribe: Scribe, share: Command, character: Character
) -> None:
    if character.retired:
        raise Refusal("table.retired", name=character.name, word=as_word(character.name))
    bare = Command(share.verb, share.who)
    is_shift = share.modifiers and share == bare._replace(modifiers=share.modifiers[:1])
    if is_shift and scribe.state.is_fighting(character.id):
        scribe.emit(InitiativeShifted, who=character.id, by=share.modifiers[0])
    elif share.digits and share == bare._replace(digits=share.digits):
        scribe.emit(InitiativeSet, who=character.id, value=decimal(share.digits))
    else:
        before = len(scribe.events)
        value = system.roll_initiative(scribe, share, character)
        roll = cast(NotationRoll, main_roll(scribe.events[before:]) or {})
        scribe.emit(InitiativeSet, who=character.id, value=roll.get("exact", value))


def next_turn(scribe: Scribe, command: Command) -> None:
    if not in_fight(scribe).initiative:
        raise Refusal("table.nobody-fighting")
    turns.pass_turn(scribe)


def leave(scribe: Scribe, command: Command) -> None:
    character = scribe.actor(command)
    in_fight(scribe)
    if not scribe.state.is_fighting(character.id):
        raise Refusal("table.not-fighting", name=character.name, word=as_word(character.name))
    withdraw(scribe, character, command.text)


def withdraw(scribe: Scribe, character: Character, text: str = "") -> None:
    """Takes a character out of the fight, if they are in it. Their turn lasts until `next`."""
    if scribe.state.is_fighting(character.id):
        scribe.emit(CombatLeft, who=character.id, text=text)


def verbs(system: RuleSystem) -> list[Verb]:
    give, read = partial(initiative, system), partial(read_initiative, system)
    words = system.initiative_terms, system.initiative_options
    return [
        Verb("combat", "combat", "combat", combat, terms=START_OR_END),
        Verb("initiative", "initiative", "combat", give, read, *words, for_own_share, short="i"),
        Verb("next", "suivant", "combat", next_turn, may=in_own_turn, short="n"),
        Verb("leave", "quitte", "combat", leave, an_actor, may=as_oneself, whole=True),
    ]
