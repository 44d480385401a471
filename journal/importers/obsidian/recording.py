"""Recording what is new in a vault, through the campaign's one write path."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.events import GM, PLAYERS, each, first
from journal.events.record import LinePrepared, LineTyped
from journal.events.world import OPEN, PageImported, QuestClosed
from journal.importers.batch import close_import
from journal.importers.obsidian.reading import Page, Vault, read_vault
from journal.importers.records import Remark
from journal.pictures import Prepared, prepare_file
from journal.progress import Advance, unwatched
from journal.table.album import Picture
from journal.table.scribe import Scribe
from journal.table.verbs.pictures import add_picture
from journal.table.world.importing import Imported, imported_pages, prepare_page
from journal.view import View

_AT_ONCE = 4  # pictures being encoded, each of which may take 200 MB

Status = Literal["added", "changed", "unchanged"]


class Outcome(NamedTuple):
    page: Page
    status: Status
    is_known: bool  # players have a page or a character of that name already
    entry: int | None = None
    pictures: int = 0  # those added


class Report(NamedTuple):
    vault: Vault
    outcomes: list[Outcome]
    closing: int | None = None  # the entry whose `void` takes it all back


class _Step(NamedTuple):
    outcome: Outcome
    page: str | None  # the id that an earlier import gave it
    pictures: list[tuple[Prepared, bool]]
    stale: list[int]


class Import:
    """Reads the vault and holds it against the campaign. Only `record` writes."""

    def __init__(self, campaign: Campaign, folder: Path) -> None:
        self._campaign, self._folder = campaign, folder
        view = campaign.view()
        earlier = imported_pages(view.history, view.head)
        self.vault = read_vault(folder, earlier, view.now)
        due = (page for page in self.vault.pages if _status(page, earlier) != "unchanged")
        self.pictures_due = sorted({path for page in due for path in page.pictures})
        self._pictures: dict[str, Prepared] = {}

    def prepare_pictures(self, advance: Advance = unwatched) -> None:
        """Apart from `record`, so that the table is not locked out while they are encoded."""
        files = self.vault.files
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            results = pool.map(_prepared, (files.pictures[path] for path in self.pictures_due))
            for path, result in zip(self.pictures_due, results, strict=True):
                if isinstance(result, Refusal):
                    files.skipped.append(Remark(path, result.cause))
                else:
                    self._pictures[path] = result
                advance(1)

    def rehearse(self) -> Report:
        return Report(self.vault, [step.outcome for step in self._steps()])

    def record(self, advance: Advance = unwatched) -> Report:
        """Stores all that is new, or nothing."""
        with self._campaign.transaction():
            start, outcomes = self._campaign.view().head + 1, []
            for step in self._steps():
                is_due = step.outcome.status != "unchanged"
                outcomes.append(self._store(step) if is_due else step.outcome)
                advance(1)
            closing = close_import(self._campaign, start, self._folder.resolve().name)
        return Report(self.vault, outcomes, closing)

    def _steps(self) -> list[_Step]:
        view, players = self._campaign.view(), self._campaign.view(PLAYERS)
        earlier, steps = imported_pages(view.history, view.head), []
        for page in self.vault.pages:
            name, before = page.draft.name, earlier.get(page.draft.source)
            held = view.now.find_page(before.page) if before else view.now.page_named(name)
            is_known = bool((held and players.now.find_page(held.id)) or players.now.named(name))
            status = _status(page, earlier)
            had = view.album.of(held.id) if held else []
            new, stale = self._picture_changes(page, had) if status != "unchanged" else ([], [])
            stale = [n for n in stale if not (players.album.at(n) or _was_typed(view, n))]
            outcome = Outcome(page, status, is_known, pictures=len(new))
            steps.append(_Step(outcome, before.page if before else None, new, stale))
        return steps

    def _picture_changes(
        self, page: Page, had: list[Picture]
    ) -> tuple[list[tuple[Prepared, bool]], list[int]]:
        """The pictures to add, and the entries of those that must not come out any more."""
        ready = self._pictures
        wanted = {
            (ready[path], shown): None for path, shown in page.pictures.items() if path in ready
        }
        kept = {(picture.hash, shown) for picture, shown in wanted}
        present = {(one.hash, bool(one.awaits)) for one in had}
        # A page's portrait is its latest picture, and a note's is its first.
        new = [(one, shown) for one, shown in reversed(wanted) if (one.hash, shown) not in present]
        stale = [one.entry for one in had if one.awaits and (one.hash, True) not in kept]
        return sorted(new, key=lambda pair: pair[1]), stale

    def _store(self, step: _Step) -> Outcome:
        played = self._campaign.record(partial(_write, page=step.outcome.page, id=step.page))
        id = next(each(PageImported, played.events))["page"]
        for entry in step.stale:
            self._campaign.play(f"void {entry}")
        for picture, awaits in step.pictures:
            write = partial(_prepare_picture, picture=picture, page=id, awaits=awaits)
            self._campaign.record(write, pictures=[picture])
        return step.outcome._replace(entry=played.entry)


def _status(page: Page, earlier: Mapping[str, Imported]) -> Status:
    before = earlier.get(page.draft.source)
    if before is None:
        return "added"
    return "unchanged" if before.digest == page.draft.digest else "changed"


def _prepared(file: Path) -> Prepared | Refusal:
    try:
        return prepare_file(file)
    except Refusal as refusal:
        return refusal


def _was_typed(view: View, entry: int) -> bool:
    return first(LineTyped, view.history.events(entry)) is not None


def _write(scribe: Scribe, page: Page, id: str | None) -> None:
    written = scribe.state.find_page(prepare_page(scribe, page.draft, id))
    if written and written.state == OPEN and page.state:
        scribe.emit(QuestClosed, page=written.id, state=page.state)


def _prepare_picture(scribe: Scribe, picture: Prepared, page: str, awaits: bool) -> None:
    scribe.conceal()
    scribe.session = None
    add_picture(scribe, picture, page=page, awaits=awaits)
    scribe.emit(LinePrepared, audience=GM)
