"""Lines with some parts bold, faint or struck, for a terminal or a chat to set in its own way."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal, NamedTuple

from journal.messages import Text, render

Style = Literal["plain", "bold", "faint", "struck", "notice", "alarm"]


class Span(NamedTuple):
    text: Text | None
    style: Style = "plain"


class Pen(ABC):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def line(self, *spans: Span | Text | None, indent: int = 2) -> None:
        """Spaces part the spans. A note's later lines are indented, so none passes for ours."""
        whole = (one if isinstance(one, Span) else Span(one) for one in spans)
        said = ((render(text or "", self.lang), style) for text, style in whole)
        pieces = (self._styled(text, style) for text, style in said if text)
        self._write(" ".join(pieces).rstrip().replace("\n", "\n" + " " * indent))

    def padded(self, texts: Iterable[Text]) -> list[str]:
        """All to the width of the widest, as a column."""
        words = [render(text, self.lang) for text in texts]
        width = max(map(len, words), default=0)
        return [word.ljust(width) for word in words]

    @abstractmethod
    def _styled(self, text: str, style: Style) -> str: ...

    @abstractmethod
    def _write(self, line: str) -> None: ...
