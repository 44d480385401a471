"""Load, decide, append: the one write path. It owns the clock and the entropy."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from journal.differences import after_entry
from journal.errors import Refusal
from journal.events import GM, PLAYERS, first, is_a
from journal.events.record import CampaignCreated, LineTyped
from journal.language.line import clean
from journal.messages import LANGUAGES
from journal.pictures import Prepared
from journal.pictures.intake import Intake
from journal.played import Played
from journal.rules import load_system
from journal.store.database import FORMAT
from journal.store.files import new_stream, open_stream
from journal.store.remembered import Remembered, Remembering
from journal.store.snapshots import SPARSE, Snapshots
from journal.store.stream import Head, Stream
from journal.table.command import Command
from journal.table.decide import Decision, Request, compose, decide
from journal.table.history import History
from journal.table.interpreter import interpreter_of
from journal.table.names import called
from journal.table.scribe import Scribe, World
from journal.table.secrecy.audience import Audience
from journal.table.secrecy.player import Player
from journal.table.state import State
from journal.table.system import RuleSystem
from journal.table.understanding import Listener, Rehearse, Understanding
from journal.view import About, View, entry_json

SNAPSHOT_EVERY = 80  # entries, which is about 200 events


class ById(NamedTuple):
    """For a seat, which keeps to its character whoever comes to bear their name."""

    id: str


Speaker = str | ById | None
"""Whose player speaks. None is the GM."""


def is_snapshot_due(entry: int, head: int) -> bool:
    """For making them all afresh: close together near the head, and sparse further back."""
    return entry == head or entry % (SNAPSHOT_EVERY if head - entry < SPARSE else SPARSE) == 0


def local_time() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Campaign:
    """A campaign's folder, open until `close` or the end of a `with` block.

    `create`, `open`, `play`, `status`, `entries` and `close` are public; the rest may change.
    Other processes may write to the same campaign at any time.
    """

    def __init__(self, folder: Path, stream: Stream, lang: str | None) -> None:
        self.folder = folder
        self.stream = stream
        self.clock = local_time
        self.entropy: Callable[[int], bytes] = os.urandom
        created = stream.first_event()
        if created is None or not is_a(created, CampaignCreated):
            raise Refusal("store.damaged", path=str(stream.database.path), detail="row 1")
        self.lang = _language(lang or created["lang"])
        self.about = About(created["id"], created["title"], created["system"], self.lang)
        self.system = load_system(self.about.system)
        self._interpreter = interpreter_of(self.system, self.lang)
        stream.vocabulary = self.system.vocabulary
        self.forget()
        self._speakers: set[str] = set()  # the characters whose players wrote in this transaction
        self._snapshotted: dict[str, int] = {}  # the entry of each one's latest usable snapshot
        self._folded: int | None = None  # entries since the last usable snapshot, if known

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        system: str,
        lang: str = "en",
        title: str | None = None,
        game: str | None = None,
    ) -> Campaign:
        """`game` is one of the families of `generic`, such as `d20`."""
        folder = Path(path)
        created = CampaignCreated(
            type="campaign.created",
            v=1,
            entry=0,
            time=local_time(),
            session=None,
            audience=PLAYERS,
            lasting=True,
            format=FORMAT,
            id=os.urandom(8).hex(),
            system=load_system(system).name,
            lang=_language(lang),
            title=clean(title or folder.resolve().name),
        )
        if game is not None:
            created["game"] = _game(system, game)
        with new_stream(folder) as stream:
            stream.append(stream.head(), [created], os.urandom)
        return cls.open(folder)

    @classmethod
    def open(cls, path: str | os.PathLike[str], lang: str | None = None) -> Campaign:
        """`lang` overrides the campaign's language in refusals and warnings."""
        stream = open_stream(Path(path))
        try:
            return cls(Path(path), stream, lang)
        except Refusal:
            stream.database.close()
            raise

    def play(
        self,
        line: str,
        *,
        key: str | None = None,
        files: Path | None = None,
        player: Speaker = None,
        pictures: Mapping[str, Prepared] | None = None,
    ) -> Played:
        """Stores one line of the table language, or raises `Refusal` and stores nothing.

        A second call with the same `key` gives the first one's entry again. `file=` may read from
        the folder `files`; with none, as befits lines from a chat, it is refused. With `player`,
        it is that character's player who speaks, and who is answered. `pictures` stand in for the
        files of those names.
        """
        with self._in_language(), self.transaction():
            line, known = clean(line), self.view_of_speaker(player)
            author = None if known.audience.is_gm else known.audience.name
            key = None if key is None else _own_key(key, known)
            if key is not None and (earlier := self.stream.entry_with_key(key)) is not None:
                return self._played_again(known, earlier, line)
            if author:
                self._player(known).refuse_gms_words(line)
            intake = Intake(files, pictures)
            world = self._world(self.clock(), files)._replace(read_picture=intake)
            reading, decision = self._understanding(known, world).settle(
                line,
                lambda command: self._decide(known, Request(command, line, author, key), world),
            )
            decision.warnings[:0] = reading.doubts
            understood = self._interpreter.exact_line(reading.command, known.now)
            self.stream.pictures.keep(decision.events, intake.held())
            played = self._append(known, decision, understood)
            played.was_speech = reading.was_speech
            return played

    def preview(self, line: str, *, player: Speaker = None) -> str:
        """The exact line that `play` would understand. Nothing is rolled or stored."""
        with self._in_language():
            known = self.view_of_speaker(player)
            line, world = clean(line), self._world(self.clock(), None)
            if not known.audience.is_gm:
                self._player(known).refuse_gms_words(line)
            reading = self._understanding(known, world).foresee(line)
            if not known.audience.is_gm:
                self._player(known).rehearse(reading.command, world)
            return self._interpreter.exact_line(reading.command, known.now)

    def status(self, audience: str = GM, at: int | None = None) -> dict[str, Any]:
        """What `journal status --json` prints."""
        with self._in_language():
            view = self.view(audience)
            return view.status(view.state(at))

    def entries(self, audience: str = GM, first: int = 1) -> Iterator[dict[str, Any]]:
        """What `journal log --json` prints, from entry `first` on."""
        with self._in_language():
            yield from map(entry_json, self.view(audience).entries(first=max(first, 1)))

    def close(self) -> None:
        self.stream.database.close()

    def __enter__(self) -> Campaign:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def record(
        self,
        write: Callable[[Scribe], None],
        time: str | None = None,
        pictures: Iterable[Prepared] = (),
    ) -> Played:
        """Stores an entry that nobody typed, such as an imported message with its own time."""
        with self.transaction():
            known, world = self.view(), self._world(time or self.clock(), None)
            decision = compose(known.now, write, world)
            self.stream.pictures.keep(decision.events, pictures)
            return self._append(known, decision)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is played within it is stored together, or, if it raises, not at all."""
        with self.stream.database.transaction(commit=True):
            yield
        # The entry is safe by now, and a snapshot is only a cache.
        with suppress(Refusal):
            self._snapshot_if_due()

    def view(self, audience: str = GM) -> View:
        head, state = self._load()
        reader = Audience.named(audience, state)
        return self._view(reader, head.entry, state)

    def view_by_id(self, audience: str) -> View:
        """`gm`, `players` or a character's id, which no `rename` passes on to someone else."""
        head, state = self._load()
        return self._view(Audience(audience, state), head.entry, state)

    def is_new_to(self, view: View) -> bool:
        """Whether no state of that audience's has been worked out since the campaign was opened."""
        return not self._memory.knows(view.audience.name)

    def history(self, audience: Audience) -> History:
        return History(self.stream, self.snapshots, self.system, audience)

    def keep_snapshots(self, entry: int) -> None:
        """One for the GM and one for the players, each as known at `entry`."""
        players = self.history(Audience(PLAYERS, self._load()[1]))
        with self.stream.database.transaction(commit=True):
            for history in (self._past, players):
                history.keep_snapshot(entry, history.state(entry, entry))

    def forget(self) -> None:
        """Drops every state held in memory, since it may rest on a snapshot that is gone."""
        self.snapshots = Snapshots(self.stream)
        self._past = self.history(Audience(GM, State()))
        self._memory = Remembered(self.stream, self.snapshots)
        self._loaded: tuple[Head, State] | None = None

    def _load(self) -> tuple[Head, State]:
        head = self.stream.head()
        if self._loaded is None or self._loaded[0] != head:
            self._loaded = head, self._past.state(head.entry, head.entry)
            self._folded = None
        return self._loaded

    def _snapshot_if_due(self) -> None:
        if self._loaded is None:
            return
        entry = self._loaded[0].entry
        if self._folded is None:
            self._folded = self._past.unsnapshotted(entry)
            self._snapshotted.clear()
        if self._folded >= SNAPSHOT_EVERY:
            self._folded = 0
            self.keep_snapshots(entry)
        while self._speakers:
            self._snapshot_for(self._speakers.pop(), entry)

    def _snapshot_for(self, speaker: str, entry: int) -> None:
        """Only a character whose player writes has any: each series costs `verify` a fold."""
        if entry - self._snapshotted.get(speaker, 0) < SNAPSHOT_EVERY:
            return
        view = self.view_by_id(speaker)
        stored = self.history(view.audience)
        self._snapshotted[speaker] = view.head - stored.unsnapshotted(view.head)
        if view.head - self._snapshotted[speaker] >= SNAPSHOT_EVERY:
            stored.keep_snapshot(view.head, view.now)

    def _view(self, reader: Audience, head: int, known_to_gm: State) -> View:
        if reader.is_gm:
            return View(self.about, self.system, self.history(reader), head, known_to_gm)
        history = Remembering(self.stream, self._memory, self.system, reader)
        return View(self.about, self.system, history, head, None)

    def entry_with_key(self, key: str, player: Speaker) -> int | None:
        return self.stream.entry_with_key(_own_key(key, self.view_of_speaker(player)))

    def view_of_speaker(self, player: Speaker) -> View:
        if player is None:
            return self.view()
        table = self.view(PLAYERS).now
        known = called(table, player) if isinstance(player, str) else table.find(player.id)
        if known is None or known.kind != "pc":
            if isinstance(player, ById):
                raise Refusal("table.seat-is-empty")
            raise Refusal("table.not-a-player", name=player)
        return self.view_by_id(known.id)

    def _world(self, now: str, files: Path | None) -> World:
        return World(self._interpreter, self._past, now, self.entropy, partial(_read, files))

    def _decide(self, known: View, request: Request, world: World) -> Decision:
        if request.author is None:
            return decide(known.now, request, world)
        return self._player(known).decide(self._load()[1], request, world)

    def _understanding(self, known: View, world: World) -> Understanding:
        def try_out(command: Command) -> object:
            if known.audience.is_gm:
                return decide(known.now, Request(command, ""), world)
            # In their own view alone, or the readings that remain would tell of what is hidden.
            return self._player(known).rehearse(command, world)

        return Understanding(self._interpreter, known.history, known.now, try_out, _listen)

    def _player(self, known: View) -> Player:
        return Player(self._interpreter, known.history, known.now)

    def _append(self, known: View, decision: Decision, understood: str = "") -> Played:
        before = known.now
        if decision.consequences:
            self._folded = None  # a correction may reach behind the latest snapshot
        elif self._folded is not None:
            self._folded += 1
        head = self.stream.append(self._load()[0], decision.events, self.entropy)
        self._loaded = head, decision.state
        view = self._view(Audience(known.audience.name, decision.state), head.entry, decision.state)
        warnings = decision.warnings
        if not view.audience.is_gm:
            self._speakers.add(view.audience.name)
        if view.audience.is_gm and understood:
            warnings += after_entry(
                before, view, cache(lambda: self.view(PLAYERS)), decision.events
            )
        played = Played(view, before, decision.events, understood, warnings)
        played.consequences = decision.consequences
        return played

    def _played_again(self, known: View, number: int, line: str) -> Played:
        entry = next(self._past.as_played(number, number, number))
        typed = first(LineTyped, entry.events)
        if typed is None or typed["text"] != line:
            raise Refusal("table.key-reused", entry=number)
        view = self._view(known.audience, number, entry.after)
        before = known.history.state(number - 1, number - 1)
        played = Played(view, before, entry.events, self._interpreter.understood(typed, before))
        played.repeated = True
        return played

    @contextmanager
    def _in_language(self) -> Iterator[None]:
        try:
            with self.stream.blaming_damage():
                yield
        except Refusal as refusal:
            refusal.lang = self.lang
            raise


def _listen(system: RuleSystem, state: State, speaker: str | None, rehearse: Rehearse) -> Listener:
    from journal import speech  # only for a line that needs it, so that an exact one is no slower

    return speech.Listener(system, state, speaker, rehearse)


def _own_key(key: str, speaker: View) -> str:
    """A player's keys are apart from everyone else's, so that none recalls another's entry."""
    return clean(key) if speaker.audience.is_gm else f"{speaker.audience.name}\t{clean(key)}"


def _language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise Refusal("language.unknown-choice", text=str(lang), choices=LANGUAGES)
    return lang


def _game(system: str, game: str) -> str:
    if not (games := load_system(system).games):
        raise Refusal("table.no-games", system=system, game=str(game))
    if game not in games:
        raise Refusal("language.unknown-choice", text=str(game), choices=games)
    return game


def _read(folder: Path | None, name: str) -> str:
    if folder is None:
        raise Refusal("table.no-files")
    from journal.textfile import read_text

    return read_text(folder / name)
