"""What one `journal table` is: where it listens, and the campaign that it has opened, if any."""

from pathlib import Path
from threading import Lock
from typing import NamedTuple
from urllib.parse import urlsplit

from journal.errors import Refusal
from journal.events import GM
from journal.seats import LINK_LIFE, Keyring
from journal.web import hosts
from journal.web.live import LiveTable
from journal.web.news import News


class Address(NamedTuple):
    host: str
    port: int
    public: str | None = None  # behind a proxy: an origin, as `origin_of` gives it

    @property
    def local(self) -> str:
        return hosts.urls(self.host, self.port)[0]

    @property
    def for_phones(self) -> list[str]:
        """Empty while only this computer can connect."""
        if self.public:
            return [f"{self.public}/"]
        found = hosts.urls(self.host, self.port)
        return [url for url in found if not hosts.is_loopback(urlsplit(url).hostname or "")]


def origin_of(url: str) -> str:
    """As a browser writes it. The table takes a whole host, since its cookies and scripts do."""
    try:
        parts = urlsplit(url)
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise Refusal("web.bad-url", url=url) from error
    usual = {"http": 80, "https": 443}.get(parts.scheme)
    extra = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if not usual or not name or extra:
        raise Refusal("web.bad-url", url=url)
    name = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{name}" + ("" if port in (None, usual) else f":{port}")


class Room:
    """`home` is where campaigns are looked for and made. `chosen_lang` overrides a campaign's."""

    def __init__(self, address: Address, home: Path, lang: str, chosen_lang: str | None) -> None:
        self.address = address
        self.home = home
        self.chosen_lang = chosen_lang
        self.news = News()
        self.table: LiveTable | None = None
        self._lang = lang
        self._keys = Keyring(None, "")
        self._lock = Lock()

    @property
    def lang(self) -> str:
        return self.table.about.lang if self.table else self._lang

    @property
    def keys(self) -> Keyring:
        return self.table.keys if self.table else self._keys

    @property
    def cookie(self) -> str:
        """Cookies cross ports, and one port serves another campaign on another evening."""
        campaign = f"-{self.table.about.id}" if self.table else ""
        return f"journal-{self.address.port}{campaign}"

    def link(self, seat: str = GM, base: str | None = None) -> str:
        """An address that seats whoever opens it first."""
        return f"{base or self.address.local}enter?key={self.keys.issue(seat, life=LINK_LIFE)}"

    def open(self, folder: Path) -> LiveTable:
        with self._lock:
            self.require_vacant()
            self.table = table = LiveTable(folder, self.chosen_lang)
        self.news.announce()
        return table

    def require_vacant(self) -> None:
        if self.table:
            raise Refusal("web.already-open", title=self.table.about.title)

    def close(self) -> None:
        self._keys.close()
        if self.table:
            with self.table.campaign():
                self.table.close()
