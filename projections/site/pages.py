"""Every file of the site, each made only when it is asked for."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

from journal.campaign import Campaign
from journal.events import PLAYERS
from journal.evidence.export import export_lines
from journal.evidence.receipt import receipt
from journal.table.history import Entry
from journal.table.state import Character, Session
from journal.view import View
from projections.audit import Audit, Line, audit_entry
from projections.mishaps import attempt, placeholder, rehearsed
from projections.recap import campaign_summary, in_date_order, session_recap
from projections.site import board, cast, dice, replay, scripts
from projections.site.addresses import BETWEEN, character_page, session_of, session_page
from projections.site.bookmarks import bookmarked
from projections.site.frame import ASSETS, asset, site_renderer
from projections.site.survey import Survey
from projections.stats import Statistics, statistics
from projections.stats.wording import footnotes

Content = Iterable[bytes]
Audited = tuple[Audit, list[board.Throw]]


class Site:
    """Pages come from the view alone. The campaign gives the players' export and the receipt."""

    def __init__(self, campaign: Campaign, view: View, *, live: bool = False) -> None:
        self._campaign = campaign
        self._view = view = bookmarked(view)
        self._renderer = site_renderer(view, campaign.folder, live=live)
        self._sessions = in_date_order(view)
        self.files: dict[str, Callable[[], Content]] = {
            "index.html": lambda: self._page("index", summary=campaign_summary(view)),
            "characters.html": lambda: self._page("characters", cast=cast.cast(view, self._survey)),
            "dice.html": self._dice,
            "search.html": lambda: self._page("search", sessions=self._sessions),
            "search-index.js": self._search_index,
            "verify.html": self._verify,
            "export.jsonl": self._export,
            "export.js": lambda: scripts.export_script(self._export()),
            session_page("replay", BETWEEN): partial(self._replay, None),
            session_page("rolls", BETWEEN): partial(self._rolls, None),
        }
        for name, template in ASSETS.items():
            self.files[name] = partial(asset, self._renderer, template)
        kinds: dict[str, Callable[[Session], Content]] = {
            "session": self._recap,
            "replay": self._replay,
            "rolls": self._rolls,
        }
        for session in self._sessions:
            for kind, write in kinds.items():
                self.files[session_page(kind, session.number)] = partial(write, session)
        for character in cast.everyone(view):
            self.files[character_page(character.id)] = partial(self._character, character)
        for name, make in self.files.items():
            if name.endswith(".html"):
                self.files[name] = partial(self._or_apology, name, make)

    def _or_apology(self, name: str, make: Callable[[], Content]) -> Content:
        """For a fault that no one entry answers for."""
        return attempt(name, lambda: [b"".join(make())], lambda: list(self._page("unshown")))

    def _page(self, name: str, /, **variables: object) -> Content:
        return map(str.encode, self._renderer.stream(f"site/{name}.html", **variables))

    def _session_page(self, kind: str, session: Session | None, **variables: object) -> Content:
        around = [None, *self._sessions, None]
        place = around.index(session)
        earlier, later = (around[place - 1], around[place + 1]) if session else (None, None)
        variables |= {"session": session, "earlier": earlier, "later": later}
        return self._page(
            kind, kind=kind, number=session.number if session else BETWEEN, **variables
        )

    def _recap(self, session: Session) -> Content:
        recap = session_recap(self._view, session, log=False)
        return self._session_page("session", session, recap=recap._replace(edition=None))

    def _replay(self, session: Session | None) -> Content:
        shown = replay.Board(self._view, session)
        steps = replay.replay(self._view, self._entries(session), shown)
        return self._session_page("replay", session, steps=steps, ending=shown.whole)

    def _rolls(self, session: Session | None) -> Content:
        audits = (
            attempt(entry.number, partial(self._audit, entry), partial(_unaudited, entry))
            for entry in self._entries(session)
            if replay.is_audited(self._view, entry)
        )
        return self._session_page("rolls", session, audits=audits)

    def _audit(self, entry: Entry) -> Audited:
        view = self._view
        audited = audit_entry(view, entry), board.throws(view, replay.shown_events(entry))
        return rehearsed(audited, view.lang)

    def _entries(self, session: Session | None) -> Iterator[Entry]:
        entries = self._view.entries(session)
        if session:
            return entries
        return (one for one in entries if session_of(self._view, one.session) == BETWEEN)

    def _character(self, character: Character) -> Content:
        own = next((one for one in self._stats.characters if one.id == character.id), None)
        return self._page(
            "character",
            profile=cast.profile(self._view, self._survey, character),
            charts=cast.charts(self._view, self._survey, character),
            roller=own and dice.roller(own),
        )

    def _dice(self) -> Content:
        stats = self._stats
        rollers = [dice.roller(one) for one in stats.characters if one.dice]
        return self._page("dice", table=dice.roller(stats), rollers=rollers, notes=footnotes(stats))

    def _search_index(self) -> Content:
        view = self._view
        recaps = (session_recap(view, one, log=False) for one in self._sessions)
        rows = (row for recap in recaps for row in scripts.recap_rows(recap, view.lang))
        return scripts.search_index(view, rows)

    def _verify(self) -> Content:
        wording = scripts.verdict_wording(self._view.lang)
        return self._page("verify", receipt=receipt(self._campaign), wording=wording)

    def _export(self) -> Content:
        """The players' in every edition, since the GM's holds the seeds of dice not yet rolled."""
        return export_lines(self._campaign, PLAYERS)

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self._view)

    @cached_property
    def _stats(self) -> Statistics:
        return statistics(self._view)


def _unaudited(entry: Entry) -> Audited:
    number, lines = entry.number, [Line("entry", placeholder())]
    return Audit(number, f"#{number}", lines, None, None, None, entry.voided, entry.fixed_by), []
