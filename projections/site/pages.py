"""Every file of the site, each made only when it is asked for."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial

import babel
import jinja2
import markdown_it

from journal.campaign import Campaign
from journal.events import PLAYERS
from journal.evidence.export import export_lines
from journal.evidence.receipt import receipt
from journal.table.album import Picture
from journal.table.history import Entry
from journal.table.state import Character, Session
from journal.view import View, question
from projections.annals import runs
from projections.audit import Audit, Line, audit_entry
from projections.bookmarks import bookmarked
from projections.mishaps import attempt, placeholder, rehearsed
from projections.parts import Part, Parts
from projections.parts.shelf import fingerprint
from projections.recap import campaign_summary, in_date_order, session_recap
from projections.recap.model import Recap
from projections.site import board, cast, chronicle, dice, replay, scripts, world
from projections.site.addresses import BETWEEN, address_of, character_page, session_of, session_page
from projections.site.folder import digest_of
from projections.site.frame import ASSETS, asset, site_renderer
from projections.site.survey import Survey, survey, survey_part
from projections.stats import Statistics, statistics
from projections.stats.throws import throws_in
from projections.stats.wording import footnotes
from projections.world import atlas_of

Content = Iterable[bytes]
Writer = Callable[[Part], Content]
Audited = tuple[Audit, list[board.Throw]]


class Site:
    """Pages come from the view alone. The campaign gives the players' export and the receipt.

    A session's pages are made through its part, and need be made again only when that is. What
    other pages tell of the whole story is gathered from the parts.
    """

    def __init__(self, campaign: Campaign, view: View, *, live: bool = False) -> None:
        self._campaign = campaign
        self._view = view = bookmarked(view)
        self._renderer = site_renderer(view, campaign.folder, live=live)
        self._live = live
        self.parts = Parts(view) if live else Parts.kept_for("site", campaign, view, self._terms())
        self._sessions = in_date_order(view)
        self.files: dict[str, Callable[[], Content]] = {}
        self._makers: dict[str, Callable[[], Part]] = {}
        kinds = {"session": self._recap, "replay": self._replay, "rolls": self._rolls}
        for session in filter(None, (part.session for part in self.parts)):
            for kind, write in kinds.items():
                self._add(kind, session, partial(self.parts.of, session), write)
        for kind in ("replay", "rolls"):
            self._add(kind, None, self._between, kinds[kind])
        self.files |= {
            "index.html": self._index,
            "characters.html": lambda: self._page("characters", cast=cast.cast(view, self._survey)),
            "world.html": self._world,
            "timeline.html": lambda: self._page("timeline", periods=self._periods()),
            "dice.html": self._dice,
            "search.html": lambda: self._page("search", sessions=self._sessions),
            "search-index.js": self._search_index,
            "verify.html": self._verify,
            "export.jsonl": self._export,
            "export.js": lambda: scripts.export_script(self._export()),
        }
        for name, template in ASSETS.items():
            self.files[name] = partial(asset, self._renderer, template)
        for character in cast.everyone(view):
            self.files[character_page(character.id)] = partial(self._character, character)
        for page in atlas_of(view).pages():
            self.files[address_of(page)] = partial(self._world_page, page.id)
        for picture in view.album.all:
            self.files[picture.file_name] = partial(self._picture, picture)
        for name, make in self.files.items():
            if name.endswith(".html"):
                self.files[name] = partial(self._or_apology, name, make)

    def kept_digest(self, name: str) -> object:
        """That of a page which would come out as it did before; otherwise None."""
        return self._makers[name]().results.get(name) if name in self._makers else None

    def _terms(self) -> str:
        own = fingerprint(self._renderer.overrides())
        return " ".join([own, *(one.__version__ for one in (babel, jinja2, markdown_it))])

    def _add(
        self, kind: str, session: Session | None, part: Callable[[], Part], write: Writer
    ) -> None:
        name = session_page(kind, session.number if session else BETWEEN)
        self.files[name], self._makers[name] = partial(self._watched, name, write), part

    def _watched(self, name: str, write: Writer) -> Content:
        part = self._makers[name]()
        with self._renderer.reading(part.view):
            page = b"".join(write(part))
        part.results[name] = digest_of([page])
        # While its entries are at hand. A fault is left to the page that needs the result.
        for work in _GATHERED if part.session and not self._live else ():
            with suppress(Exception):
                part.result(work)
        return [page]

    def _or_apology(self, name: str, make: Callable[[], Content]) -> Content:
        """For a fault that no one entry answers for."""
        return attempt(name, lambda: [b"".join(make())], lambda: list(self._page("unshown")))

    def _page(self, name: str, /, **variables: object) -> Content:
        return map(str.encode, self._renderer.stream(f"site/{name}.html", **variables))

    def _session_page(self, kind: str, part: Part, **variables: object) -> Content:
        number = part.session.number if part.session else BETWEEN
        earlier, later = _neighbours(part.view, number)
        variables |= {"session": part.session, "earlier": earlier, "later": later}
        return self._page(kind, kind=kind, number=number, **variables)

    def _recap(self, part: Part) -> Content:
        return self._session_page("session", part, recap=_recap_in(part)._replace(edition=None))

    def _replay(self, part: Part) -> Content:
        shown = replay.Board(part.view, part.session)
        steps = replay.replay(part.view, self._entries(part), shown)
        return self._session_page("replay", part, steps=steps, ending=shown.whole)

    def _rolls(self, part: Part) -> Content:
        audits = (
            attempt(entry.number, partial(_audit, part.view, entry), partial(_unaudited, entry))
            for entry in self._entries(part)
            if replay.is_audited(part.view, entry)
        )
        return self._session_page("rolls", part, audits=audits)

    def _entries(self, part: Part) -> Iterator[Entry]:
        view = part.view
        if part.session:
            yield from view.entries(part.session)
            return
        for run in runs(self._between_sessions, 1):
            yield from view.history.entries(run[0], run[-1], view.head)

    def _between(self) -> Part:
        return self.parts.aside(*self._between_sessions)

    @cached_property
    def _between_sessions(self) -> list[int]:
        return [number for found in self.parts.gather(_outside_sessions) for number in found]

    def _index(self) -> Content:
        summary = campaign_summary(self._view, recap_of=lambda one: _recap_in(self.parts.of(one)))
        return self._page("index", summary=summary, quests=world.open_quests(self._view))

    def _character(self, character: Character) -> Content:
        own = next((one for one in self._stats.characters if one.id == character.id), None)
        return self._page(
            "character",
            profile=cast.profile(self._view, self._survey, character),
            article=self._articles.of(character.id),
            charts=cast.charts(self._view, self._survey, character),
            roller=own and dice.roller(own),
        )

    def _world(self) -> Content:
        handouts = [one for one in self._view.album.all if one.subject is None]
        return self._page("world", contents=world.contents(self._view), handouts=handouts)

    def _world_page(self, id: str) -> Content:
        return self._page("page", article=self._articles.of(id))

    def _periods(self) -> list[chronicle.Period]:
        return chronicle.chronicle(self.parts, self._survey)

    def _picture(self, picture: Picture) -> Content:
        return [self._view.album.read(picture)]

    def _dice(self) -> Content:
        stats = self._stats
        rollers = [dice.roller(one) for one in stats.characters if one.dice]
        return self._page("dice", table=dice.roller(stats), rollers=rollers, notes=footnotes(stats))

    def _search_index(self) -> Content:
        recaps = (self.parts.of(one).result(_recap_rows) for one in self._sessions)
        pages = scripts.written(world.search_rows(self._view))
        return scripts.search_index([*self.parts.gather(scripts.search_rows), *recaps, pages])

    def _verify(self) -> Content:
        wording = scripts.verdict_wording(self._view.lang)
        return self._page("verify", receipt=receipt(self._campaign), wording=wording)

    def _export(self) -> Content:
        """The players' in every edition, since the GM's holds the seeds of dice not yet rolled."""
        return export_lines(self._campaign, PLAYERS, pictures=False)

    @cached_property
    def _survey(self) -> Survey:
        return survey(self.parts)

    @cached_property
    def _articles(self) -> world.Articles:
        return world.Articles(self._campaign, self.parts)

    @cached_property
    def _stats(self) -> Statistics:
        return statistics(self._view, parts=self.parts)


def _recap_in(part: Part) -> Recap:
    return part.result(_recap)


def _recap(part: Part) -> Recap:
    assert part.session
    return session_recap(part.view, part.session, log=False)


def _recap_rows(part: Part) -> bytes:
    found = scripts.recap_rows(_recap_in(part), part.view.lang) if part.session else ()
    return scripts.written(found)


def _outside_sessions(part: Part) -> list[int]:
    return [one.number for one in part.entries() if session_of(part.view, one.session) == BETWEEN]


_GATHERED = (_outside_sessions, scripts.search_rows, survey_part, throws_in, chronicle.moments_in)


@question
def _neighbours(view: View, number: int) -> tuple[Session | None, Session | None]:
    around = [None, *in_date_order(view), None]
    place = next((at for at, one in enumerate(around) if one and one.number == number), None)
    return (around[place - 1], around[place + 1]) if place else (None, None)


def _audit(view: View, entry: Entry) -> Audited:
    audited = audit_entry(view, entry), board.throws(view, replay.shown_events(entry))
    return rehearsed(audited, view.lang)


def _unaudited(entry: Entry) -> Audited:
    number, lines = entry.number, [Line("entry", placeholder())]
    return Audit(number, f"#{number}", lines, None, None, None, entry.voided, entry.fixed_by), []
