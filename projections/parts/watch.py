"""A view that notes what is read through it: which entries, and which facts of today's state."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from hashlib import sha256
from operator import attrgetter
from secrets import token_hex
from typing import NamedTuple, cast

from journal.events import Event
from journal.messages import Text
from journal.table.album import Album
from journal.table.history import Entry, History
from journal.table.state import State
from journal.view import QUESTIONS, View, question

Asking = tuple[Hashable, ...]
"""A question's name, then its arguments."""

_LONGEST_KEPT_WHOLE = 40
_DISCLOSURES = ("revealed", "hidden")  # `news` says which entries they touch


class Notes(NamedTuple):
    spans: set[tuple[int, int | None]]  # of entries; None stands for all that are yet to come
    answers: dict[Asking, str]


class Witness:
    """Answers each question once, for all who watch the same view."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.testify = cache(self._testify)

    def confirms(self, notes: Notes) -> bool:
        noted = notes.answers.items()
        return all(one[0] in QUESTIONS and self.testify(one)[1] == was for one, was in noted)

    def _testify(self, asking: Asking) -> tuple[object, str]:
        answer = self.view.answer(str(asking[0]), *asking[1:])
        return answer, gist(answer)


def gist(value: object) -> str:
    """The same only for the same plain data."""
    text = repr(value)
    if " at 0x" in text:  # an object that does not say what it holds
        return token_hex()
    return text if len(text) <= _LONGEST_KEPT_WHOLE else sha256(text.encode()).hexdigest()[:32]


class Watched(View):
    def __init__(self, witness: Witness, notes: Notes) -> None:
        view = witness.view
        self._witness, self._notes = witness, notes
        self._names: dict[str | None, Text] = {}
        history = self._history = _WatchedHistory(view, self, notes)
        super().__init__(view.about, view.system, history, view.head, _WatchedState(self))
        self.album = cast(Album, _Album(self))

    @property
    def source(self) -> View:
        return self._witness.view

    def rests_on(self, entry: int) -> None:
        """For what is known of an entry without reading it."""
        self._history.note(entry, entry)

    def name(self, id: str | None) -> Text:
        if id not in self._names:
            self._names[id] = _name(self, id)
        return self._names[id]

    def page_name(self, id: str | None) -> Text:
        return _page_name(self, id)

    def answer(self, question: str, *about: Hashable) -> object:
        asking = question, *about
        answer, self._notes.answers[asking] = self._witness.testify(asking)
        return answer


class _WatchedHistory(History):
    def __init__(self, source: View, view: View, notes: Notes) -> None:
        vars(self).update(vars(source.history))
        self._source, self._view, self._spans = source, view, notes.spans

    def entries(self, first: int, last: int, known: int) -> Iterator[Entry]:
        self.note(first, last)
        return self._source.history.entries(first, last, known)

    def recorded(self, first: int, last: int) -> Iterator[list[Event]]:
        self.note(first, last)
        return self._source.history.recorded(first, last)

    def state(self, at: int, known: int, pending: Sequence[Event] = ()) -> State:
        self.note(at, at)
        return self._source.history.state(at, known, pending)

    def events_of(self, types: Sequence[str], first: int, last: int) -> Iterator[Event]:
        if last >= self._source.head:
            return iter(_events_from(self._view, tuple(types), first))
        self.note(last, last)  # as recorded, so what later entries say of them is of no account
        return self._source.history.events_of(types, first, last)

    def events_following(self, first: int, last: int) -> Iterator[Event]:
        self.note(first, last)
        return self._source.history.events_following(first, last)

    def note(self, first: int, last: int) -> None:
        self._spans.add((first, last if last < self._source.head else None))


class _WatchedState(State):
    """Each attribute is fetched when first read. Reading a name then says nothing of a wound."""

    def __init__(self, view: View) -> None:
        self._view = view
        vars(self).update(find=cache(self.find))

    def __getattr__(self, name: str) -> object:
        value = getattr(self._view.source.now, name)
        if name not in _DISCLOSURES:
            value = _watching(self._view, name)
        setattr(self, name, value)
        return value

    def fork(self) -> State:
        now = self._view.source.now
        for name in vars(now):
            _fact(self._view, name)
        return now.fork()


class _Table(Mapping[Hashable, object]):
    """One of the state's dicts, noted key by key."""

    def __init__(self, view: View, name: str) -> None:
        self._view, self._name = view, name
        self._row = cache(partial(_watching, view, name))

    def __getitem__(self, key: Hashable) -> object:
        if (row := self._row(key)) is _Absent:
            raise KeyError(key)
        return row

    def __iter__(self) -> Iterator[Hashable]:
        return iter(_keys(self._view, self._name))

    def __len__(self) -> int:
        return len(_keys(self._view, self._name))


class _Record:
    """Stands for a named tuple, noted field by field. Any other use of it is a use of them all."""

    __class__ = property(attrgetter("_kind"))  # for `isinstance`

    def __init__(self, kind: type, read: Callable[..., object]) -> None:
        self._kind, self._read = kind, read

    def __getattr__(self, name: str) -> object:
        value = self._read(name)
        if value is _Absent:
            value = getattr(self._read(), name)
        setattr(self, name, value)
        return value

    def __eq__(self, other: object) -> bool:
        return self._read() == other

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return self._kind, tuple(cast("tuple[object, ...]", self._read()))


class _Album:
    """Noted call by call, so that a new picture leaves alone the pages that would not show it."""

    def __init__(self, view: View) -> None:
        self._view = view

    def __getattr__(self, name: str) -> object:
        ask = partial(_of_album, self._view, name)
        return ask if callable(getattr(Album, name)) else ask()


class _Absent:
    """The answer when there is no such key or field."""


def _watching(view: View, name: str, *key: Hashable) -> object:
    """An attribute of the state, or what it holds under a key."""
    kind = _type_of(view, name, *key)
    if kind is dict and not key:
        return _Table(view, name)
    read = partial(_fact, view, name, *key)
    return _Record(kind, read) if hasattr(kind, "_fields") else read()


@question
def _fact(view: View, name: str, *path: Hashable) -> object:
    """The path goes on by keys and fields."""
    value = getattr(view.now, name)
    for step in path:
        if isinstance(value, dict):
            value = value.get(step, _Absent)
        else:
            value = getattr(value, str(step)) if step in value._fields else _Absent
    return value


@question
def _type_of(view: View, name: str, *path: Hashable) -> type:
    return type(_fact(view, name, *path))


@question
def _name(view: View, id: str | None) -> Text:
    return view.name(id)


@question
def _page_name(view: View, id: str | None) -> Text:
    return view.page_name(id)


@question
def _of_album(view: View, name: str, *about: Hashable) -> object:
    found = getattr(view.album, name)
    return found(*about) if callable(found) else found


@question
def _keys(view: View, name: str) -> list[Hashable]:
    return list(getattr(view.now, name))


@question
def _events_from(view: View, types: tuple[str, ...], first: int) -> list[Event]:
    return list(view.events_of(*types, first=first))
