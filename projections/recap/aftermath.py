"""Who took part in a session, what they gained, and how they came out of it."""

from journal.events import is_a, subjects
from journal.events.characters import CounterChanged, ItemChanged
from journal.events.story import NoteWritten
from journal.messages import Message
from journal.table.history import Entry
from journal.table.state import FIT, PARTY, Character
from projections.recap.beats import DEAD, Beat
from projections.recap.model import Figure, Haul, Progress, Sentence
from projections.recap.voice import Voice, cited
from projections.writing.prose import mentions
from projections.writing.typography import capitalised


class Aftermath:
    def __init__(self, voice: Voice) -> None:
        self.cast: dict[str, None] = {}  # an ordered set
        self.acted: dict[str, None] = {}
        self.departed: set[str] = set()  # the PCs who were dead before it began, and still are
        self._voice = voice
        self._hauls: dict[str, list[Sentence]] = {}
        self._first: dict[str, Character] = {}
        self._last: dict[str, Character] = {}

    def read(self, entry: Entry) -> None:
        voice = self._voice
        for event in entry.standing:
            named = [voice.id_today(id) for id in subjects(event) if id != PARTY]
            self.cast |= dict.fromkeys(named)
            if is_a(event, NoteWritten):
                self.cast |= dict.fromkeys(mentions(voice.view, event["text"]))
            elif is_a(event, ItemChanged):
                key = "recap.loot.gained" if event["by"] > 0 else "recap.loot.lost"
                item = holding(event["item"], abs(event["by"]))
                self._add_loot(entry, event, voice.message(key, item=item))
            elif is_a(event, CounterChanged):
                by, name = event["by"], voice.view.system.word(event["counter"])
                self._add_loot(entry, event, voice.message("recap.loot.counter", by=by, name=name))
            elif event["type"] in ("roll.made", "quote.said", "chat.said") and "who" in event:
                self.acted[named[0]] = None

    def watch(self, entry: Entry, present: list[str]) -> None:
        """Takes each entry of the evening itself, and none added later."""
        state_of = self._voice.view.system.state_of
        named = [id for event in entry.standing for id in subjects(event)]
        for id in named if self._last else [*present, *named]:
            now = entry.after.find(id)
            if now and now.kind == "pc" and now.sheet is not None:
                was = entry.before.find(id)
                first = self._first.setdefault(
                    now.id, was if was and was.sheet is not None else now
                )
                self._last[now.id] = now
                is_gone = {state_of(first), state_of(now)} == {DEAD}
                (self.departed.add if is_gone else self.departed.discard)(now.id)

    def loot(self) -> list[Haul]:
        holders = sorted(self._hauls, key=lambda id: id != PARTY)
        return [Haul(self._voice.person(id), self._hauls[id]) for id in holders]

    def progress(self) -> list[Progress]:
        voice = self._voice
        rows = (
            Progress(*voice.person(id), figures(voice, self._first[id], now), condition(voice, now))
            for id, now in self._last.items()
        )
        return [row for row in rows if row.figures and row.id not in self.departed]

    def _add_loot(self, entry: Entry, event: ItemChanged | CounterChanged, text: Message) -> None:
        voice = self._voice
        beat = Beat(**voice.bearings(entry, event))
        if beat.label:
            text = voice.message("recap.aside", sentence=text, why=beat.label)
        haul = self._hauls.setdefault(voice.id_today(event["who"]), [])
        haul.append(cited(beat, voice.say(text), "loot"))


def holding(item: str, count: int) -> str:
    return item if count == 1 else f"{item}\u00a0×{count}"


def figures(voice: Voice, was: Character, now: Character) -> list[Figure]:
    """The gauges, then any counter or score that moved."""
    system = voice.view.system
    before = {gauge.key: gauge.value for gauge in system.gauges(was)}
    after = {gauge.key: gauge for gauge in system.gauges(now)}
    rows = [(key, before.get(key, 0), one.value, one.maximum) for key, one in after.items()]
    old, new = _scores(was), _scores(now)
    moved = (key for key in new if key not in after and old.get(key, 0) != new[key])
    rows += [(key, old.get(key, 0), new[key], None) for key in moved]
    return [
        Figure(key, capitalised(voice.say(system.word(key))), start, end, top)
        for key, start, end, top in rows
    ]


def condition(voice: Voice, character: Character) -> str | None:
    state = voice.view.system.state_of(character)
    return None if state == FIT else voice.say(voice.view.system.word(state))


def _scores(character: Character) -> dict[str, int]:
    numbers = {**(character.sheet or {}), **character.pools, **character.counters}
    return {key: n for key, n in numbers.items() if type(n) is int and not key.endswith(".max")}
