"""The other copy's entries, characters and sessions, under the numbers that they have here."""

import re
from collections.abc import Mapping
from typing import cast

from journal.errors import Refusal
from journal.events import Event
from journal.table.command import Command, Value
from journal.table.grammar.options import Name
from journal.table.grammar.verb import Verb

_ID = re.compile(r"[cp](\d+)(\.\d+)?")  # a character or a page, after the entry that created it
# Keys that refer to something, at any depth of an event. tests/joining fails on one left out.
_ENTRIES = ("because", "veils", "target", "replaces", "first", "attack", "began", "blow")
_ATTENDANCE = ("present", "absent")
_IDS = ("who", "targets", "into", "to", "told", "author", "cast", "spares_cast", *_ATTENDANCE)
_PAGES = ("page", "member")
_NOT_AN_ENTRY = {("task.advanced", "target")}
_USERS_OWN_KEYS = ("values", "command")


class Numbers:
    def __init__(self, shared: int, shared_sessions: int, verbs: Mapping[str, Verb]) -> None:
        self.entries: dict[int, int] = {}
        self.sessions = {number: number for number in range(1, shared_sessions + 1)}
        self._shared = shared
        self._verbs = verbs

    def entry(self, theirs: int) -> int:
        if theirs > self._shared and theirs not in self.entries:
            raise Refusal("join.rests-on-left", entry=theirs)
        return self.entries.get(theirs, theirs)

    def id(self, theirs: str) -> str:
        found = _ID.fullmatch(theirs)
        return f"{theirs[0]}{self.entry(int(found[1]))}{found[2] or ''}" if found else theirs

    def session(self, theirs: int) -> int:
        if theirs not in self.sessions:
            raise Refusal("join.nobody")
        return self.sessions[theirs]

    def event(self, event: Event) -> Event:
        kind = event["type"]
        own = {key: value for key, value in event.items() if (kind, key) in _NOT_AN_ENTRY}
        moved = cast(dict[str, object], self._within({**event, **dict.fromkeys(own)})) | own
        moved["entry"] = self.entry(event["entry"])
        for key in ("session", "number") if kind.startswith("session.") else ("session",):
            if moved.get(key):
                moved[key] = self.session(cast(int, moved[key]))
        if "because" in moved:  # the store's index reads the first and the last
            moved["because"] = sorted(cast(list[int], moved["because"]))
        return cast(Event, moved)

    def command(self, command: Command) -> Command:
        return command._replace(
            who=tuple(map(self.id, command.who)),
            pages=tuple(map(self.id, command.pages)),
            told=tuple(map(self.id, command.told)),
            entry=command.entry and self.entry(command.entry),
            options=tuple((key, self._option(command, key, one)) for key, one in command.options),
            parts=tuple(map(self.command, command.parts)),
            then=tuple(map(self.command, command.then)),
        )

    def _option(self, command: Command, key: str, value: Value) -> Value:
        kind = self._verbs[command.verb].options.kinds.get(key)
        if isinstance(value, int):
            return {"of": self.entry, "session": self.session}.get(key, int)(value)
        if isinstance(kind, Name) or (kind and kind.pages(value)):
            return self.id(str(value))
        if kind and isinstance(value, tuple) and kind.ids(value):  # a trait may follow an id
            return tuple(self.id(str(one)) for one in value)
        return value

    def _is_here(self, id: str) -> bool:
        found = _ID.fullmatch(id)
        return not found or int(found[1]) <= self._shared or int(found[1]) in self.entries

    def _within(self, value: object) -> object:
        if isinstance(value, list):
            return list(map(self._within, value))
        if not isinstance(value, dict):
            return value
        return {key: self._under(key, one) for key, one in value.items()}

    def _under(self, key: str, value: object) -> object:
        if key in _USERS_OWN_KEYS:
            return value
        items = value if isinstance(value, list) else [value]
        if key in _ATTENDANCE:  # a session does not fall for one character who was left
            items = [id for id in items if self._is_here(str(id))]
        moved = [self._reference(key, one) for one in items]
        return moved if isinstance(value, list) else moved[0]

    def _reference(self, key: str, value: object) -> object:
        if key in _ENTRIES and type(value) is int:
            return self.entry(value)
        if key in (*_IDS, *_PAGES, "target") and isinstance(value, str):
            return self.id(value)
        return self._within(value)
