"""Questions about a character or a page. A page's name is no role: a vault brings thousands."""

from journal.errors import Refusal
from journal.language.line import as_word
from journal.speech.sentence import Sentence, Unit
from journal.table.world import lookup

_OPENING = ("about", "show", "filler", "link", "of", "for", "that")
_OF_AN_ACT = ("colon", "signed", "less", "more", "add", "gain")


def asked_about(sentence: Sentence, *, in_so_many_words: bool) -> str | None:
    """`who is Orsk?` asks in so many words. `show Tungour` and `Tungour?` ask only if it exists."""
    units = _first_question(sentence.units)
    closing = [unit for unit in units[-2:] if unit.has("query", "about", "stop-mark")]
    end = len(units) - len(closing) if units[len(units) - len(closing) :] == closing else len(units)
    start = next((at for at, unit in enumerate(units) if not unit.has(*_OPENING)), end)
    cues = ("about",) if in_so_many_words else ("about", "show", "query")
    if start >= end or not any(unit.has(*cues) for unit in (*units[:start], *units[end:])):
        return None
    # The fewest words are dropped, since "les" may be part of the name.
    names = [_typed(sentence, units[at:end]) for at in range(start + 1)]
    state = sentence.cast.state
    if name := next((one for one in names if lookup.named(state, one)), None):
        return f"about {as_word(name)}"
    is_act = any(unit.has(*_OF_AN_ACT) for unit in units)
    is_plain = any(unit.has("about") for unit in units[:start]) and not in_so_many_words
    if not is_act and (is_plain or _could_be(sentence, names[-1])):
        return f"about {as_word(names[-1])}"
    return None


def _first_question(units: list[Unit]) -> list[Unit]:
    """`about` answers both halves of `who was Orsk, and what did we promise him?`."""
    at = next((at for at, unit in enumerate(units) if unit.has("and", "comma")), len(units))
    asks_again = any(one.has("about", "vow") for one in units[at:])
    return units[:at] if asks_again and units[0].has("about") else units


def _typed(sentence: Sentence, units: list[Unit]) -> str:
    return sentence.line[units[0].start : units[-1].end].strip('"«»“” ')


def _could_be(sentence: Sentence, name: str) -> bool:
    try:
        return lookup.anything(sentence.cast.state, name) is not None
    except Refusal:  # several could
        return True
