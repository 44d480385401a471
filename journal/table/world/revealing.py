"""`reveal` of a page by its name."""

from collections.abc import Sequence

from journal.errors import Refusal
from journal.events import GM, PLAYERS, Event, first
from journal.events.record import LineTyped
from journal.events.world import OPEN, PageCreated, PageImported, PageMasked, PageRevealed
from journal.language.line import as_word
from journal.language.name_words import is_part_of
from journal.table.command import Command
from journal.table.corrections.story import Story
from journal.table.grammar.words import Words
from journal.table.scribe import Scribe
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.labels import without_secret_targets
from journal.table.secrecy.pictures import album_of, bring_out_pictures
from journal.table.secrecy.veils import is_veiled, says_secret
from journal.table.state import Character, Page, State
from journal.table.world import lookup
from journal.table.world.knowledge import as_known, page_at
from journal.table.world.naming import take_page
from journal.table.world.prose import describes, events_about
from journal.text import fold


def take_page_to_reveal(words: Words) -> Page | None:
    """A character's own note comes out with them. One that has their name as an alias does not."""
    token, state = words.next_bare(), words.state
    if token is None:
        return None
    character, page = state.named(token.text), state.page_named(token.text)
    if (
        character
        and page
        and character.id not in state.concealed
        and not _note_on(state, character)
    ):
        words.tokens.remove(token)
        return page
    found = take_page(words)
    if found and not page and not any(is_part_of(token.text, n) for n in (found.name, *found.aka)):
        raise Refusal("language.whole-name", word=token.text, name=as_word(found.name))
    return found


def reveal_page(scribe: Scribe, command: Command) -> None:
    page, alias = page_at(scribe, command.pages[0]), command.word("as")
    name = lookup.vet(scribe.state, alias, page.id) if alias else page.name
    # Under an alias, the GM's own text may well give the true name away.
    _open(scribe, page, name, command.text or ("" if alias else _waiting_text(scribe, page)))
    if not scribe.events:
        raise Refusal("table.not-hidden", name=name)


def reveal_note_on(scribe: Scribe, character: Character, text: str = "") -> None:
    """The plain page that bears their true name, unless all of it is the GM's."""
    if page := _note_on(scribe.state, character):
        text = text or _waiting_text(scribe, page)
        if text or any(one.awaits == page.id for one in album_of(scribe).of(page.id)):
            _open(scribe, page, page.name, text)


def _note_on(state: State, character: Character) -> Page | None:
    page = state.page_named(character.name)
    return page if page and fold(page.name) == fold(character.name) else None


def _open(scribe: Scribe, page: Page, name: str, description: str) -> None:
    """Its aliases, its steps and where it lies stay secret: each has its own `reveal`."""
    known = as_known(scribe, page)
    if description or not known or known.name != name:
        scribe.emit(
            PageRevealed,
            audience=PLAYERS,
            page=page.id,
            name=name,
            kind=(known or page).kind,
            description=description,
            state="" if known or page.state == OPEN else page.state,
            was=known.name if known and known.name != name else None,
        )
        if name != page.name:
            scribe.emit(PageMasked, audience=GM, page=page.id, name=page.name)
    if name == page.name:
        bring_out_pictures(scribe, page.id)


def refuse_secret_targets(scribe: Scribe, events: Sequence[Event]) -> None:
    """An entry opens as it was written, and the GM did not type an imported one's links."""
    imported = first(PageImported, events)
    page = imported and scribe.state.find_page(imported["page"])
    for event in filter(describes, events):
        text = event.get("description", "")
        if page and without_secret_targets(text, scribe) != text:
            raise Refusal("world.secret-target", entry=event["entry"], word=as_word(page.name))


def refuse_true_name(scribe: Scribe, event: PageCreated) -> None:
    """Revealing a creation is revealing the page, unless players know it by another name."""
    page = scribe.state.find_page(event["page"])
    known = page and as_known(scribe, page)
    if page and known and known.name != page.name:
        raise Refusal("world.reveal-by-name", entry=event["entry"], word=as_word(page.name))


def _waiting_text(scribe: Scribe, page: Page) -> str:
    """The latest that is no secret of its own, unless players have read it or a later one."""
    state, past = scribe.state, scribe.world.past
    story, players = past.story(0, scribe.entry - 1), Audience(PLAYERS, state)
    for event in reversed(events_about(page, state, past, story)):
        fix = story.fixed_by.get(event["entry"])
        if not describes(event) or event["entry"] in state.hidden or fix in state.hidden:
            continue
        if players.sees(event):
            return ""
        if is_veiled(event) and not _is_own_secret(scribe, story, event):
            return without_secret_targets(event.get("description", ""), scribe)
    return ""


def _is_own_secret(scribe: Scribe, story: Story, event: Event) -> bool:
    entry = event["entry"]
    if story.fixed_by.get(entry) in event["veils"]:  # a secret fix
        return True
    line = first(LineTyped, story.replacement(entry) or scribe.world.past.events(entry))
    is_said = line is not None and says_secret(line) and "prep" not in line.get("command", ())
    return is_said and event["type"] != "page.created"
