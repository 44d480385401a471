"""Characters and pages, as one view knows them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from journal.errors import Refusal
from journal.events import PLAYERS, Event, each, is_a, keys_of, place_of, text_of
from journal.events.story import NoteWritten
from journal.events.world import OPEN, PLACE, QUESTS, PageImported, QuestAdvanced
from journal.language.name_words import is_part_of, is_telling, without_article, words_of
from journal.table.links import LINK, unlinked
from journal.table.secrecy.audience import Audience
from journal.table.state import Character, Page
from journal.table.world import lookup
from journal.table.world.prose import asides_on, describes, events_about
from journal.view import View
from projections.annals import annals_of
from projections.world.model import Dossier, Passage, Subject


class Atlas:
    def __init__(self, view: View) -> None:
        self.view = view
        self._state = view.now

    def pages(self, *kinds: str) -> list[Subject]:
        """In the order of creation. One that bears a character's name is in their dossier."""
        own = (one for one in self._state.known_pages() if not lookup.owner(self._state, one))
        return [self._subject(one) for one in own if not kinds or one.kind in kinds]

    def quests(self) -> list[Subject]:
        return self.pages(*QUESTS)

    def characters(self) -> list[Subject]:
        """The retired too."""
        return [
            self._subject(one) for one in self._state.characters.values() if not one.merged_into
        ]

    def get(self, id: str | None) -> Subject | None:
        found = self.holder(id)
        return self._subject(found) if found else None

    def link(self, name: str) -> Subject | None:
        """What `[[name]]` leads to."""
        found = lookup.linked(self._state, name)
        return self.get(found.id) if found else None

    def look_up(self, word: str) -> Subject:
        """As typed after `about`."""
        found = lookup.anything(self._state, word) or self._described_as(word)
        if subject := found and self.get(found.id):
            return subject
        known = [one.name for one in (*self.characters(), *self.pages())]
        raise lookup.unknown("world.unknown-name", word, known)

    def dossier(self, id: str) -> Dossier:
        subject = self.get(id)
        if subject is None:
            raise Refusal("world.no-page-then")
        ids = self.ids_of(subject.id)
        events = {one: self._events(one) for one in ids if one in self._state.pages}
        description = self._description(subject.id, events)
        is_gm = self.view.audience.is_gm
        theirs = self._players.description(subject.id) if is_gm and not subject.secret else None
        parents = filter(None, (self.get(one.id) for one in self._parents(subject.id)))
        told = sorted((one for some in events.values() for one in some), key=place_of)
        return Dossier(
            subject,
            ids,
            description,
            None if theirs is None or unlinked(theirs) == unlinked(description) else theirs,
            self._notes(subject.id, events, (description, theirs)) if is_gm else [],
            list(parents),
            self._members.get(subject.id, []),
            [_step(event) for event in told if event["type"].startswith("quest.")],
            self.view.album.of(subject.id),
        )

    def description(self, id: str) -> str:
        pages = (one for one in self.ids_of(id) if one in self._state.pages)
        return self._description(id, {one: self._events(one) for one in pages})

    def is_known(self, page: Page) -> bool:
        """By players. Only the GM's view can tell."""
        return self._players.view.now.bearer(page.id) is not None

    def ids_of(self, id: str) -> tuple[str, ...]:
        """Its own, then those of all that is merged into it or bears its name."""
        return (id, *self._folded_into.get(id, ()))

    def holder(self, id: str | None) -> Character | Page | None:
        """What an id stands for today: a plain page that bears a character's name, for them."""
        one = self._state.bearer(id)
        return (isinstance(one, Page) and lookup.owner(self._state, one)) or one

    def _described_as(self, words: str) -> Character | None:
        """`the innkeeper` is whoever the audience has had described so."""
        state, role = self._state, " ".join(without_article(words))
        cast = (state.characters[one.id] for one in self.characters())
        found = [one for one in cast if is_part_of(role, one.description)]
        found = [one for one in found if is_part_of(role, _role_in(one.description))] or found
        if found[1:]:
            raise Refusal("language.ambiguous", word=words, candidates=[n.name for n in found[:8]])
        return next(iter(found), None)

    def _subject(self, one: Character | Page) -> Subject:
        bearers = (
            self._state.characters.get(id) or self._state.pages[id] for id in self.ids_of(one.id)
        )
        aliases = dict.fromkeys(name for bearer in bearers for name in (bearer.name, *bearer.aka))
        is_gm = self.view.audience.is_gm
        if isinstance(one, Page):
            state, secret = one.state, is_gm and not self.is_known(one)
        else:
            state, secret = "", is_gm and one.hidden
        others = tuple(name for name in aliases if name != one.name)
        return Subject(one.id, one.name, one.kind, others, state, secret, secret and one.prepared)

    def _parents(self, id: str) -> list[Page]:
        """A character is where their note says, until they are put somewhere else."""
        found = {one.id: one for own in self.ids_of(id) for one in self._state.parents_of(own)}
        places = [one for one in found.values() if one.kind == PLACE]
        return places[:1] + [one for one in found.values() if one.kind != PLACE]

    def _events(self, id: str) -> list[Event]:
        story = annals_of(self.view).story
        return events_about(self._state.pages[id], self._state, self.view.history, story)

    def _description(self, id: str, events: dict[str, list[Event]]) -> str:
        """Its own comes first. What else was written of it follows, so that a merge loses none."""
        character = self._state.characters.get(id)
        texts = [character.description if character else "", *map(_latest_text, events.values())]
        return "\n\n".join(dict.fromkeys(filter(None, texts)))

    def _notes(
        self, id: str, events: dict[str, list[Event]], shown: tuple[str, str | None]
    ) -> list[Passage]:
        """`prep note`s and asides, what an import kept back, and a secret text replaced."""
        notes, story = list(self._linking_notes.get(id, ())), annals_of(self.view).story
        for page, some in events.items():
            asides = asides_on(self._state.pages[page], self.view.history, story)
            notes += (_passage(one, one["text"]) for one in asides)
            imports = {one["source"]: one for one in each(PageImported, some)}
            notes += (_passage(one, text_of(one)) for one in imports.values())
            unread = [one for one in some if describes(one) and not self._players_see(one)]
            read = {unlinked(_latest_text([one])) for one in some if self._players_see(one)}
            text = _latest_text(unread)
            if (
                unread
                and unlinked(text) not in read
                and not any(text in one for one in shown if one)
            ):
                notes.append(_passage(unread[-1], text))
        return sorted((one for one in notes if one.text), key=lambda one: one.entry)

    def _players_see(self, event: Event) -> bool:
        return self._players.view.audience.sees(event)

    @cached_property
    def _players(self) -> "Atlas":
        view = self.view
        history = view.history.seen_by(Audience(PLAYERS, self._state))
        return Atlas(View(view.about, view.system, history, view.head, None))

    @cached_property
    def _folded_into(self) -> dict[str, list[str]]:
        state, found = self._state, defaultdict(list)
        for id in (*state.characters, *state.pages):
            if (holder := self.holder(id)) and holder.id != id:
                found[holder.id].append(id)
        return found

    @cached_property
    def _members(self) -> dict[str, list[Subject]]:
        found: dict[str, list[Subject]] = defaultdict(list)
        for member in dict.fromkeys(filter(None, map(self.get, self._state.within))):
            for parent in self._parents(member.id):
                found[parent.id].append(member)
        return found

    @cached_property
    def _linking_notes(self) -> dict[str, list[Passage]]:
        found = defaultdict(list)
        for note in self._prepared_notes():
            linked = (self.link(one[1].strip()) for one in LINK.finditer(note["text"]))
            for id in {subject.id for subject in linked if subject}:
                found[id].append(_passage(note, note["text"]))
        return found

    def _prepared_notes(self) -> Iterator[NoteWritten]:
        """Those that no `reveal` has made part of the story."""
        marks = self.view.events_of("line.prepared")
        numbers = sorted({place_of(mark) for mark in marks if "cast" not in mark})
        for entry in annals_of(self.view).pick(numbers):
            if any(event["type"] == "line.prepared" for event in entry.standing):
                notes = each(NoteWritten, entry.standing)
                yield from (one for one in notes if not self._players_see(one))


@lru_cache(maxsize=2)
def atlas_of(view: View) -> Atlas:
    return Atlas(view)


def _role_in(description: str) -> str:
    """Its first word, so that the innkeeper comes before the son of the innkeeper."""
    return next(filter(is_telling, words_of(description)), "")


def _latest_text(events: Sequence[Event]) -> str:
    """A `reveal` copies a text without its secret links, which the GM keeps."""
    text = ""
    for event in filter(describes, events):
        written = event.get("description", "")
        if event["type"] != "page.revealed" or unlinked(written) != unlinked(text):
            text = written
    return text


def _passage(event: Event, text: str) -> Passage:
    return Passage(event["entry"], event["session"], text)


def _step(event: Event) -> Passage:
    state = "" if is_a(event, QuestAdvanced) else str(keys_of(event).get("state", OPEN))
    return _passage(event, text_of(event))._replace(state=state)
