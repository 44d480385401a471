"""What the atlas gives. All of it is as one audience knows it."""

from typing import NamedTuple

from journal.table.album import Picture
from journal.table.world.states import state_key

CHARACTER_KINDS = ("pc", "npc", "speaker")


class Subject(NamedTuple):
    """A character or a page."""

    id: str
    name: str
    kind: str
    aliases: tuple[str, ...] = ()
    state: str = ""  # of a quest: open, done, failed or dropped
    secret: bool = False  # players do not know of it; only the GM is told so
    prepared: bool = False  # and a public line that acts on it brings it on

    @property
    def is_page(self) -> bool:
        return self.kind not in CHARACTER_KINDS

    def state_key(self, state: str = "") -> str:
        """Of the message for a quest's state, or for the one that a step left it in."""
        return state_key(self.kind, state or self.state)


class Passage(NamedTuple):
    """A GM's note, or a quest's step."""

    entry: int
    session: int | None
    text: str
    state: str = ""  # that in which a step leaves its quest, if it closes or reopens it


class Dossier(NamedTuple):
    subject: Subject
    ids: tuple[str, ...]  # its own, then those of all that is merged into it or bears its name
    description: str  # in Markdown
    players_read: str | None  # for the GM: the text that players have instead, if it is another
    notes: list[Passage]  # the GM's own
    parents: list[Subject]
    members: list[Subject]
    steps: list[Passage]
    pictures: list[Picture]


class Mention(NamedTuple):
    entry: int
    session: int | None
    appears: bool  # it acts, or is acted on
    named: bool  # in prose, linked or not
    page: str | None = None  # the page whose own text names it
    through: tuple[str, ...] = ()  # the pages of this entry whose name holds its own
