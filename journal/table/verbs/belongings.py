"""spend, gain and give: a pool's points, items and free counters, for a character or the party."""

from collections.abc import Mapping
from functools import partial

from journal.errors import Refusal
from journal.events import value_of
from journal.events.characters import CounterChanged, ItemChanged
from journal.language.lexicon import NOTHING, Lexicon
from journal.language.numbers import amount
from journal.messages import Message
from journal.table import pools
from journal.table.command import Command
from journal.table.grammar.options import TEXT, Options
from journal.table.grammar.verb import Verb
from journal.table.grammar.words import Takes, Words
from journal.table.names import PARTY_WORDS
from journal.table.rolls import roll_notation
from journal.table.scribe import Scribe
from journal.table.secrecy.introductions import known_to_players
from journal.table.secrecy.permits import for_oneself_or_party, for_own_gain
from journal.table.state import PARTY, Character
from journal.table.system import RuleSystem
from journal.text import closest, fold

_TWIN = 0.8  # how alike two names are before one may be a slip for the other
COUNTERS = Lexicon({"experience": "experience xp px"})
OPTIONS = Options({"item": ("objet", TEXT), "counter": ("compteur", TEXT)})


def take_party(words: Words) -> Character | None:
    if words.tokens and PARTY_WORDS.exact(str(words.tokens[0])):
        del words.tokens[0]
        return words.state.party
    return None


def read_transfer(system: RuleSystem, words: Words) -> Command:
    """Dice may give the amount, except where a book's rules hang on the points spent."""
    words.terms = COUNTERS | system.pool_words
    party = take_party(words)
    holders = [party] if party else words.actors()
    owned = Lexicon.of(name for one in holders for name in one.counters)
    is_rolled = system.free_counters and words.has_notation()
    takes = Takes.NOTATION | Takes.MODIFIERS if is_rolled else Takes.NUMBER
    return words.command(holders, takes, also=owned)


def transfer(pool_words: Lexicon, sign: int, scribe: Scribe, command: Command) -> None:
    character, text = scribe.actor(command), command.text
    what, count = _what(command, pool_words), amount(command.digits, 1) or 1
    reason = "gain" if sign > 0 else "spend"
    if command.notation:
        roller = None if character.id == PARTY else character
        count = max(0, value_of(roll_notation(scribe, command, roller, command.notation, reason)))
        text = scribe.unsaid(text)
        if sign < 0 and not command.has("item"):
            count = min(count, max(0, _left(character, what, pool_words)))
        if not count:
            return
    if command.terms and what in pool_words:
        move = pools.gain if sign > 0 else pools.spend
        move(scribe, character, what, count, reason, text)
    else:
        name = _change(scribe, character, what, sign * count, text, item=command.has("item"))
        if character.id == PARTY and sign > 0 and name in COUNTERS:
            scribe.warn("table.common-experience", count=count)


def _left(character: Character, what: str, pool_words: Lexicon) -> int:
    """A rolled loss takes what there is: refusing it would throw the roll away."""
    if what in pool_words:
        return character.pools.get(what, 0)
    return character.counters.get(_as_known(what, character.counters), 0)


def read_give(words: Words) -> Command:
    """A player who names one character gives to them."""
    words.terms = COUNTERS
    owned = Lexicon.of(
        name for one in (words.state.party, *words.state.cast()) for name in one.counters
    )
    first = take_party(words) or words.maybe_character(owned)
    second = take_party(words) or words.maybe_character(owned)
    both = [one for one in (*(() if second else words.own()), first, second) if one]
    if len(both) < 2:
        raise Refusal("table.missing-giver")
    return words.command(both, Takes.NUMBER, also=owned | Lexicon.of(both[0].counters))


def give(scribe: Scribe, command: Command) -> None:
    giver, receiver = scribe.cast(command)
    if giver.id == receiver.id:
        raise Refusal("table.missing-giver")
    what, count, item = _what(command), amount(command.digits, 1) or 1, command.has("item")
    name = _change(scribe, giver, what, -count, "", item=item)
    _change(scribe, receiver, name, count, command.text, item=item)


def _what(command: Command, pool_words: Lexicon = NOTHING) -> str:
    named = [*command.terms, *command.words("item"), *command.words("counter")]
    if len(named) != 1:
        raise Refusal("table.missing-what", pools=list(pool_words.spellings()) or ["xp"])
    return named[0]


def _change(
    scribe: Scribe, character: Character, typed: str, by: int, text: str, *, item: bool
) -> str:
    """Gives the name of the item or counter, as its holder spells it."""
    held = character.items if item else character.counters
    name = _as_known(typed, held)
    if by < 0 and held.get(name, 0) < -by:
        who = Message("table.word.party") if character.id == PARTY else character.name
        what = name if item else scribe.system.word(name)
        scribe.breach("table.not-enough", name=who, what=what, left=held.get(name, 0))
    warn_of_twin(scribe, held, name)
    if name in held and _is_news_to_players(scribe, character, name, item=item):
        scribe.warn("table.secret-belonging", name=character.name, what=name, entry=scribe.entry)
    if item:
        scribe.emit(ItemChanged, who=character.id, item=name, by=by, text=text)
    else:
        scribe.emit(CounterChanged, who=character.id, counter=name, by=by, text=text)
    return name


def _is_news_to_players(scribe: Scribe, holder: Character, name: str, *, item: bool) -> bool:
    """Of the GM's open line, about something that a PC came by in secret."""
    may_differ = holder.id in scribe.state.untold or (holder.kind == "pc" and scribe.state.hidden)
    if scribe.veil or scribe.author or not may_differ:
        return False
    seen = known_to_players(scribe).find(holder.id)
    return seen is not None and name not in (seen.items if item else seen.counters)


def warn_of_twin(scribe: Scribe, held: Mapping[str, int], name: str) -> None:
    """`credit` beside `crédits` makes a second purse, which is seldom meant."""
    if held and name not in held and (twins := closest(name, held, _TWIN)):
        scribe.warn("table.near-twin", name=name, other=twins[0])


def _as_known(name: str, held: Mapping[str, int]) -> str:
    """`Crédits` and `credits` are one counter, spelled as it first was."""
    same = (known for known in held if fold(known) == fold(name))
    return next(same, COUNTERS.exact(name) or name)


GIVE = Verb(
    "give",
    "donne",
    "pools",
    give,
    read_give,
    COUNTERS | PARTY_WORDS,
    OPTIONS,
    for_oneself_or_party,
    yields=True,
)


def verbs(system: RuleSystem) -> list[Verb]:
    words = system.pool_words
    verb = partial(
        Verb,
        read=partial(read_transfer, system),
        terms=words | COUNTERS | PARTY_WORDS,
        options=OPTIONS,
        may=for_oneself_or_party,
        in_turn=True,
    )
    return [
        verb("spend", "depense", "pools", partial(transfer, words, -1)),
        verb("gain", "gain", "pools", partial(transfer, words, 1), short="gagne", may=for_own_gain),
        GIVE,
    ]
