"""The campaign as a website, for one audience."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.progress import Advance, unwatched
from journal.store.files import is_campaign
from projections.site.folder import SiteFolder
from projections.site.pages import Site

__all__ = ["Site", "publish", "write_site"]


def publish(
    campaign: Campaign, audience: str, folder: Path, advance: Advance = unwatched
) -> list[str]:
    """Gives the names of the pages that it removed."""
    return write_site(Site(campaign, campaign.view(audience)), folder, advance)


def write_site(site: Site, folder: Path, advance: Advance) -> list[str]:
    def content(write: Callable[[], Iterable[bytes]]) -> Iterator[bytes]:
        yield from write()
        advance(1)

    def is_current(name: str, digest: str) -> bool:
        advance(is_same := site.is_current(name, digest))
        return is_same

    if is_campaign(folder):
        raise Refusal("site.holds-campaign", path=str(folder))
    files = {name: content(one) for name, one in site.files.items()}
    try:
        site.exports.folder, written = folder, SiteFolder(folder)
        removed = written.replace(files, is_current)
    except OSError as error:
        raise Refusal("site.cannot-write", path=str(folder), detail=str(error.strerror)) from error
    site.keep(written.digests())
    return removed
