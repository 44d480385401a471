"""What a correction carries with it: later entries that fall, or that the rules work out again.

Each is recorded as a void or a fix of its own, marked `carried`, in the correction's entry. So the
story is folded from data as always, and one `undo` takes it all back. No die is thrown.
"""

from collections.abc import Sequence

from journal.errors import Misfit, Refusal
from journal.events import GM, PLAYERS, SECRET, Event, each, first, has_roll, main_roll, targets_of
from journal.events.record import Correction, EntryFixed, EntryVoided, LineTyped
from journal.events.story import RollMade
from journal.table import turns
from journal.table.command import Command
from journal.table.corrections.report import Drift
from journal.table.corrections.retrial import at_its_place, retry, tell_the_same
from journal.table.corrections.story import own_events
from journal.table.history import Entry
from journal.table.scribe import Scribe
from journal.table.secrecy.veils import Veil, is_for_gm_alone, is_public, is_veiled
from journal.table.secrecy.witness import witness


class Carrier:
    """Meets the entries after the corrected one in order. `scribe` writes the correction."""

    def __init__(self, scribe: Scribe, marker: Correction, *, in_secret: bool) -> None:
        self._scribe = scribe
        self._marker = marker
        self._in_secret = in_secret  # the correction's own line says `secret`
        self._lineage: set[int] = set()  # the entries changed, and the attacks that they answer
        self._new_targets: dict[str, str] = {}
        self._new_verdicts: set[int] = set()

    def note_change(self, was: Entry, now: Entry) -> None:
        self._lineage |= {now.number, *causes_of(was), *causes_of(now)}
        if _outcome(was) != _outcome(now):
            self._new_verdicts.add(now.number)
        old, new = _targets(was), _targets(now)
        gone, come = [id for id in old if id not in new], [id for id in new if id not in old]
        self._new_targets |= dict(zip(gone, come, strict=False))

    def rests_on_change(self, entry: Entry) -> bool:
        return not self._lineage.isdisjoint(causes_of(entry))

    def carry_turn(self, entry: Entry, command: Command) -> None:
        """The turns stay as played. What they set off, such as bleeding, is worked out again."""
        again = self._again(entry)
        turns.pass_turn_as_played(again, entry.standing)
        self._replace(entry, again, command)

    def carry(self, entry: Entry, command: Command) -> Drift | None:
        """For an entry that rests on a change. Gives a drift if only the GM can settle it."""
        moved = command
        if command.verb == "damage":
            moved = command._replace(who=tuple(self._new_targets.get(id, id) for id in command.who))
        again = self._again(entry)
        refusal = retry(moved, again) or _dropped_dice(again)
        if isinstance(refusal, Misfit) and moved == command:
            return Drift(entry.number, any(map(has_roll, entry.standing)), refusal)
        if refusal or _has_lost_its_cause(entry, again, command):
            self._mark(EntryVoided, entry, self._audience(entry, is_seen=True))
            return None
        self._replace(entry, again, moved)
        replaced = (roll.get("replaces") for roll in each(RollMade, entry.standing))
        if first_throw := next(filter(self._new_verdicts.__contains__, replaced), None):
            return Drift(entry.number, True, Refusal("table.other-first-throw", entry=first_throw))
        return None

    def show_fall(self, entry: Entry) -> None:
        """Whoever saw an entry, and not the secret correction that it falls with, sees it fall."""
        if is_public(self._marker):
            return
        if any(map(is_public, own_events(entry.events))) and not self._in_secret:
            self._mark(EntryVoided, entry, {"audience": PLAYERS})
        elif entry.number in self._scribe.state.revealed:
            self._mark(EntryVoided, entry, {"audience": SECRET, "veils": [entry.number]})

    def audience_of_doubt(self, entry: Entry) -> Event:
        """A doubt about a public entry must not tell of a secret correction."""
        return self._audience(entry, is_seen=is_public(self._marker))

    def _again(self, entry: Entry) -> Scribe:
        again = at_its_place(entry, self._scribe.world, self._scribe.veil_of(entry.number))
        again.state.hidden = self._scribe.state.hidden
        return again

    def _replace(self, entry: Entry, again: Scribe, command: Command) -> None:
        witness(again)
        played = own_events(entry.standing)
        if tell_the_same(played, again.events):
            return
        events = again.sealed(again.world.language.exact_line(command, again.state), command)
        shown = (list(filter(is_public, some)) for some in (played, events))
        audience = self._audience(entry, is_seen=not tell_the_same(*shown))
        self._mark(EntryFixed, entry, audience)
        for event in events:
            _cover(event, audience)
            event.update({"entry": self._scribe.entry, "time": self._scribe.world.now})
            event["place"] = entry.number
        self._scribe.events += events

    def _audience(self, entry: Entry, *, is_seen: bool) -> Event:
        """`is_seen` says that players would notice the change in a public entry."""
        own, fix = self._scribe.veil_of(entry.number), self._scribe.veil
        if own is None and is_seen and not self._in_secret:
            is_private = all(map(is_for_gm_alone, own_events(entry.standing)))
            return {"audience": GM if is_private else PLAYERS}
        if own and fix and not set(fix.entries) <= set(own.entries):
            return {"audience": GM}  # no one `reveal` opens two secrets
        veil = own or fix
        return {"audience": SECRET, **veil.keys()} if veil else {"audience": GM}

    def _mark(self, kind: type[EntryVoided | EntryFixed], entry: Entry, audience: Event) -> None:
        reach, carried = self._marker["reach"], self._marker["target"]
        self._scribe.emit(
            kind,
            audience=audience["audience"],
            veils=audience.get("veils", ()),
            to=audience.get("to", ()),
            target=entry.number,
            reach=reach,
            carried=carried,
        )


def causes_of(entry: Entry) -> set[int]:
    """What its line rests on. Every line of a fight follows from the fight, which is no cause."""
    line = first(LineTyped, entry.standing)
    return _apart_from_fight(line.get("because", ()) if line else (), entry)


def _apart_from_fight(causes: Sequence[int], entry: Entry) -> set[int]:
    return set(causes) - {entry.before.combat.entry if entry.before.combat else 0}


def _targets(entry: Entry) -> Sequence[str]:
    rolls = (one for one in entry.standing if has_roll(one) and one["roll"]["purpose"] == "attack")
    return next(map(targets_of, rolls), ())


def _outcome(entry: Entry) -> str | None:
    roll = main_roll(entry.standing)
    return roll.get("outcome") if roll else None


def _dropped_dice(again: Scribe) -> Refusal | None:
    try:
        again.refuse_to_drop_dice()
    except Refusal as refusal:
        return refusal
    return None


def _has_lost_its_cause(entry: Entry, again: Scribe, command: Command) -> bool:
    """Damage, or a point spent on a roll, is for that one: it must not pass to another."""
    old, new = causes_of(entry), _apart_from_fight(again.causes, entry)
    is_for_that_one = command.verb == "damage" or any(map(has_roll, entry.standing))
    return bool(old) and (old.isdisjoint(new) if is_for_that_one else not new)


def _cover(event: Event, audience: Event) -> None:
    """A replacement reaches nobody who does not see its marker."""
    if audience["audience"] == PLAYERS or is_for_gm_alone(event):
        return
    veil = Veil.of(audience) if is_veiled(audience) else None
    if veil and is_veiled(event) and set(veil.entries) & set(event["veils"]):
        return
    keeps_own = veil and is_public(event)
    event.pop("veils", None)
    event.pop("to", None)
    event.update(audience if keeps_own else {"audience": GM})
