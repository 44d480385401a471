"""scene, note, whisper, quote, summary."""

from journal.errors import Refusal
from journal.events import GM
from journal.events.story import NoteWritten, QuoteSaid, SceneBegan, SessionSummarised
from journal.table import names
from journal.table.command import Command
from journal.table.grammar.options import TEXT, Options
from journal.table.grammar.verb import Verb, maybe_an_actor
from journal.table.grammar.words import Words
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import AUDIENCES
from journal.table.secrecy.labels import without_secret_targets
from journal.table.secrecy.permits import anyone, as_oneself
from journal.table.verbs.sessions import SESSION, chosen_session, latest_session


def scene(scribe: Scribe, command: Command) -> None:
    scribe.emit(SceneBegan, text=required_text(command))


def note(scribe: Scribe, command: Command) -> None:
    _choose_session(scribe, command)
    _write(scribe, command, NoteWritten)


def read_whisper(words: Words) -> Command:
    """A secret note, for those named and the GM."""
    told = [one.id for one in words.state.present_pcs()] if words.take_everyone() else []
    while token := words.take(lambda token: token.key is None):
        listed = [token.text] if token.quoted else names.split(token.text)
        others = (name for name in listed if AUDIENCES.exact(name) != GM)
        told += [words.resolve(name).id for name in others]
    return words.command()._replace(verb="note", secret=True, told=tuple(dict.fromkeys(told)))


def quote(scribe: Scribe, command: Command) -> None:
    _choose_session(scribe, command)
    scribe.emit(QuoteSaid, who=next(iter(command.who), None), text=required_text(command))


def summary(scribe: Scribe, command: Command) -> None:
    scribe.session = (chosen_session(scribe, command) or latest_session(scribe)).number
    _write(scribe, command, SessionSummarised)


def _write(scribe: Scribe, command: Command, kind: type[NoteWritten | SessionSummarised]) -> None:
    """A file may be a note of a vault, whose secrets stay in it: no `reveal` can open them."""
    file = command.word("file")
    if not file:
        scribe.emit(kind, text=required_text(command))
        return
    from journal.obsidian.secrets import part_file  # YAML is slow to import

    text, secrets = part_file(scribe.world.read_file(file))
    if secrets and not text:
        raise Refusal("vault.all-secret", name=file)
    if scribe.veil is None:
        text = without_secret_targets(text, scribe)
    scribe.emit(kind, text=text or required_text(command))
    if secrets:
        scribe.warn("vault.left-out", count=len(secrets), name=file)


def required_text(command: Command) -> str:
    if not command.text:
        raise Refusal("table.missing-text")
    return command.text


def _choose_session(scribe: Scribe, command: Command) -> None:
    if chosen := chosen_session(scribe, command):
        scribe.session = chosen.number


_WRITTEN = SESSION | Options({"file": ("fichier", TEXT)})
VERBS = (
    Verb("scene", "scene", "story", scene, prose=True),
    Verb("note", "note", "story", note, options=_WRITTEN, may=anyone, prose=True),
    Verb("whisper", "chuchote", "secrets", note, read_whisper, may=anyone, yields=True),
    Verb("quote", "citation", "story", quote, maybe_an_actor, options=SESSION, may=as_oneself),
    Verb("summary", "resume", "story", summary, options=_WRITTEN, prose=True),
)
