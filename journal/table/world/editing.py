"""What is done to a page as to a character: creating, `aka=`, `in=`, `rename` and `merge`."""

from itertools import count

from journal.errors import Refusal
from journal.events.world import (
    PLAIN,
    PageCreated,
    PageDescribed,
    PageJoined,
    PageLeft,
    PageMerged,
    PageNicknamed,
    PageRenamed,
)
from journal.language.line import as_word
from journal.messages import Message
from journal.table import names
from journal.table.command import Command
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.state import Character, Page, State
from journal.table.world import lookup
from journal.table.world.knowledge import as_known, conceal_if_masked, page_at


def create(scribe: Scribe, name: str, kind: str, description: str) -> Page:
    ids = (f"p{scribe.entry}.{rank}" if rank else f"p{scribe.entry}" for rank in count())
    id = next(id for id in ids if id not in scribe.state.pages)
    scribe.emit(PageCreated, page=id, name=name, kind=kind, description=description)
    return page_at(scribe, id)


def warn_of_note(scribe: Scribe, name: str) -> None:
    """One who bears the alias of a note may be its subject, or a disguise."""
    page = scribe.state.page_named(name)
    if page and scribe.author is None and lookup.owner(scribe.state, page) is None:
        scribe.warn(
            "vault.alias-of-a-note",
            name=name,
            page=page.name,
            old=as_word(name),
            new=as_word(page.name),
        )


def set_page(scribe: Scribe, command: Command) -> None:
    page = page_at(scribe, command.pages[0])
    if not (command.text or command.options):
        raise Refusal("table.nothing-to-set", word=as_word(page.name))
    if command.text or command.has("aka"):
        conceal_if_masked(scribe, page)
    if command.text:
        scribe.emit(PageDescribed, page=page.id, description=command.text)
    record_options(scribe, command, page)


def record_options(scribe: Scribe, command: Command, page: Page) -> None:
    for name in (name for listed in command.words("aka") for name in names.split(listed) or [""]):
        scribe.emit(PageNicknamed, page=page.id, name=lookup.vet(scribe.state, name, page.id))
    record_membership(scribe, command, page)


def record_membership(scribe: Scribe, command: Command, one: Character | Page) -> None:
    who, member = (None, one.id) if isinstance(one, Page) else (one.id, None)
    for parent in (page_at(scribe, id) for id in command.words("out")):
        if parent not in scribe.state.parents_of(one.id):
            raise Refusal("world.not-in", name=one.name, parent=parent.name, word=as_word(one.name))
        scribe.emit(PageLeft, page=parent.id, who=who, member=member)
    for parent in (page_at(scribe, id) for id in command.words("in")):
        if one.id in with_all_around(scribe.state, parent):
            raise Refusal("world.within-itself", name=one.name, word=as_word(parent.name))
        scribe.emit(PageJoined, page=parent.id, who=who, member=member)


def with_all_around(state: State, page: Page) -> set[str]:
    found, waiting = set(), [page]
    while waiting:
        if (page := waiting.pop()).id not in found:
            found.add(page.id)
            waiting += state.parents_of(page.id)
    return found


def rename_page(scribe: Scribe, command: Command) -> None:
    page = page_at(scribe, command.pages[0])
    name = lookup.vet(scribe.state, command.label, page.id)
    conceal_if_masked(scribe, page)
    scribe.emit(PageRenamed, page=page.id, name=name, was=_former_name(scribe, page))


def merge_page(scribe: Scribe, command: Command) -> None:
    gone = page_at(scribe, command.pages[0])
    kept = scribe.actor(command) if command.who else page_at(scribe, command.pages[1])
    if gone.id == kept.id:
        raise Refusal("table.same-character", name=kept.name)
    if isinstance(kept, Page) and kept.kind == PLAIN != gone.kind:
        gone, kept = kept, gone
    if gone.kind not in (PLAIN, kept.kind):
        kinds = [Message(f"world.kind.{one.kind}") for one in (gone, kept)]
        raise Refusal("world.unlike", name=gone.name, other=kept.name, kinds=kinds)
    is_unknown = as_known(scribe, kept) is None if isinstance(kept, Page) else kept.hidden
    if is_unknown and as_known(scribe, gone):
        raise Refusal("world.merge-into-secret", name=kept.name, word=as_word(kept.name))
    scribe.emit(PageMerged, page=gone.id, into=kept.id, was=_former_name(scribe, gone))


def _former_name(scribe: Scribe, page: Page) -> str:
    """The players' own, since they may come to read it."""
    if known := as_known(scribe, page):
        return known.name
    last = scribe.entry - 1
    for id in scribe.veil.to if scribe.veil else ():
        theirs = scribe.world.past.seen_by(Audience(id, scribe.state)).state(last, last)
        if (known := theirs.find_page(page.id)) is None or known.name != page.name:
            raise Refusal("world.name-unknown-to", name=page.name, who=scribe.character(id).name)
    return page.name
