"""Events about a page: a place, a faction, a quest or a plain note, named by id in `page`."""

from typing import NotRequired

from journal.events.envelope import Event, named

PLACE, FACTION, QUEST, PROMISE, PLAIN = "place", "faction", "quest", "promise", "page"
QUESTS = (QUEST, PROMISE)
OPEN = "open"


@named("page.created")
class PageCreated(Event):
    """A page enters the campaign. One whose creation is not public is secret."""

    page: str
    name: str
    kind: str  # place, faction, quest, promise, or page for any other note
    description: NotRequired[str]  # in Markdown


@named("page.described")
class PageDescribed(Event):
    """A new text replaces the old. An import may leave it empty."""

    page: str
    description: NotRequired[str]


@named("page.classed")
class PageClassed(Event):
    """A plain page becomes a place, a faction or a quest."""

    page: str
    kind: str


@named("page.nicknamed")
class PageNicknamed(Event):
    """It answers to another name too."""

    page: str
    name: str


@named("page.renamed")
class PageRenamed(Event):
    """After a secret one, players keep the name that they knew."""

    page: str
    name: str
    was: str


@named("page.merged")
class PageMerged(Event):
    """Two pages were one all along, or a plain page was about a character."""

    page: str
    into: str  # the id of a page or of a character
    was: str  # the name of `page`


@named("page.revealed")
class PageRevealed(Event):
    """Players learn of a secret page, of its true name, or of a text that was prepared for it."""

    page: str
    name: str  # the one that they are given
    kind: str
    description: NotRequired[str]
    state: NotRequired[str]  # of a quest that was closed before they learnt of it
    was: NotRequired[str | None]  # the other name that they knew it by


@named("page.masked")
class PageMasked(Event):
    """Players were given another name, and the GM keeps this one."""

    page: str
    name: str


class Membership(Event):
    """The keys of `in=` and `out=`. One of `who` and `member` is present."""

    page: str  # the place or the faction
    who: NotRequired[str | None]  # a character
    member: NotRequired[str | None]  # a page


@named("page.joined")
class PageJoined(Membership):
    """A character or a page is in a place, and so in no other; or in one more faction."""


@named("page.left")
class PageLeft(Membership):
    """A character or a page is out of a place or a faction."""


@named("page.visited")
class PageVisited(Event):
    """The story goes to a place."""

    page: str


@named("page.imported")
class PageImported(Event):
    """Where a page's text came from, for the GM alone. A later one of that source replaces it."""

    page: str
    source: str  # the note's key in what was imported
    digest: str  # of its content, so that an unchanged note is imported once
    text: NotRequired[str]  # the part of the note that no `reveal` opens


@named("quest.advanced")
class QuestAdvanced(Event):
    """A quest or a promise makes progress."""

    page: str
    text: str


@named("quest.closed")
class QuestClosed(Event):
    """A quest or a promise is over."""

    page: str
    state: str  # done, failed or dropped
    text: NotRequired[str]


@named("quest.reopened")
class QuestReopened(Event):
    """A closed quest is open again."""

    page: str
    text: NotRequired[str]
