"""One labelled line of an audit."""

from functools import cache
from typing import NamedTuple

from journal.messages import Message, Text


class Line(NamedTuple):
    kind: str  # what its label says: roll, chance, proof, dispute…
    text: Text
    entry: int | None = None  # another entry that it tells of, to show before the text
    struck: bool = False

    @property
    def label(self) -> Message:
        return _label(self.kind)


@cache
def _label(kind: str) -> Message:
    return Message(f"audit.label.{kind}")
