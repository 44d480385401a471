"""Progress clocks: a name, some segments, and how many of them are filled."""

import re
from typing import TypedDict

from journal.errors import Refusal
from journal.events import PLAYERS
from journal.language.lexicon import Lexicon
from journal.language.line import as_word
from journal.language.numbers import INTEGER, integer
from journal.rules.generic.events import ClockEnded, ClockStarted, ClockTicked
from journal.table.command import Command
from journal.table.grammar.words import Takes, Words
from journal.table.memory import Shelf
from journal.table.scribe import Scribe
from journal.table.state import State

MOST_SEGMENTS = 24
TERMS = Lexicon({"fill": "remplir full pleine", "end": "fin"}, whole=True)
_FRACTION = re.compile(r"([0-9]+)/([0-9]+)")


class Clock(TypedDict):
    """A progress clock."""

    name: str
    size: int
    filled: int
    entry: int  # the one that drew it
    secret: bool  # as drawn


CLOCKS = Shelf[Clock]("clocks")


def find(state: State, name: str) -> Clock | None:
    same = Lexicon.of([name]).exact
    return next((clock for clock in CLOCKS.of(state) if same(clock["name"])), None)


def is_secret(state: State, clock: Clock) -> bool:
    is_revealed = state.is_revealed_to_all(clock["entry"])
    return clock["entry"] in state.hidden or (clock["secret"] and not is_revealed)


def read_clock(words: Words) -> Command:
    """`clock Alarm 6` draws one, and `clock Alarm 2/6` one that has begun."""
    name = _take_name(words)
    if token := words.take(lambda token: _FRACTION.fullmatch(str(token))):
        filled, size = token.text.split("/")
        known = find(words.state, name)
        by = integer(filled, 0, integer(size)) - min(known["filled"] if known else 0, int(size))
        return words.command()._replace(label=name, digits=size, modifiers=(by,))
    command = words.command(takes=Takes.NUMBER | Takes.MODIFIERS)
    return command._replace(label=name if command.digits else _in_full(words.state, name))


def read_tick(words: Words) -> Command:
    name = _in_full(words.state, _take_name(words))
    return words.command(takes=Takes.NUMBER | Takes.MODIFIERS)._replace(label=name)


def _take_name(words: Words) -> str:
    """Its words need no quotes, unless one is a number or the last is a term."""
    name: list[str] = []
    while words.tokens and (token := words.tokens[0]).key is None:
        is_number = INTEGER.fullmatch(str(token)) or _FRACTION.fullmatch(str(token))
        if is_number or (name and len(words.tokens) == 1 and words.terms.exact(token.text)):
            break
        name.append(words.tokens.pop(0).text)
    return " ".join(" ".join(name).split())


def _in_full(state: State, name: str) -> str:
    """Any word of a name finds it, and a lone clock needs none."""
    names = [clock["name"] for clock in CLOCKS.of(state)]
    if whole := Lexicon.of(names).find(name):
        return whole
    fitting = [one for one in names if not name or _words_of(one).starting_with(name)]
    if len(fitting) > 1 and name:
        raise Refusal("language.ambiguous", word=name, candidates=fitting[:8])
    return fitting[0] if len(fitting) == 1 else name


def _words_of(name: str) -> Lexicon:
    return Lexicon.of(re.split(r"[\s'’]", name))


def clock(scribe: Scribe, command: Command) -> None:
    is_drawn = bool(command.digits) and _draw(scribe, command)
    known = _follow(scribe, command)
    if "end" in command.terms:
        scribe.emit(ClockEnded, clock=known["name"], text=scribe.unsaid(command.text))
    elif "fill" in command.terms:
        _advance(scribe, known, known["size"] - known["filled"], command.text)
    elif sum(command.modifiers):
        _advance(scribe, known, sum(command.modifiers), command.text)
    elif not is_drawn:
        raise Refusal("generic.clock-unchanged", word=as_word(known["name"]))


def tick(scribe: Scribe, command: Command) -> None:
    amounts = [*command.modifiers, *([integer(command.digits, 1)] if command.digits else ())]
    _advance(scribe, _follow(scribe, command), sum(amounts or [1]), command.text)


def _draw(scribe: Scribe, command: Command) -> bool:
    """The size of a clock that exists is changed only as `2/8`: alone, it might mean a tick."""
    size = integer(command.digits, 1, MOST_SEGMENTS)
    known = find(scribe.state, command.label) and _follow(scribe, command)
    if known and not command.modifiers:
        raise Refusal("generic.clock-exists", word=as_word(known["name"]), number=size, **known)
    if not command.label:
        raise Refusal("generic.missing-clock")
    if known and known["size"] == size:
        return False
    name = known["name"] if known else command.label
    scribe.emit(ClockStarted, clock=name, size=size, text=command.text)
    return True


def _follow(scribe: Scribe, command: Command) -> Clock:
    """A clock is secret or open as a whole, so that players never see a count that is wrong."""
    known = find(scribe.state, command.label)
    if not command.label:
        raise Refusal("generic.missing-clock")
    if known is None:
        raise Refusal("generic.unknown-clock", name=command.label, word=as_word(command.label))
    if command.secret and not is_secret(scribe.state, known):
        raise Refusal("generic.open-clock", name=known["name"], entry=known["entry"])
    scribe.follows(known["entry"])
    return known


def _advance(scribe: Scribe, known: Clock, by: int, text: str) -> None:
    name, size, filled = known["name"], known["size"], _moved(known, by)
    if filled == known["filled"]:
        raise Refusal("generic.clock-stays", word=as_word(name), **known)
    scribe.emit(ClockTicked, clock=name, by=by, filled=filled, size=size, text=scribe.unsaid(text))


def _moved(clock: Clock, by: int) -> int:
    return max(0, min(clock["size"], clock["filled"] + by))


def on_start(state: State, event: ClockStarted) -> None:
    name, size, secret = event["clock"], event["size"], event["audience"] != PLAYERS
    if known := find(state, name):
        CLOCKS.replace(state, known, known | {"size": size, "filled": min(known["filled"], size)})
    else:
        CLOCKS.add(
            state, Clock(name=name, size=size, filled=0, entry=event["entry"], secret=secret)
        )


def on_tick(state: State, event: ClockTicked) -> None:
    if known := find(state, event["clock"]):
        CLOCKS.replace(state, known, known | {"filled": _moved(known, event["by"])})


def on_end(state: State, event: ClockEnded) -> None:
    known = find(state, event["clock"])
    CLOCKS.retain(state, lambda clock: clock is not known)
