"""The pictures that one audience may see. Their bytes are handed out here, and nowhere else."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from journal.errors import Refusal
from journal.events import Event, each, is_a, place_of
from journal.events.pictures import PictureAdded, PictureShown
from journal.table.corrections.story import Story
from journal.table.history import History
from journal.table.state import Page, State
from journal.table.world import lookup

MEDIA_TYPE = "image/webp"
_ON_SCREEN = ("picture.shown", "picture.withdrawn", "session.ended")


class Picture(NamedTuple):
    entry: int
    session: int | None
    hash: str
    width: int
    height: int
    caption: str
    subject: str | None  # the character or page that it is of today; None for a handout
    awaits: str | None  # the character or page whose `reveal` brings it out

    @property
    def file_name(self) -> str:
        return f"{self.hash}.webp"

    def as_json(self) -> dict[str, object]:
        size = {"width": self.width, "height": self.height}
        names = {"hash": self.hash, "file": self.file_name, "caption": self.caption}
        return {"entry": self.entry, **names, **size}


class Album:
    """Read by index, and without folding: no picture is part of the state."""

    def __init__(self, history: History, state: State, head: int) -> None:
        self._history, self._state, self._head = history, state, head

    @cached_property
    def all(self) -> list[Picture]:
        """Those that stand, as fixed and in the story's order, if their subject is known."""
        added = list(self._history.events_of(["picture.added"], 1, self._head))
        standing = each(PictureAdded, self._standing(added))
        return list(filter(None, map(self._picture, standing)))

    def of(self, id: str) -> list[Picture]:
        return self._by_subject.get(self._today(id) or "", [])

    def portrait(self, id: str) -> Picture | None:
        return next(reversed(self.of(id)), None)

    def at(self, entry: int) -> Picture | None:
        return self._by_entry.get(entry)

    def named(self, file_name: str) -> Picture | None:
        return next((one for one in self.all if one.file_name == file_name), None)

    def read(self, picture: Picture) -> bytes:
        data = self._history.records.picture(picture.hash)
        if data is None:
            raise Refusal("pictures.lost", entry=picture.entry)
        return data

    @cached_property
    def on_screen(self) -> tuple[PictureShown, Picture] | None:
        """With the event that put it there. The end of a session takes it down."""
        latest = self._state.latest_session()
        first = latest.first if latest else 1
        moves = self._standing(list(self._history.events_of(_ON_SCREEN, first, self._head)))
        last = next((one for one in reversed(list(moves)) if one["type"] in _ON_SCREEN), None)
        if last and is_a(last, PictureShown) and (picture := self.at(last["target"])):
            return last, picture
        return None

    @cached_property
    def _by_entry(self) -> dict[int, Picture]:
        return {one.entry: one for one in self.all}

    @cached_property
    def _by_subject(self) -> dict[str | None, list[Picture]]:
        grouped: dict[str | None, list[Picture]] = {}
        for one in self.all:
            grouped.setdefault(one.subject, []).append(one)
        return grouped

    def _standing(self, recorded: list[Event]) -> Iterator[Event]:
        """What is told in their places. An entry is read whole only if it may be corrected."""
        places: dict[int, list[Event]] = {}
        for event in recorded:
            places.setdefault(place_of(event), []).append(event)
        story = self._history.story(1, self._head) if places else Story((), self._history.events)
        for place, events in sorted(places.items()):
            is_corrected = place in story.voided_by or place in story.fixed_by
            if not (is_corrected or any("because" in one or "place" in one for one in events)):
                yield from events
            elif whole := self._history.events(place):
                yield from story.standing_alone(whole)

    def _picture(self, event: PictureAdded) -> Picture | None:
        named = subject_of(event)
        subject = self._today(named)
        if named and not subject:
            return None
        place, size = (event["entry"], event["session"]), (event["width"], event["height"])
        caption, awaits = event.get("text", ""), named if "awaits" in event else None
        return Picture(*place, event["picture"], *size, caption, subject, awaits)

    def _today(self, id: str | None) -> str | None:
        """After merges. A plain page that bears a character's name is about that character."""
        found = self._state.bearer(id)
        owner = lookup.owner(self._state, found) if isinstance(found, Page) else None
        return (owner or found).id if found else None


def subject_of(event: PictureAdded) -> str | None:
    return event.get("who") or event.get("page")
