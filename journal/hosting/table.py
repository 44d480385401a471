"""One campaign as a door's threads share it."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path
from threading import Lock, RLock
from typing import cast

from journal.campaign import ById, Campaign, Speaker
from journal.errors import Refusal
from journal.events import GM, PLAYERS, is_a
from journal.events.story import SessionEnded
from journal.evidence.backup import backup
from journal.hosting.pace import Pace
from journal.messages import say
from journal.pictures import Prepared
from journal.played import Played
from journal.seats import Keyring
from journal.store.stream import Head
from journal.table.state import Character
from journal.view import View
from projections.echo import echo, echo_as_json
from projections.mishaps import attempt, placeholder

Answer = dict[str, object]
_ANSWERS_KEPT = 500


class HostedTable:
    """A seat is `gm` or a character's id, and `players` reads for whoever has none.

    A campaign is not thread-safe and a view reads it lazily, so both are lent under a lock.
    """

    def __init__(self, folder: Path, lang: str | None) -> None:
        self.folder = folder
        with ExitStack() as opened:
            self._campaign = opened.enter_context(Campaign.open(folder, lang))
            self._for_odds = opened.enter_context(Campaign.open(folder, lang))
            self.about = self._campaign.about
            self.keys = Keyring(folder, self.about.id)
            opened.callback(self.keys.close)
            self._opened = opened.pop_all()
        self.lines = Pace(burst=50, rate=5)
        self.questions = Pace(burst=100, rate=20)
        self._lock, self._odds_lock = RLock(), Lock()
        self._head: Head | None = None
        self._views: dict[str, View] = {}
        self._marks: dict[str, str] = {}
        self._answers: OrderedDict[int, Answer] = OrderedDict()
        self._warnings: dict[int, tuple[str, list[str]]] = {}

    def close(self) -> None:
        self._opened.close()

    @contextmanager
    def campaign(self) -> Iterator[Campaign]:
        """For a few milliseconds' work: every other request waits."""
        with self._lock, self._campaign.stream.blaming_damage():
            yield self._campaign

    @contextmanager
    def view(self, seat: str) -> Iterator[View]:
        with self.campaign() as campaign:
            if (head := campaign.stream.head()) != self._head:
                self._head, self._views, self._marks = head, {}, {}
            if seat not in self._views:
                self._views[seat] = view_of(campaign, seat)
            yield self._views[seat]

    @contextmanager
    def apart(self) -> Iterator[Campaign]:
        """A connection for long work, which holds nobody up."""
        with Campaign.open(self.folder, self.about.lang) as own, own.stream.blaming_damage():
            yield own

    @contextmanager
    def view_for_odds(self, seat: str) -> Iterator[View]:
        """A great pool takes a while to work out, and must hold no roll up."""
        with self._odds_lock:
            yield view_of(self._for_odds, seat)

    def mark(self, seat: str) -> str:
        """Changes whenever what this seat may see does, and at no other time."""
        with self.view(seat) as view:
            if seat not in self._marks:
                known = f"{view.now.entry} {self._taken_back(view)}"
                self._marks[seat] = sha256(known.encode()).hexdigest()[:16]
            return self._marks[seat]

    def play(
        self, seat: str, line: str, key: str | None, pictures: Mapping[str, Prepared] | None = None
    ) -> tuple[Answer, bool]:
        """The answer with its `echo`, and whether that key had recorded it already."""
        with self.campaign() as campaign:
            played = campaign.play(line, key=key, player=player_of(seat), pictures=pictures)
            # Warnings are not stored, and a retry comes from someone who never got them.
            if not (played.repeated and played.entry in self._answers):
                self._answers[played.entry] = self._answer(played)
            answer = self._answers[played.entry]
            if said := warnings_of(answer):
                self._warnings[played.entry] = seat, said
            if len(self._answers) > _ANSWERS_KEPT:
                self._warnings.pop(self._answers.popitem(last=False)[0], None)
            return answer, played.repeated

    def warnings(self, seat: str) -> dict[int, list[str]]:
        """By entry, for as long as the answers are kept. The GM also hears the players'."""
        with self._lock:
            heard = (one for one in self._warnings.items() if seat in (GM, one[1][0]))
            return {entry: said for entry, (_, said) in heard}

    def _answer(self, played: Played) -> Answer:
        """The line is stored: nothing that fails from here on may read as a refusal."""
        lang = self.about.lang
        answer = attempt(played.entry, lambda: echo_as_json(played), played.as_json)
        answer.pop("repeated", None)
        unshown = [f"#{played.entry} {placeholder().say(lang)}"]
        answer["echo"] = attempt(played.entry, lambda: echo(played), lambda: unshown)
        ends = any(is_a(one, SessionEnded) and "place" not in one for one in played.events)
        if ends and not played.repeated:
            try:
                backup(self._campaign)
            except Refusal as refusal:
                words = say(lang, "cli.no-backup", why=refusal.cause)
                answer["warnings"].append({"code": "no-backup", "message": words})
        return answer

    def _taken_back(self, view: View) -> object:
        """A `hide` of something whispered leaves no event that its hearer can see."""
        if view.audience.name in (GM, PLAYERS):
            return None
        hidden = self._campaign.view().now.hidden
        told = (
            one for n in hidden for events in view.history.records.entries(n, n) for one in events
        )
        lost = {one["entry"] for one in told if view.audience.name in one.get("to", ())}
        return sorted(lost), sorted(filter(view.audience.is_revealed, view.now.revealed))


def warnings_of(answer: Answer) -> list[str]:
    return [one["message"] for one in cast("list[dict[str, str]]", answer["warnings"])]


def require_seatable(campaign: Campaign, character: Character) -> None:
    if character.kind != "pc" or not campaign.view(PLAYERS).now.find(character.id):
        raise Refusal("web.not-a-pc", name=character.name)


def player_of(seat: str) -> Speaker:
    return None if seat == GM else ById(seat)


def view_of(campaign: Campaign, seat: str) -> View:
    return campaign.view(seat) if seat == PLAYERS else campaign.view_of_speaker(player_of(seat))
