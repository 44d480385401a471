"""Events of the evening: sessions, scenes, words and rolls. A user's free text is in `text`."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from journal.events.envelope import Event, named
from journal.events.rolls import Roll


@named("session.started")
class SessionStarted(Event):
    """A session opens. One that a roll opened in passing is lasting."""

    number: int
    date: NotRequired[str]  # absent only if it was imported from a sheet with no dates
    title: NotRequired[str]
    present: NotRequired[Sequence[str]]
    absent: NotRequired[Sequence[str]]
    imported: NotRequired[bool]  # then it is never the open session


@named("session.amended")
class SessionAmended(Event):
    """A session's title, date or attendance changes."""

    number: int
    date: NotRequired[str]
    title: NotRequired[str]
    present: Sequence[str]
    absent: Sequence[str]


@named("session.ended")
class SessionEnded(Event):
    """The open session closes."""

    number: int
    text: NotRequired[str]


@named("session.summarised")
class SessionSummarised(Event):
    """The GM's own words head a session's recap."""

    text: str


@named("scene.began")
class SceneBegan(Event):
    """A scene begins, under this title."""

    text: str


@named("note.written")
class NoteWritten(Event):
    """A note, in Markdown."""

    text: str


@named("quote.said")
class QuoteSaid(Event):
    """Something worth keeping was said: by the GM, if it names nobody."""

    who: NotRequired[str | None]
    text: str


@named("chat.said")
class ChatSaid(Event):
    """A message of an imported log."""

    who: NotRequired[str | None]
    text: str
    source: NotRequired[str | None]  # its id in that log, so that it is imported once


@named("roll.made")
class RollMade(Event):
    """Dice were thrown: by the GM, if it names nobody."""

    who: NotRequired[str | None]
    targets: NotRequired[Sequence[str]]
    roll: Roll
    weapon: NotRequired[str]  # the one on the attacker's sheet that the line names
    replaces: NotRequired[int | None]  # the entry of the roll that it takes the place of
    text: NotRequired[str]
    source: NotRequired[str | None]  # its id in an imported log


@named("roll.asked")
class RollAsked(Event):
    """The GM calls for a roll, which waits on each of these characters until it is made."""

    targets: Sequence[str]
    command: Mapping[str, object]  # the roll, as a `Command` that names nobody
    text: NotRequired[str]


@named("ask.answered")
class AskAnswered(Event):
    """This entry's roll is one that was called for."""

    who: str
    target: int  # the entry of the call
