"""scene, note, quote, summary."""

from journal.errors import Refusal
from journal.language.lexicon import Lexicon
from journal.table.scribe import Scribe
from journal.table.system import Verb
from journal.table.verbs.sessions import SESSION_KEY, chosen_session, latest_session
from journal.table.words import Words


def scene(scribe: Scribe, words: Words) -> None:
    scribe.emit("scene.began", text=required_text(words))


def note(scribe: Scribe, words: Words) -> None:
    _choose_session(scribe, words)
    scribe.emit("note.written", text=required_text(words))


def quote(scribe: Scribe, words: Words) -> None:
    _choose_session(scribe, words)
    speaker = words.maybe_character()
    words.finish()
    text = required_text(words)
    scribe.emit("quote.said", who=speaker and speaker.id, text=text)


def summary(scribe: Scribe, words: Words) -> None:
    scribe.session = (chosen_session(scribe, words) or latest_session(scribe)).number
    file = words.option("file")
    if file and (text := scribe.world.read_file(file).strip()):
        scribe.emit("session.summarised", text=text)
    else:
        scribe.emit("session.summarised", text=required_text(words))


def required_text(words: Words) -> str:
    if not words.text:
        raise Refusal("table.missing-text")
    return words.text


def _choose_session(scribe: Scribe, words: Words) -> None:
    if chosen := chosen_session(scribe, words):
        scribe.session = chosen.number


_SUMMARY_KEYS = SESSION_KEY | Lexicon({"file": "fichier"})
VERBS = (
    Verb("scene", "scene", "story", scene, prose=True),
    Verb("note", "note", "story", note, keys=SESSION_KEY, prose=True),
    Verb("quote", "citation", "story", quote, keys=SESSION_KEY),
    Verb("summary", "resume", "story", summary, keys=_SUMMARY_KEYS, prose=True),
)
