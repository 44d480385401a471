"""Portraits, maps and handouts. An event names a picture by its hash, and never by its file."""

from typing import NotRequired

from journal.events.envelope import Event, named


@named("picture.added")
class PictureAdded(Event):
    """A picture of a character or a page, or with neither a handout in the story."""

    picture: str  # the SHA-256 of its bytes, which are WebP, in hexadecimal
    width: int
    height: int
    who: NotRequired[str | None]
    page: NotRequired[str | None]
    text: NotRequired[str]  # its caption
    awaits: NotRequired[bool]  # it comes out when its subject is revealed under their true name


@named("picture.shown")
class PictureShown(Event):
    """A picture goes on the screens of those who see this, in place of any other."""

    target: int  # the picture's entry
    text: NotRequired[str]


@named("picture.withdrawn")
class PictureWithdrawn(Event):
    """The screens go back to the game."""

    text: NotRequired[str]
