"""Each session's three pages, the two of what belongs to no session, and where each entry is."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

from journal.table.history import Entry
from journal.table.state import Session
from journal.view import View, question
from projections.audit import Audit, Line, audit_entry
from projections.mishaps import attempt, placeholder, rehearsed
from projections.parts import Part, Parts
from projections.parts.watch import Watched, gist
from projections.recap import in_date_order
from projections.recap.model import Chapter, Recap
from projections.recap.summary import recap_and_chapter
from projections.site import board, chronicle, replay, scripts
from projections.site.addresses import BETWEEN, session_holding, session_of, session_page
from projections.site.survey import survey_part
from projections.stats.throws import throws_in

Variables = dict[str, object]
Audited = tuple[Audit, list[board.Throw]]


class Page(NamedTuple):
    """It is read through its part, and need be made again only when that is."""

    template: str
    part: Callable[[], Part]
    variables: Callable[[Part], Variables]


class Between(NamedTuple):
    """Of a part's entries, those that belong to no session."""

    steps: list[replay.Step]
    audits: list[Audited]


class Chapters:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._holders: dict[int, int] | None = None

    def pages(self) -> Iterator[tuple[str, Page]]:
        """In the order recorded, so that the story is read once."""
        kinds = {"session": _recap_page, "replay": _replay_page, "rolls": _rolls_page}
        for session in filter(None, (part.session for part in self._parts)):
            for kind, variables in kinds.items():
                page = Page(kind, partial(self._parts.of, session), variables)
                yield session_page(kind, session.number), page
        for kind in ("replay", "rolls"):
            page = Page(kind, self._aside, partial(self._between_page, kind))
            yield session_page(kind, BETWEEN), page

    def holder(self, view: View, entry: int) -> int | None:
        """The session on whose pages an entry is. Once all are known, it need not be read."""
        if self._holders is None:
            return session_holding(view, entry)
        if isinstance(view, Watched):
            view.rests_on(entry)
        return self._holders.get(entry)

    def _aside(self) -> Part:
        return self._parts.aside("between", gist(self._between))

    def _between_page(self, kind: str, part: Part) -> Variables:
        shown = replay.Board(part.view, None)  # on which nobody comes
        steps = [(step, shown.unchanged()) for one in self._between for step in one.steps]
        audits = [audit for one in self._between for audit in one.audits]
        return _framed(kind, part, steps=steps, ending=shown.whole, audits=audits)

    @cached_property
    def _between(self) -> list[Between]:
        gathered = self._parts.gather(_holders_in)
        self._holders = {entry: held for some in gathered for entry, held in some.items()}
        return list(filter(any, self._parts.gather(_between_in)))


def gather_ahead(part: Part) -> None:
    """While its entries are at hand. A fault is left to the page that needs the result."""
    for work in (_between_in, scripts.search_rows, survey_part, throws_in, chronicle.moments_in):
        with suppress(Exception):
            part.result(work)


def recap_in(part: Part) -> tuple[Recap, Chapter]:
    return part.result(_recap)


def recap_rows(part: Part) -> bytes:
    return scripts.written(scripts.recap_rows(recap_in(part)[0], part.view.lang))


def _recap(part: Part) -> tuple[Recap, Chapter]:
    assert part.session
    return recap_and_chapter(part.view, part.session, log=False)


def _recap_page(part: Part) -> Variables:
    return _framed("session", part, recap=recap_in(part)[0]._replace(edition=None))


def _replay_page(part: Part) -> Variables:
    shown = replay.Board(part.view, part.session)
    steps = replay.replay(part.view, part.view.entries(part.session), shown)
    return _framed("replay", part, steps=steps, ending=shown.whole)


def _rolls_page(part: Part) -> Variables:
    return _framed("rolls", part, audits=_audits(part.view, part.view.entries(part.session)))


def _between_in(part: Part) -> Between:
    view, holders = part.view, part.result(_holders_in)
    found, shown = Between([], []), replay.Board(view, None)
    for entry in (one for one in part.entries() if holders[one.number] == BETWEEN):
        found.steps.extend(step for step, _ in replay.replay(view, [entry], shown))
        found.audits.extend(_audits(view, [entry]))
    return found


def _framed(kind: str, part: Part, **own: object) -> Variables:
    number = part.session.number if part.session else BETWEEN
    earlier, later = _neighbours(part.view, number)
    around = {"session": part.session, "earlier": earlier, "later": later}
    return {"kind": kind, "number": number, **around, **own}


@question
def _neighbours(view: View, number: int) -> tuple[Session | None, Session | None]:
    around = [None, *in_date_order(view), None]
    place = next((at for at, one in enumerate(around) if one and one.number == number), None)
    return (around[place - 1], around[place + 1]) if place else (None, None)


def _holders_in(part: Part) -> dict[int, int]:
    return {one.number: session_of(part.view, one.session) for one in part.entries()}


def _audits(view: View, entries: Iterable[Entry]) -> Iterator[Audited]:
    for entry in entries:
        if replay.is_audited(view, entry):
            yield attempt(entry.number, partial(_audit, view, entry), partial(_unaudited, entry))


def _audit(view: View, entry: Entry) -> Audited:
    audited = audit_entry(view, entry), board.throws(view, replay.shown_events(entry))
    return rehearsed(audited, view.lang)


def _unaudited(entry: Entry) -> Audited:
    number, lines = entry.number, [Line("entry", placeholder())]
    return Audit(number, f"#{number}", lines, None, None, None, entry.voided, entry.fixed_by), []
