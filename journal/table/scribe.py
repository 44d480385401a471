"""Writes one entry: takes a verb's events, and works out who may see each of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, ParamSpec, Protocol, TypeVar, cast

from journal.errors import Breach, Misfit, Refusal
from journal.events import (
    GM,
    NAMES,
    PLAYERS,
    SECRET,
    Event,
    each,
    first,
    harm_of,
    keys_of,
    subjects,
    who_of,
)
from journal.events.record import LineTyped, RuleOverruled, SeedKept
from journal.events.rolls import Proof
from journal.events.story import RollMade
from journal.messages import Message
from journal.pictures import ReadPicture
from journal.proof.seeds import dice_key
from journal.table.command import Command
from journal.table.corrections.report import Consequences
from journal.table.corrections.story import is_lasting
from journal.table.cups import Cup, ReplayedCup, SeededCup, TypedCup
from journal.table.evolve import evolve, track_seed
from journal.table.history import History
from journal.table.rulebook import Rulebook
from journal.table.secrecy.veils import Veil, is_veiled, says_secret, show_to_all, veil_over
from journal.table.state import Character, State

Keys = ParamSpec("Keys")
E = TypeVar("E", bound=Event)
_FREE_TEXT = ("text", "title", "description")


class Referee(Rulebook):
    """What a rule system does in the middle of anyone's verb."""

    reactions: Mapping[str, Callable[[Scribe, Event], None]] = {}  # what an event sets off

    def check_spend(self, scribe: Scribe, character: Character, pool: str, amount: int) -> None:
        if amount > character.pools[pool]:
            left = character.pools[pool]
            scribe.breach("table.not-enough", name=character.name, what=self.word(pool), left=left)


class Language(Protocol):
    """The verbs in force, for a correction, which decides other entries' commands again."""

    lang: str

    @property
    def system(self) -> Referee: ...

    def perform(self, scribe: Scribe, command: Command) -> None: ...

    def command_of(self, line: LineTyped, state: State) -> Command:
        """The one stored with the line, or else the line as read against the cast of its day."""

    def read_back(self, command: Command, state: State) -> Command: ...

    def exact_line(self, command: Command, state: State) -> str: ...


class World(NamedTuple):
    """All that a decision takes from outside the state."""

    language: Language
    past: History
    now: str
    entropy: Callable[[int], bytes]
    read_file: Callable[[str], str]
    read_picture: ReadPicture | None = None


class Scribe:
    """Works on a fork of the state, which each event changes at once. A refusal drops it whole.

    A verb calls `follows` before it emits or rolls, since that decides whether the line is secret.
    `earlier` holds the events of the entry that is being decided again.
    """

    def __init__(
        self, state: State, world: World, entry: int, earlier: Sequence[Event] | None = None
    ) -> None:
        self.world = world
        self.system = world.language.system
        self.entry = entry
        self.session = state.session
        self.author: str | None = None  # the character whose player speaks
        self.overrule = False
        self.says_secret = False  # in so many words, rather than by naming a hidden character
        self.veil: Veil | None = None
        self.replaying = earlier is not None
        self.consequences: Consequences | None = None
        self._start, self.earlier = state, earlier or ()
        self.start_over()

    def start_over(self) -> None:
        """Drops what was written, and keeps what was learnt of the line's secrecy."""
        self.state = self._start.fork()
        self.events: list[Event] = []
        self.warnings: list[Message] = []
        self.unused_rolls = list(each(RollMade, self.earlier))
        self.causes: list[int] = []
        self._cause: int | None = None
        self._act = 0

    def character(self, id: str) -> Character:
        """A character as they now are: one read before an `emit` is out of date after it."""
        character = self.state.find(id)
        if character is None:
            raise Refusal("table.nobody-then")
        return character

    def cast(self, command: Command) -> list[Character]:
        return list(map(self.character, command.who))

    def actor(self, command: Command) -> Character:
        return self.character(command.who[0])

    def maybe_actor(self, command: Command) -> Character | None:
        return self.actor(command) if command.who else None

    def emit(self, kind: Callable[Keys, E], /, *_: Keys.args, **keys: Keys.kwargs) -> E:
        """With no `audience`, the event is as public as its line, its cause and its subjects.

        `witnessed` asks that it be public whenever its cause is, even on a secret line. A key whose
        value is None, False, "" or () is left out.
        """
        name = NAMES[kind]
        if undeclared := keys.keys() - kind.__annotations__.keys():
            raise TypeError(f"{name} has no key {', '.join(sorted(undeclared))}")
        audience = cast("str | None", keys.pop("audience", None))
        version = len(self.system.vocabulary[name]) + 1
        heading = {"type": name, "v": version, "entry": self.entry, "time": self.world.now}
        given = {key: value for key, value in keys.items() if _is_given(value)}
        event = cast(E, heading | given)
        self._address(event, audience)
        self.events.append(event)
        evolve(self.state, event, self.system)
        track_seed(self.state, event)
        if reaction := self.system.reactions.get(name):
            reaction(self, event)
        return event

    def begin_act(self) -> None:
        self._act = len(self.events)

    def unsaid(self, text: str) -> str:
        """The line's free text, unless an event of this act holds it already."""
        said = (keys_of(event).get(key) for event in self.events[self._act :] for key in _FREE_TEXT)
        return "" if not text or text in said else text

    def warn(self, key: str, /, **values: object) -> None:
        self.warnings.append(Message(key, **values))

    def breach(self, key: str, /, **values: object) -> None:
        """Refuses what the rules forbid, or marks it if the line says `overrule`."""
        if not self.overrule:
            raise Breach(key, **values)
        self.warn(key, **values)
        self.emit(RuleOverruled, rule=key.partition(".")[2])

    def conceal(self, to: Sequence[str] = ()) -> None:
        """Makes the line secret in its own right: no earlier entry's `reveal` will open it."""
        self.veil = Veil([self.entry], to)

    def involve(self, character: Character) -> Character:
        """A hidden character makes the whole line secret."""
        if character.hidden and self.veil is None:
            self.conceal()
        return character

    def follows(self, entry: int) -> None:
        """The whole line stands only while `entry` does, and is as secret."""
        if entry == self.entry or entry in self.causes:
            return
        self.causes.append(entry)
        veil = self.veil_of(entry)
        if veil and self.veil is None:
            self.veil = Veil([self.entry, *veil.entries], veil.to)
        elif veil and self.veil and len(self.veil.entries) > 1:
            self.conceal([id for id in self.veil.to if id in veil.to])

    def follows_if_secret(self, entry: int) -> None:
        """A line that builds on a secret entry is secret. On an open one, it stands by itself."""
        if self.veil_of(entry):
            self.follows(entry)

    @contextmanager
    def following(self, entry: int | None) -> Iterator[None]:
        """As `follows`, for the events of this block alone: a point lost while dying, say."""
        outer, self._cause = self._cause, None if entry == self.entry else entry
        try:
            yield
        finally:
            self._cause = outer

    def veil_of(self, entry: int) -> Veil | None:
        """That of the entry as it stands: a `fix` may have made it secret."""
        past = self.world.past
        fixed = past.story(entry, self.entry - 1).replacement(entry)
        return veil_over(fixed, self.state) or veil_over(past.events(entry), self.state)

    def cup(
        self, who: Character | None, faces: Sequence[int] | None, *, private: bool = False
    ) -> Cup:
        """The dice for one `roll.made`, to emit before taking another. `private` is the GM's."""
        roller = who.id if who else GM
        if self.replaying:
            return self._cup_again(roller, faces)
        if faces is not None:
            return TypedCup(faces)
        seed = self.state.seed
        secret = private or self._audience([roller])["audience"] != PLAYERS
        count = (seed.secret_counts if secret else seed.open_counts).get(roller, 0) + 1
        kept = self.kept_seed()
        value = bytes.fromhex(kept["secret"] if secret else kept["open"])
        proof = Proof(seed=seed.number, secret=secret, roller=roller, count=count)
        return SeededCup(dice_key(value, () if secret else seed.phrases), proof)

    def kept_seed(self) -> SeedKept:
        entry = self.state.seed.entry
        stored = self.world.past.records.events_of(["seed.kept"], entry, entry)
        kept = first(SeedKept, self.events if entry == self.entry else stored)
        assert kept, entry
        return kept

    def sealed(self, line: str | None, command: Command | None = None) -> list[Event]:
        """The entry's events, under the line as typed, with their envelopes complete."""
        if line is not None and command is not None:
            typed = self.emit(LineTyped, audience=GM, text=line, command=command.as_json())
            cast(Event, typed).update(self.veil.keys() if self.veil else {})
            self.events.insert(0, self.events.pop())
        for event in self.events:
            event.setdefault("session", self.session)
            if self.causes and not is_lasting(event):
                event["because"] = sorted({*self.causes, *event.get("because", ())})
            if self.author:
                event["author"] = self.author
        return self.events

    def _address(self, event: Event, audience: str | None) -> None:
        if is_lasting(event):
            event["audience"] = audience or PLAYERS
            return
        is_in_plain_sight = (
            event.pop("witnessed", False) and self._cause and not self.veil_of(self._cause)
        )
        event.update({"audience": audience} if audience else self._audience(subjects(event)))
        if is_veiled(event) and (is_in_plain_sight or self._cannot_be_missed(event)):
            show_to_all(event)
        if self._cause is not None:
            event["because"] = [self._cause]

    def _cannot_be_missed(self, event: Event) -> bool:
        """A PC knows their own wounds, though not who dealt them, unless the GM says otherwise."""
        victim = self.state.find(who_of(event)) if harm_of(event) else None
        if victim is None or victim.kind != "pc" or victim.hidden or self.says_secret:
            return False
        return not any(map(self._said_secret, filter(None, [*self.causes, self._cause])))

    def _said_secret(self, entry: int) -> bool:
        past = self.world.past
        events = past.story(entry, self.entry - 1).replacement(entry) or past.events(entry)
        line = first(LineTyped, events)
        if line is None or self.veil_of(entry) is None:
            return False
        is_kept = entry in self.state.hidden or says_secret(line)
        return is_kept or any(map(self._said_secret, line.get("because", ())))

    def _audience(self, ids: Sequence[str]) -> Event:
        veil = self.veil
        if self._cause is not None and (inherited := self.veil_of(self._cause)):
            if veil and not set(inherited.entries) <= set(veil.entries):
                return {"audience": GM}
            veil = veil or inherited
        names_hidden = any(one and one.hidden for one in map(self.state.find, ids))
        # A secret fight, once revealed, shows no more of a hidden fighter than an open one does.
        in_fight = veil and self.state.combat and self.state.combat.entry in veil.entries
        if veil and not (names_hidden and in_fight):
            return {"audience": SECRET, **veil.keys()}
        return {"audience": GM if names_hidden else PLAYERS}

    def _cup_again(self, roller: str, faces: Sequence[int] | None) -> Cup:
        own = [event for event in self.unused_rolls if event.get("who", GM) == roller]
        typed = [event for event in self.unused_rolls if "proof" not in event["roll"]]
        if faces is not None:
            self.unused_rolls = [one for one in self.unused_rolls if one not in typed[:1]]
            return TypedCup(faces)
        earlier = next((event for event in (*own, *typed) if event["roll"]["faces"]), None)
        if earlier is None:
            self.refuse_to_drop_dice()
            raise Misfit("table.fix-never-rolls")
        self.unused_rolls.remove(earlier)
        return ReplayedCup(earlier["roll"])

    def refuse_to_drop_dice(self) -> None:
        """A fix must keep whatever the journal rolled."""
        for event in self.unused_rolls:
            if "proof" in event["roll"]:
                raise Misfit("table.generated-dice-kept", count=len(event["roll"]["faces"]))


def _is_given(value: object) -> bool:
    return value is not None and value is not False and value != "" and value != ()
