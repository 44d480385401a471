"""picture and screen."""

from journal.errors import Refusal
from journal.events import PLAYERS, first
from journal.events.pictures import PictureAdded, PictureShown, PictureWithdrawn
from journal.language.lexicon import Lexicon
from journal.language.paths import with_path_quoted
from journal.pictures import MAP, PORTRAIT, Prepared
from journal.table.album import Picture
from journal.table.command import Command
from journal.table.corrections.targets import require_standing, target_entry
from journal.table.grammar.options import TEXT, Options
from journal.table.grammar.verb import Verb
from journal.table.grammar.words import Words
from journal.table.scribe import Scribe
from journal.table.secrecy.pictures import album_of, open_picture
from journal.table.state import Page
from journal.table.world.knowledge import as_known, page_at
from journal.table.world.naming import take_page

_OFF = Lexicon({"off": "fin eteint stop"}, whole=True)


def _of_a_subject(words: Words) -> Command:
    is_off = any(words.terms.exact(str(token)) for token in words.tokens)
    if not is_off and (page := take_page(words)):
        return words.command()._replace(pages=(page.id,))
    return words.command([words.maybe_character()])


def picture(scribe: Scribe, command: Command) -> None:
    who, page = scribe.maybe_actor(command), _page(scribe, command)
    content, subject = _content(scribe, command, PORTRAIT if who else MAP), who or page
    is_unknown = who.hidden if who else page is not None and as_known(scribe, page) is None
    is_own_secret = command.secret and not (command.prep and subject and subject.prepared)
    add_picture(
        scribe,
        content,
        who=who.id if who else None,
        page=page.id if page else None,
        caption=command.text,
        awaits=is_unknown and not is_own_secret,
    )


def _page(scribe: Scribe, command: Command) -> Page | None:
    return page_at(scribe, command.pages[0]) if command.pages else None


def add_picture(
    scribe: Scribe,
    content: Prepared,
    *,
    who: str | None = None,
    page: str | None = None,
    caption: str = "",
    awaits: bool = False,
) -> None:
    """An entry holds one picture at most, so that `reveal`, `hide` and `void` can name each."""
    scribe.emit(
        PictureAdded,
        picture=content.hash,
        width=content.width,
        height=content.height,
        who=who,
        page=page,
        text=caption,
        awaits=awaits,
    )


def _content(scribe: Scribe, command: Command, side: int) -> Prepared:
    """A line that is decided again keeps its picture, unless a `fix` names a file."""
    file, read = command.word("file"), scribe.world.read_picture
    if file and read:
        return read(file, side)
    if earlier := first(PictureAdded, scribe.earlier):
        return as_recorded(earlier)
    raise Refusal("pictures.no-files" if file else "pictures.which-file")


def as_recorded(event: PictureAdded) -> Prepared:
    """Without its bytes, which are stored already."""
    return Prepared(event["picture"], event["width"], event["height"], b"")


def read_screen(words: Words) -> Command:
    if (entry := words.take_entry()) is not None:
        return words.command()._replace(entry=entry)
    return _of_a_subject(words)


def screen(scribe: Scribe, command: Command) -> None:
    if command.terms and not _names_one(command):
        scribe.emit(PictureWithdrawn, text=command.text)
        return
    if command.secret and not command.told:
        raise Refusal("pictures.shown-to-nobody")
    shown = _chosen(scribe, command)
    open_picture(scribe, shown, command.told or [PLAYERS])
    scribe.emit(PictureShown, target=shown.entry, text=command.text)


def _names_one(command: Command) -> bool:
    return bool(command.who or command.pages or command.entry)


def _chosen(scribe: Scribe, command: Command) -> Picture:
    album = album_of(scribe)
    if command.terms or not _names_one(command):
        raise Refusal("pictures.which-picture")
    if subject := scribe.maybe_actor(command) or _page(scribe, command):
        # A name never opens a secret: the latest portrait may be the face under the mask.
        known = album_of(scribe, PLAYERS).portrait(subject.id)
        if known is None and (secret := album.portrait(subject.id)):
            raise Refusal("pictures.only-secret", name=subject.name, entry=secret.entry)
        if known is None:
            raise Refusal("pictures.none-of", name=subject.name)
        return known
    entry = target_entry(scribe.world.past, scribe.state, command.entry)
    require_standing(entry)
    fixed = first(PictureAdded, entry.events)
    if found := album.at(fixed.get("place", entry.number) if fixed else entry.number):
        return found
    raise Refusal("pictures.none-at", entry=entry.number)


_FILE = Options({"file": ("fichier", TEXT)})
VERBS = (
    Verb("picture", "image", "characters", picture, _of_a_subject, options=_FILE, yields=True,
         alone=True, topic="pictures", tidy=with_path_quoted),
    Verb("screen", "ecran", "secrets", screen, read_screen, _OFF, topic="pictures", yields=True),
)  # fmt: skip
