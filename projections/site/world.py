"""What the site tells of places, factions and quests, and of characters in the same way."""

import re
from collections.abc import Iterator
from itertools import groupby
from textwrap import shorten
from typing import NamedTuple

from journal.campaign import Campaign
from journal.events.world import FACTION, OPEN, PLACE, PLAIN, QUESTS
from journal.messages import Joined, Message, render
from journal.table.album import Picture
from journal.table.state import Session
from journal.text import fold
from journal.view import View
from projections.index.subjects import Said
from projections.parts import Parts
from projections.site.addresses import address_of, step_page
from projections.site.scripts import Row, Wording, wordings
from projections.world import Dossier, Subject, atlas_of, mentions_in
from projections.writing.prose import as_plain

_GLIMPSE = 160  # characters of a description, in a list
_EXCERPT = 280  # of an entry, among the mentions
_LEAD_IN = 80  # of those, before the name


class Glimpse(NamedTuple):
    """A character or a page, in a list."""

    subject: Subject
    text: str
    picture: Picture | None


class Mentions(NamedTuple):
    session: Session | None
    entries: list[tuple[int, str, str]]  # each with its address and its words


class Article(NamedTuple):
    dossier: Dossier
    pictures: list[Picture]  # the latest first
    members: list[Glimpse]
    backlinks: list[Subject]  # whose own text names it
    mentions: list[Mentions]  # the latest session first


class Articles:
    """Mentions are found in what the parts kept of each entry, so none is read or worded again."""

    def __init__(self, campaign: Campaign, parts: Parts) -> None:
        self._view = parts.view
        worded = [one for some in parts.gather(wordings) for one in some]
        self._wordings = {one.entry: one for one in worded}
        party = {one.id for one in parts.view.now.cast() if one.kind == "pc"}
        self._mentions = mentions_in(campaign, parts.view).among(
            Said(one.entry, one.session, one.subjects.split(), one.prose, one.page)
            for one in worded
            if one.prose or one.subjects not in party
        )

    def of(self, id: str) -> Article:
        """A PC acts in most entries, so theirs are only those that speak of them."""
        view, atlas = self._view, atlas_of(self._view)
        dossier = atlas.dossier(id)
        subject, above = dossier.subject, {one.entry for one in (*dossier.steps, *dossier.notes)}
        told = [one for one in self._mentions.get(id, ()) if one.named or subject.kind != "pc"]
        linking = (atlas.get(one.page) for one in told if one.page)
        entries = [self._wordings[one.entry] for one in told if one.entry not in above]
        return Article(
            dossier,
            view.album.of(id)[::-1],
            [glimpse(view, one) for one in dossier.members],
            list(filter(None, dict.fromkeys(linking))),
            _by_session(view, subject, entries),
        )


def contents(view: View) -> dict[str, list[Glimpse]]:
    """Every page, under its heading. Quests keep the order of the story."""
    groups: dict[str, list[Glimpse]] = {one: [] for one in (OPEN, PLACE, FACTION, PLAIN, "closed")}
    atlas = atlas_of(view)
    others = sorted(atlas.pages(PLACE, FACTION, PLAIN), key=lambda one: fold(one.name))
    for page in (*atlas.quests(), *others):
        heading = page.kind if page.kind not in QUESTS else OPEN if page.state == OPEN else "closed"
        groups[heading].append(glimpse(view, page))
    return groups


def open_quests(view: View) -> list[Glimpse]:
    """Each as far as it has come. What is only prepared is not yet part of the story."""
    atlas = atlas_of(view)
    quests = (atlas.dossier(one.id) for one in atlas.quests() if one.state == OPEN)
    return [
        Glimpse(one.subject, in_short(view, _latest_news(one)), None)
        for one in quests
        if not one.subject.prepared
    ]


def glimpse(view: View, subject: Subject) -> Glimpse:
    text = in_short(view, atlas_of(view).description(subject.id))
    return Glimpse(subject, text, view.album.portrait(subject.id))


def in_short(view: View, markdown: str) -> str:
    """Its first paragraph or list, past the headings that a note often starts with."""
    block = re.sub(r"(?m)^#+ .*", "", markdown).strip().partition("\n\n")[0]
    items = (as_plain(view, item) for item in re.split(r"\n\s*[-*+] ", block) if item)
    words = " · ".join(items)
    return words if len(words) <= _GLIMPSE else shorten(words, _GLIMPSE, placeholder=" …")


def search_rows(view: View) -> Iterator[Row]:
    atlas = atlas_of(view)
    for subject in (*atlas.characters(), *atlas.pages()):
        dossier = atlas.dossier(subject.id)
        texts = filter(None, (dossier.description, *(note.text for note in dossier.notes)))
        words = [*subject.aliases, *(as_plain(view, text) for text in texts)]
        label = render(Joined([subject.name, Message(f"world.kind.{subject.kind}")]), view.lang)
        yield 0, address_of(subject), label, " · ".join(words)


def _latest_news(quest: Dossier) -> str:
    return next((step.text for step in reversed(quest.steps) if step.text), quest.description)


def _by_session(view: View, subject: Subject, told: list[Wording]) -> list[Mentions]:
    name = re.compile("|".join(map(re.escape, (subject.name, *subject.aliases))), re.IGNORECASE)
    groups = []
    for number, some in groupby(sorted(told, key=_session), _session):
        entries = [
            (one.entry, step_page(number, one.entry), _excerpt(one.text, name)) for one in some
        ]
        groups.append(Mentions(view.now.sessions.get(number), entries))
    groups.sort(key=lambda one: (one.session.date, one.session.number) if one.session else ("", 0))
    return groups[::-1]


def _session(wording: Wording) -> int:
    return wording.session


def _excerpt(text: str, name: re.Pattern[str]) -> str:
    if len(text) <= _EXCERPT:
        return text
    found = name.search(text)
    start = text.rfind(" ", 0, max(0, found.start() - _LEAD_IN)) + 1 if found else 0
    end = text.find(" ", start + _EXCERPT)
    return f"{'… ' if start else ''}{text[start:] if end < 0 else text[start:end] + ' …'}"
