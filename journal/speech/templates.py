"""Writes a pattern's exact words from what its parts mean."""

import re
from collections.abc import Callable, Sequence

from journal.language.line import as_word
from journal.speech.cast import Cast
from journal.speech.words import unquoted
from journal.table import blows
from journal.text import fold

Captures = Sequence[tuple[str, str]]

_FIELD = re.compile(r"\{([^}]*)\}")
_NAME = re.compile(r'"(?:\\"|[^"])*"|\S+')
_JOINERS = {",": ",", ";": " ; "}
_EACH = re.compile(r"\{\*([\w-]+)\}")


class Unfit(Exception):
    """The words fit the pattern, but the table says that they cannot mean this."""


def fill(template: str, captures: Captures, cast: Cast) -> str:
    """Besides `{part}`, a template may hold:

    {face,} {act;}     all the parts of that name, joined by commas, or as acts of one entry
    {total=sum}        `total=…`, or nothing if there is no such part
    {*goods}           the whole line, once for each
    {maximum who pool} one of the functions below, where `'10` is given as it is
    """
    if each := _EACH.search(template):
        others = [one for one in captures if one[0] != each[1]]
        single = template.replace(each[0], f"{{{each[1]}}}")
        own = (one for one in captures if one[0] == each[1])
        return " ; ".join(fill(single, [*others, one], cast) for one in own)

    def value(name: str) -> str:
        found = [words for key, words in captures if key == name.rstrip(",;") and words]
        return _JOINERS.get(name[-1], " ").join(found)

    def field(match: re.Match[str]) -> str:
        name, *arguments = match[1].split()
        key, equals, name = name.rpartition("=")
        if not arguments:
            return value(name) and key + equals + value(name)
        return _FUNCTIONS[name](
            cast, *(one[1:] if one[0] == "'" else value(one) for one in arguments)
        )

    pieces = (_FIELD.sub(field, piece) for piece in re.findall(r"(?:\{[^}]*\}|\S)+", template))
    return " ".join(filter(None, pieces))


def _checked(holds: object, words: object) -> str:
    if not holds:
        raise Unfit
    return str(words)


def _maximum(cast: Cast, name: str, pool: str) -> str:
    one = cast.state.named(unquoted(name))
    bounds = cast.system.pools(one).get(pool) if one and one.sheet is not None else None
    return _checked(bounds and bounds.high, bounds and bounds.high)


def _was(cast: Cast, name: str, trait: str, old: str) -> str:
    """`esprit 1 -> 2` raises a trait only if it is at 1. It writes nothing."""
    one = cast.state.named(unquoted(name))
    return _checked(one and str(one.counters.get(trait, one.score(trait))) == old, "")


def _next_session(cast: Cast, number: str) -> str:
    return _checked(int(number) == max(cast.state.sessions, default=0) + 1, "")


def _past_session(cast: Cast, number: str) -> str:
    return _checked(int(number) in cast.state.sessions, number)


def _count(cast: Cast, dice: str, sides: str) -> str:
    """6, for `6d10`."""
    found = re.fullmatch(rf"(\d+)d{sides}", dice.lower())
    return _checked(found, found and found[1])


def _each(cast: Cast, names: str, value: str) -> str:
    return " ".join(f"{name} {value}" for name in _NAME.findall(names))


def _target(cast: Cast, attack: str) -> str:
    """Whom an exact attack is aimed at, if at one alone."""
    names = [name for name in _NAME.findall(attack)[1:4] if cast.state.named(unquoted(name))]
    return _checked(len(names) in (1, 2), names and names[-1])


def _hit_by(cast: Cast, name: str) -> str:
    """The one target on whom a hit of this character is waiting to land."""
    one, state = cast.state.named(unquoted(name)), cast.state
    hits = (blow for blow in blows.waiting(state) if one and blow["who"] == one.id and blow["hits"])
    targets = {as_word(found.name) for blow in hits if (found := state.find(blow["target"]))}
    return _checked(len(targets) == 1, " ".join(targets))


def _was_hit(cast: Cast, target: str, attacker: str) -> str:
    return _checked(_hit_by(cast, attacker) == target, target)


def _gains(cast: Cast, name: str, items: str) -> str:
    return " ; ".join(f"gain {name} {item}" for item in re.findall(r'item=(?:"[^"]*"|\S+)', items))


def _day_first(cast: Cast, date: str) -> str:
    found = re.fullmatch(r"(?:date=)?(\d\d?)/(\d\d?)/(\d{4})", date)
    return _checked(found, found and f"date={found[3]}-{found[2]:0>2}-{found[1]:0>2}")


def _digits(cast: Cast, run: str) -> str:
    return _checked(set(run) <= set("123456"), ",".join(run))


def _singular(cast: Cast, name: str) -> str:
    """`3 pirates` are Pirate1, Pirate2 and Pirate3."""
    noun = " ".join(_one(cast, word) for word in unquoted(name).split())
    return _checked(noun, as_word(noun[:1].upper() + noun[1:]))


def _one(cast: Cast, word: str) -> str:
    """An irregular plural that the vocabulary lacks is not guessed at."""
    if listed := cast.words.roles.get(fold(word), {}).get("plural"):
        return listed[0]
    is_irregular = re.search(r"(ves|[^b]ies|[cs]hes|sses|xes|men|ux)$", word)
    return _checked(not is_irregular, re.sub(r"(?<=\w\w[^\Ws])s\b", "", word))


def _first_purse(cast: Cast, name: str, purse: str) -> str:
    """`Kor a 30 po` is a gain only while he has none."""
    one = cast.state.named(unquoted(name))
    return _checked(one and not one.counters.get(unquoted(purse)), purse)


def _shared(cast: Cast, amount: str, names: str) -> str:
    """Each one's share, if it is whole."""
    heads = len(_NAME.findall(names))
    return _checked(heads > 1 and int(amount) % heads == 0, int(amount) // heads)


def _unless_set(cast: Cast, words: str, *settings: str) -> str:
    """Nothing, at a table that has chosen any of these settings."""
    return "" if any(cast.state.settings.get(one, "none") != "none" for one in settings) else words


def _so_many(cast: Cast, names: str, number: str) -> str:
    """`les deux gardes` are all the Gardes only if there are two."""
    return _checked(len(_NAME.findall(names)) == int(number), names)


def _list(cast: Cast, names: str) -> str:
    """For a list inside one word, as in `to="Ysa Valmor,Kor"`."""
    return as_word(",".join(map(unquoted, _NAME.findall(names))))


_FUNCTIONS: dict[str, Callable[..., str]] = {
    "maximum": _maximum,
    "was": _was,
    "next-session": _next_session,
    "past-session": _past_session,
    "count": _count,
    "so-many": _so_many,
    "unless-set": _unless_set,
    "hit-by": _hit_by,
    "was-hit": _was_hit,
    "gains": _gains,
    "day-first": _day_first,
    "each": _each,
    "target": _target,
    "digits": _digits,
    "singular": _singular,
    "first-purse": _first_purse,
    "shared": _shared,
    "list": _list,
}
