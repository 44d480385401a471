"""What keeps an entry secret, and passes on to whatever follows from it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from journal.events import GM, PLAYERS, SECRET, Event, harm_of
from journal.events.record import LineTyped
from journal.language.line import read_opening
from journal.table.corrections.story import own_events
from journal.table.state import State


def is_public(event: Event) -> bool:
    """As recorded. A `hide` may have withheld it since: ask an `Audience` what it sees today."""
    return event["audience"] == PLAYERS


def is_veiled(event: Event) -> bool:
    """Secret until a `reveal`."""
    return event["audience"] == SECRET


def is_for_gm_alone(event: Event) -> bool:
    """No `reveal` opens it."""
    return event["audience"] == GM


def cannot_be_hidden(events: Iterable[Event]) -> bool:
    """Players' entries would lose their session with its start or its end."""
    return any(one["type"] in ("session.started", "session.ended") for one in own_events(events))


def says_secret(line: LineTyped) -> bool:
    if "command" in line:
        return "secret" in line["command"]
    return read_opening(line["text"]).secret


def show_to_all(event: Event) -> None:
    """For what the table witnesses of a secret line. The line's words stay behind."""
    for key in ("veils", "to", "text"):
        cast("dict[str, object]", event).pop(key, None)
    event.update({"audience": PLAYERS, "witnessed": True})


class Veil(NamedTuple):
    """What keeps events secret: revealing any of `entries` lifts it."""

    entries: Sequence[int]
    to: Sequence[str] = ()

    @classmethod
    def of(cls, event: Event) -> "Veil":
        return cls(event["veils"], event.get("to", ()))

    def keys(self) -> Event:
        if self.to:
            return {"veils": list(self.entries), "to": list(self.to)}
        return {"veils": list(self.entries)}

    def readers(self, state: State) -> set[str]:
        """The characters who see through it today, with `players` once it is lifted for all."""
        told = (state.revealed[n] or [PLAYERS] for n in self.entries if n in state.revealed)
        return set(self.to).union(*told)

    def is_lifted(self, state: State) -> bool:
        return PLAYERS in self.readers(state)


def veil_over(events: Iterable[Event], state: State) -> Veil | None:
    """The secrecy that an entry passes on to whatever follows from it or corrects it."""
    own = own_events(events)
    if own and own[0]["entry"] in state.hidden:
        return Veil([state.hidden[own[0]["entry"]]])
    if any(map(_makes_entry_public, own)):
        return None
    return next((Veil.of(one) for one in own if "veils" in one), None)


def _makes_entry_public(event: Event) -> bool:
    """What follows from a wound is public with it. A guard seen to drop tells nothing more."""
    return is_public(event) and ("witnessed" not in event or harm_of(event) > 0)
