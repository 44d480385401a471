"""Every file of the site, each made only when it is asked for."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from operator import call

import babel
import jinja2
import markdown_it

from journal.campaign import Campaign
from journal.evidence.receipt import receipt
from journal.table.album import Picture
from journal.table.state import Character
from journal.view import View
from projections import mishaps
from projections.bookmarks import bookmarked
from projections.fingerprints import fingerprint
from projections.parts import Parts
from projections.parts.watch import gist
from projections.recap import campaign_summary, in_date_order
from projections.recap.session import edition
from projections.recap.voice import Voice
from projections.site import cast, chronicle, dice, scripts, world
from projections.site.addresses import address_of, character_page
from projections.site.chapters import Chapters, Page, Variables, gather_ahead, recap_in, recap_rows
from projections.site.exports import Exports
from projections.site.frame import ASSETS, asset, site_renderer
from projections.site.survey import Survey, survey
from projections.stats import Statistics, statistics
from projections.stats.wording import footnotes
from projections.wordings import Wordings
from projections.world import atlas_of

Content = Iterable[bytes]


class Site:
    """Pages come from the view alone. The campaign gives the players' export and the receipt.

    What a page tells of the whole story is gathered from its parts, and never by reading it all.
    """

    def __init__(self, campaign: Campaign, view: View, *, live: bool = False) -> None:
        self._campaign, self._live, self._wordings = campaign, live, Wordings()
        self._view = view = bookmarked(view)
        self._renderer = site_renderer(view, campaign.folder, self._holder, live=live)
        self._parts = Parts(view) if live else Parts.kept_for("site", campaign, view, self._terms())
        self._given = lru_cache(maxsize=1)(call)  # a page is weighed, then set, then let go
        self._chapters = Chapters(self._parts)
        self.exports = Exports(campaign, self._parts)
        self._pages = dict(self._chapters.pages())
        self._add("index.html", "index", self._index)
        self._add("characters.html", "characters", lambda: {"cast": cast.cast(view, self._survey)})
        self._add("world.html", "world", self._world)
        self._add("timeline.html", "timeline", self._timeline)
        self._add("dice.html", "dice", self._dice)
        self._add("search.html", "search", lambda: {"sessions": in_date_order(view)})
        self._add("verify.html", "verify", self._verify)
        for character in cast.everyone(view):
            self._add(character_page(character.id), "character", partial(self._person, character))
        for page in atlas_of(view).pages():
            self._add(address_of(page), "page", partial(self._world_page, page.id))
        self.files: dict[str, Callable[[], Content]] = {
            **{name: partial(self._or_apology, name) for name in self._pages},
            "search-index.js": self._search_index,
            **self.exports.files,
            **{name: partial(asset, self._renderer, source) for name, source in ASSETS.items()},
            **{one.file_name: partial(self._picture, one) for one in view.album.all},
        }

    def is_current(self, name: str, digest: str) -> bool:
        """Whether a page would come out as the one with that digest. A fault is left for later."""
        with suppress(Exception):
            return name in self._pages and self._pages[name].part().results.get(name) == digest
        return False

    def keep(self, digests: Mapping[str, str]) -> None:
        """Once it is published, with the digest of each file."""
        if mishaps.any_met():
            return
        for name, page in self._pages.items():
            page.part().results[name] = digests[name]
        for name in self.exports.files:
            self.exports.note(name, digests[name])
        self._parts.keep()

    def _terms(self) -> str:
        """What every page rests on without reading it through its part."""
        versions = [one.__version__ for one in (babel, jinja2, markdown_it)]
        return repr([fingerprint(self._renderer.overrides()), edition(Voice(self._view)), versions])

    def _add(self, name: str, template: str, variables: Callable[[], Variables]) -> None:
        """A page of plain data, which is worked out each time, and set only if it has changed."""
        part = cache(lambda: self._parts.aside(name, gist(self._given(variables))))
        self._pages[name] = Page(template, part, lambda _: self._given(variables))

    def _or_apology(self, name: str) -> Content:
        """For a fault that no one entry answers for."""
        return [mishaps.attempt(name, partial(self._make, name), partial(self._set, "unshown"))]

    def _make(self, name: str) -> bytes:
        page = self._pages[name]
        part = page.part()
        with self._renderer.reading(part.view), self._wordings.of(part.view):
            content = self._set(page.template, **page.variables(part))
            if part.session and not self._live:
                gather_ahead(part)
        return content

    def _set(self, template: str, /, **variables: object) -> bytes:
        return self._renderer.render(f"site/{template}.html", **variables).encode()

    def _holder(self, view: View, entry: int) -> int | None:
        return self._chapters.holder(view, entry)

    def _index(self) -> Variables:
        summary = campaign_summary(self._view, made=lambda one: recap_in(self._parts.of(one)))
        return {"summary": summary, "quests": world.open_quests(self._view)}

    def _person(self, character: Character) -> Variables:
        own = next((one for one in self._stats.characters if one.id == character.id), None)
        return {
            "profile": cast.profile(self._view, self._survey, character),
            "article": self._articles.of(character.id),
            "charts": cast.charts(self._view, self._survey, character),
            "roller": own and dice.roller(own),
        }

    def _world(self) -> Variables:
        handouts = [one for one in self._view.album.all if one.subject is None]
        return {"contents": world.contents(self._view), "handouts": handouts}

    def _world_page(self, id: str) -> Variables:
        return {"article": self._articles.of(id)}

    def _timeline(self) -> Variables:
        return {"periods": chronicle.chronicle(self._parts, self._survey)}

    def _dice(self) -> Variables:
        stats = self._stats
        rollers = [dice.roller(one) for one in stats.characters if one.dice]
        return {"table": dice.roller(stats), "rollers": rollers, "notes": footnotes(stats)}

    def _verify(self) -> Variables:
        wording = scripts.verdict_wording(self._view.lang)
        return {"receipt": receipt(self._campaign), "wording": wording}

    def _picture(self, picture: Picture) -> Content:
        return [self._view.album.read(picture)]

    def _search_index(self) -> Content:
        entries = self._parts.gather(scripts.search_rows)
        recaps = (self._parts.of(one).result(recap_rows) for one in in_date_order(self._view))
        pages = scripts.written(world.search_rows(self._view))
        return scripts.search_index([*entries, *recaps, pages])

    @cached_property
    def _survey(self) -> Survey:
        return survey(self._parts)

    @cached_property
    def _articles(self) -> world.Articles:
        return world.Articles(self._campaign, self._parts)

    @cached_property
    def _stats(self) -> Statistics:
        return statistics(self._view, parts=self._parts)
