"""session and phrase."""

import re
from datetime import date

from journal.errors import Refusal
from journal.language.lexicon import Lexicon
from journal.table import names
from journal.table.scribe import Scribe
from journal.table.sessions import ensure_session, next_number, party_members, reveal_seed
from journal.table.state import Session
from journal.table.system import Verb
from journal.table.words import Words

START_OR_END = Lexicon({"start": "debut commence ouvre begin", "end": "fin termine stop"})
SESSION_KEY = Lexicon({"session": "seance"})
_KEYS = Lexicon({"date": "", "absent": "absent absents", "present": "present presents"})


def session(scribe: Scribe, words: Words) -> None:
    """With neither `start` nor `end`, it amends a session's title, date or attendance."""
    _refuse_secrecy(scribe)
    action = words.terms(START_OR_END)
    if action == ["start"]:
        _start(scribe, words)
    elif action == ["end"]:
        _end(scribe, words.text)
    elif not action and (words.text or any(token.key for token in words.tokens)):
        _amend(scribe, words, chosen_session(scribe, words) or latest_session(scribe))
    else:
        words.finish()
        raise Refusal("table.start-or-end")


def _start(scribe: Scribe, words: Words) -> None:
    if scribe.state.session is not None:
        _end(scribe, "")
    scribe.session = next_number(scribe.state)
    present, absent = _attendance(scribe, words, party_members(scribe.state), [])
    scribe.emit(
        "session.started",
        number=scribe.session,
        date=_date(words) or scribe.world.now[:10],
        title=words.text,
        present=present,
        absent=absent,
    )


def _end(scribe: Scribe, text: str) -> None:
    if scribe.state.session is None:
        raise Refusal("table.no-open-session")
    if scribe.state.combat:
        scribe.warn("table.fight-goes-on")
    scribe.emit("session.ended", number=scribe.state.session, text=text)
    reveal_seed(scribe)


def _amend(scribe: Scribe, words: Words, amended: Session) -> None:
    scribe.session = amended.number
    present, absent = _attendance(scribe, words, list(amended.present), list(amended.absent))
    scribe.emit(
        "session.amended",
        number=amended.number,
        date=_date(words),
        title=words.text,
        present=present,
        absent=absent,
    )


def _attendance(
    scribe: Scribe, words: Words, present: list[str], absent: list[str]
) -> tuple[list[str], list[str]]:
    here, away = (
        [words.resolve(name).id for listed in words.options(key) for name in names.split(listed)]
        for key in ("present", "absent")
    )
    _refuse_secrecy(scribe)
    return (
        [id for id in dict.fromkeys(present + here) if id not in away],
        [id for id in dict.fromkeys(absent + away) if id in away or id not in here],
    )


def _date(words: Words) -> str | None:
    """14/03/2026 can be read one way only; 03/04/2026 cannot, and is refused."""
    text = words.option("date")
    if text is None:
        return None
    try:
        if slashed := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](\d{4})", text):
            first, second, year = map(int, slashed.groups())
            if first == second or max(first, second) > 12:
                return date(year, min(first, second), max(first, second)).isoformat()
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise Refusal("table.bad-date", text=text) from None


def chosen_session(scribe: Scribe, words: Words) -> Session | None:
    number = words.number_option("session", 1)
    if number is not None and number not in scribe.state.sessions:
        raise Refusal("table.unknown-session", number=number)
    return None if number is None else scribe.state.sessions[number]


def latest_session(scribe: Scribe) -> Session:
    if latest := scribe.state.latest_session():
        return latest
    raise Refusal("table.no-session")


def phrase(scribe: Scribe, words: Words) -> None:
    character = words.maybe_character()
    _refuse_secrecy(scribe)
    if not words.text:
        raise Refusal("table.missing-text")
    if scribe.replaying:
        raise Refusal("table.phrase-is-final")
    ensure_session(scribe)
    if scribe.state.seed.open_counts:
        raise Refusal("table.seed-frozen")
    seed, who = scribe.state.seed.number, character and character.id
    scribe.emit("phrase.added", who=who, seed=seed, text=words.text, lasting=True)


def _refuse_secrecy(scribe: Scribe) -> None:
    if scribe.veil:
        raise Refusal("table.always-public")


VERBS = (
    Verb("session", "seance", "story", session, START_OR_END, _KEYS | SESSION_KEY),
    Verb("phrase", "phrase", "dice", phrase),
)
