"""A character's or a page's dossier, the quests, and the list of pages, in lines."""

from collections.abc import Sequence

from journal.events.world import OPEN
from journal.language.line import as_word
from journal.messages import Joined, Message, Text
from journal.table.album import Picture
from journal.table.history import Entry
from journal.view import View
from projections.annals import annals_of
from projections.badges import secret_badge
from projections.terminal.pen import Pen, Span
from projections.terminal.sheets import numbers_of
from projections.world.about import (
    LISTED,
    About,
    gist,
    grouped,
    in_short,
    quests,
    readable,
    secrecy,
    step_told,
    tags,
    telling_entries,
)
from projections.world.atlas import atlas_of
from projections.world.model import Dossier, Passage, Subject

_MOST_NAMES = 40


def show_about(pen: Pen, view: View, found: About, most: int | None = LISTED) -> None:
    dossier = found.dossier
    subject = dossier.subject
    _show_heading(pen, subject)
    for line in filter(None, [_particulars(dossier), readable(dossier.description)]):
        pen.line(" ", line)
    if character := view.now.characters.get(subject.id):
        for line in numbers_of(view, view.now, character):
            pen.line(" ", line)
    if dossier.players_read is not None:
        key = "world.players-read" if dossier.players_read else "world.players-read-nothing"
        pen.line(" ", Span(Message(key, text=readable(dossier.players_read)), "notice"))
    _show_passages(pen, dossier.subject, "steps", dossier.steps)
    _show_passages(pen, dossier.subject, "notes", dossier.notes)
    _show_pictures(pen, view, dossier.pictures)
    for key, others in (("members", dossier.members), ("quests", found.quests)):
        if others:
            _show_title(pen, key)
        for other in others:
            pen.line(" ", Joined([other.name, *tags(other)]), Span(secrecy(other), "notice"))
    _show_mentions(pen, view, subject, *telling_entries(view, found, most))


def show_quests(pen: Pen, view: View) -> None:
    """An open one has its text and its latest step, and a closed one how it ended."""
    listed = quests(view)
    for quest in listed:
        dossier = atlas_of(view).dossier(quest.id)
        _show_heading(pen, quest)
        if dossier.description and quest.state == OPEN:
            pen.line(" ", gist(dossier.description))
        for step in [one for one in dossier.steps if one.text][-1:]:
            pen.line(" ", Span(f"#{step.entry}", "faint"), gist(step.text))
    if not listed:
        pen.line(
            Message("world.no-quests"),
            Message("world.how-to-open") if view.audience.is_gm else None,
        )


def show_pages(pen: Pen, view: View, most: int | None = _MOST_NAMES) -> None:
    groups = grouped(view)
    for title, group in groups:
        names = [Joined([one.name, secrecy(one)], " ") for one in group[:most]]
        more = len(group) - len(names)
        rest = Message("world.more-names", count=more) if more else None
        pen.line(Span(title, "bold"))
        pen.line(" ", Joined(names, ", "), Span(rest, "faint"))
    if not groups:
        pen.line(Message("world.no-pages"))


def _show_heading(pen: Pen, subject: Subject) -> None:
    heading = Joined([subject.name, *tags(subject)])
    pen.line(Span(heading, "bold"), Span(secrecy(subject), "notice"))


def _show_title(pen: Pen, key: str) -> None:
    pen.line()
    pen.line(Span(Message(f"world.title.{key}"), "bold"))


def _particulars(dossier: Dossier) -> Text:
    aliases, parents = list(dossier.subject.aliases), [one.name for one in dossier.parents]
    aka = Message("events.aka", names=aliases) if aliases else None
    return Joined([aka, Message("world.within", names=parents) if parents else None])


def _show_passages(pen: Pen, subject: Subject, key: str, passages: Sequence[Passage]) -> None:
    if passages:
        _show_title(pen, key)
    for one in passages:
        told = step_told(subject, one, readable(one.text))
        pen.line(" ", Span(f"#{one.entry}", "faint"), told, indent=4)


def _show_pictures(pen: Pen, view: View, pictures: Sequence[Picture]) -> None:
    if pictures:
        _show_title(pen, "pictures")
    for entry, one in zip(
        annals_of(view).pick([one.entry for one in pictures]), pictures, strict=True
    ):
        told = Joined([one.caption, f"{one.width} × {one.height}"])
        pen.line(
            " ", Span(f"#{one.entry}", "faint"), Span(secret_badge(view, entry), "notice"), told
        )


def _show_mentions(pen: Pen, view: View, subject: Subject, entries: list[Entry], left: int) -> None:
    if entries:
        _show_title(pen, "mentions")
    if left:
        more = Message("world.more-mentions", count=left, word=as_word(subject.name))
        pen.line(" ", Span(more, "faint"))
    for entry in entries:
        session = entry.session and Message("world.session", number=entry.session)
        place = Span(Joined([f"#{entry.number}", session or None], " "), "faint")
        told = in_short(view, entry)
        pen.line(" ", place, Span(secret_badge(view, entry), "notice"), told)
