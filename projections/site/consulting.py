"""A state that remembers what was looked up in it, to tell whether the next would answer alike."""

from collections.abc import Iterator, Mapping

from journal.table.state import State

_ABSENT = object()


class Consulted(State):
    """All that a state holds is immutable, so the same object is the same value."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._fields: set[str] = set()
        self.memory = self._slots = _Slots(state.memory)

    def __getattr__(self, name: str) -> object:
        self._fields.add(name)
        return getattr(self._state, name)

    def agrees_with(self, other: State) -> bool:
        if any(getattr(other, name) is not getattr(self._state, name) for name in self._fields):
            return False
        return self._slots.agree_with(other.memory)


class _Slots(Mapping[str, object]):
    def __init__(self, memory: Mapping[str, object]) -> None:
        self._memory = memory
        self._read: set[str] = set()
        self._is_listed = False

    def __getitem__(self, key: str) -> object:
        self._read.add(key)
        return self._memory[key]

    def __iter__(self) -> Iterator[str]:
        self._is_listed = True
        return iter(self._memory)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def agree_with(self, other: Mapping[str, object]) -> bool:
        if other is self._memory:
            return True
        same = (other.get(key, _ABSENT) is self._memory.get(key, _ABSENT) for key in self._read)
        return not self._is_listed and all(same)
