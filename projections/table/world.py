"""The world on the console and the seats: a dossier, the list of pages, and what is prepared."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from journal.events import first
from journal.events.world import OPEN, QUESTS, PageImported
from journal.messages import Message, Text
from journal.table.command import Command
from journal.table.controls import Action
from journal.table.history import Entry
from journal.table.state import Page, State
from journal.view import View
from projections.badges import secret_badge
from projections.preparation import waiting
from projections.table.buttons import Button, Maker
from projections.table.feed import remedies, reveal
from projections.table.frame import render_page
from projections.table.pictures import offered
from projections.world import Dossier, atlas_of
from projections.world.about import About, grouped, in_short, tags, telling_entries
from projections.writing.prose import as_html

_MOST_NAMES = 120  # of one kind: a vault has thousands, and the typed line finds any of them
_QUESTS_AT_HAND = 6


class Line(NamedTuple):
    entry: Entry
    text: str
    is_secret: bool
    buttons: list[Button]


def open_quests(state: State) -> list[Page]:
    """For the side of a live page, so from the state alone."""
    quests = [one for one in state.known_pages() if one.state == OPEN and not one.prepared]
    return quests[-_QUESTS_AT_HAND:]


def about_panel(view: View, found: About, query: str) -> str:
    """`query` ends each address, and keeps a GM who looks as the players do among their pages."""
    maker, dossier = Maker(view), found.dossier
    entries, left = telling_entries(view, found)
    return render_page(
        view.lang,
        "about",
        dossier=dossier,
        quests=found.quests,
        tags=tags,
        prose=partial(_prose, view, query),
        tiles=list(offered(maker, dossier.pictures)),
        mentions=[_line(view, entry, []) for entry in reversed(entries)],
        left=left,
        query=query,
        is_gm=view.audience.is_gm,
        buttons=list(_handling(maker, dossier)) if view.audience.is_gm else [],
        note=maker.line(Command("note", prep=True, text=f"[[{dossier.subject.name}]]")) + " ",
    )


def pages_panel(view: View, query: str) -> str:
    groups = [(title, some[:_MOST_NAMES], len(some[_MOST_NAMES:])) for title, some in grouped(view)]
    return render_page(view.lang, "world", groups=groups, tags=tags, query=query)


def prepared_panel(view: View) -> str:
    maker, entries = Maker(view), list(waiting(view))
    typed = [entry for entry in entries if first(PageImported, entry.standing) is None]
    lines = [_line(view, entry, remedies(maker, entry, is_secret=True)[1:]) for entry in typed]
    return render_page(view.lang, "prepared", lines=lines, imported=len(entries) - len(typed))


def _line(view: View, entry: Entry, buttons: list[Button]) -> Line:
    return Line(entry, in_short(view, entry), secret_badge(view, entry) is not None, buttons)


def _prose(view: View, query: str, source: str) -> Markup:
    def locate(id: str) -> str | None:
        subject = atlas_of(view).get(id)
        return subject and f"/ui/about/{subject.id}{query}"

    return Markup(as_html(view, source, locate))


def _handling(maker: Maker, dossier: Dossier) -> Iterator[Button]:
    subject = dossier.subject
    pages = tuple(id for id in dossier.ids if maker.state.find_page(id))[:1]
    if subject.id in maker.state.concealed:
        yield reveal(maker, Command("reveal", (subject.id,)))
    elif pages and maker.allows(command := Command("reveal", pages=pages)):
        yield reveal(maker, command)
    if subject.kind in QUESTS and not subject.secret:
        quest = Command(subject.kind, pages=pages)
        yield maker.button(Action(Message("world.add-step"), quest, text=Message("world.step")))
        for state in ("done", "failed", "dropped") if subject.state == OPEN else (OPEN,):
            label: Text = Message(f"world.mark.{state}")
            yield Button(label, maker.line(quest._replace(terms=(state,))))
