"""A message as we would have it, before Discord is involved."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

from journal.discord.records import EXPIRING
from journal.messages import Text, render
from journal.table.album import Picture
from journal.table.links import unlinked
from journal.view import View
from projections.recap.discord import messages
from projections.terminal.pen import Pen, Style
from projections.writing.markdown import escape_discord

_MARKS: dict[Style, str] = {"bold": "**", "alarm": "**", "notice": "*", "struck": "~~"}
_FENCE = "```"
_LONGEST_ALT = 500  # half of Discord's limit, where an emoji may count for two


class Button(NamedTuple):
    label: str
    id: str
    expires: bool = False  # with the course of play


class Attachment(NamedTuple):
    name: str  # a hash, so it says nothing
    alt: str
    data: bytes


class Draft(NamedTuple):
    text: str
    picture: Attachment | None = None
    buttons: tuple[Button, ...] = ()
    gist: str = ""  # the text, less what is not worth an edit

    @property
    def digest(self) -> str:
        shown = (
            self.gist or self.text,
            self.picture and self.picture[:2],
            [one[:2] for one in self.buttons],
        )
        mark = EXPIRING if any(one.expires for one in self.buttons) else ""
        return mark + sha256(ascii(shown).encode()).hexdigest()[:32]


def attached(view: View, picture: Picture) -> Attachment:
    return Attachment(picture.file_name, picture.caption[:_LONGEST_ALT], view.album.read(picture))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def marked(text: Text, lang: str, style: Style = "plain") -> str:
    """Whatever the text holds, it stays text."""
    safe, mark = escape_discord(render(text, lang).strip()), _MARKS.get(style, "")
    return safe and f"{mark}{safe}{mark}"


class Chat(Pen):
    """It gathers lines, and cuts them into messages."""

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._lines: list[str] = []
        self.picture: Attachment | None = None  # for the first message

    def lines(self, texts: Iterable[Text]) -> None:
        for text in texts:
            self.line(text)

    def markdown(self, text: str) -> None:
        """For what has been escaped already."""
        self._write(text)

    def drafts(self) -> list[Draft]:
        texts = messages("\n".join(self._lines))
        return [Draft(text, None if part else self.picture) for part, text in enumerate(texts)]

    @contextmanager
    def columns(self) -> Iterator[Pen]:
        """Only a code block has a font in which they line up."""
        self._write(_FENCE)
        yield _Columns(self)
        self._write(_FENCE)

    def _styled(self, text: str, style: Style) -> str:
        return marked(unlinked(text), self.lang, style)

    def _write(self, line: str) -> None:
        self._lines.append(line)


class _Columns(Pen):
    def __init__(self, chat: Chat) -> None:
        super().__init__(chat.lang)
        self._chat = chat

    def _styled(self, text: str, style: Style) -> str:
        return text.replace("`", "'")  # nothing is escaped in a code block, and this would end it

    def _write(self, line: str) -> None:
        self._chat.markdown(line)
