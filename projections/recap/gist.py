"""A session at a glance: places, encounters, quests, gains, losses and wounds."""

from collections.abc import Iterator

from journal.events import Event, each, is_a, subjects
from journal.events.characters import CounterChanged, ItemChanged
from journal.messages import Text
from journal.table.history import Entry
from journal.table.state import FIT, PARTY, Character
from journal.table.verbs.belongings import COUNTERS
from projections.recap.aftermath import holding
from projections.recap.beats import DEAD, Battle, Beat, Blow, Stage, summed_up
from projections.recap.model import Fact, Sentence
from projections.recap.voice import Voice, cited
from projections.recap.wording import harm_in, state_text
from projections.recap.world import Itinerary, open_quests
from projections.writing.nouns import opens_a_noun_phrase
from projections.writing.typography import capitalised, first_sentences

_ENCOUNTERS = ("quote.said", "roll.made", "initiative.set", "character.revealed", "item.changed")
_MOST_ITEMS = 12
_LONGEST_EPITHET = 60  # characters


class Gist:
    """To be described or named in a note is not to be met: an NPC must speak, act or be hurt."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._latest: Entry | None = None
        self._itinerary = Itinerary(voice)
        self._met: dict[str, tuple[Beat, str]] = {}  # each with their description that day
        self._hauls: dict[str, list[tuple[Beat, Text]]] = {"won": [], "lost": []}
        self._last: dict[str, tuple[Beat, Character]] = {}  # the PCs whose condition changed

    def read(self, entry: Entry) -> None:
        state_of = self._voice.view.system.state_of
        for event in entry.standing:
            for id in subjects(event):
                was, now = entry.before.find(id), entry.after.find(id)
                is_met = event["type"] in _ENCOUNTERS or "harm" in event
                if now and now.kind == "npc" and is_met and now.id not in self._met:
                    self._met[now.id] = self._beat(entry, event, now.id), now.description
                elif was and now and now.kind == "pc" and state_of(was) != state_of(now):
                    self._last[now.id] = self._beat(entry, event), now
        self._read_hauls(entry)
        self._itinerary.read(entry)

    def reach(self, entry: Entry) -> None:
        """Takes each entry of the story so far, and none added to the session long after."""
        if self._latest is None or entry.number > self._latest.number:
            self._latest = entry

    def facts(self, stages: list[Stage]) -> list[Fact]:
        rows = {
            "places": list(self._itinerary.places.values()),
            "met": self._encounters(),
            "quests": list(self._itinerary.quests.values()),
            **self._hauls,
            "hurt": list(self._wounds(stages)),
        }
        return [fact(self._voice, key, items) for key, items in rows.items() if items]

    def threads(self) -> Iterator[Sentence]:
        """The open quests, then each PC who ends the session down but is not past help."""
        if self._latest:
            yield from open_quests(self._voice, self._latest.after, self._latest.number)
        for id, (beat, now) in self._last.items():
            if (condition := self._voice.view.system.state_of(now)) not in (FIT, DEAD):
                text = state_text(self._voice, self._voice.one(id), condition)
                yield self._voice.sentence(beat, text, "harm")

    def _beat(self, entry: Entry, event: Event, id: str | None = None) -> Beat:
        voice = self._voice
        return Beat(entry=entry.number, secret=voice.is_secret(event), about=voice.about(id))

    def _read_hauls(self, entry: Entry) -> None:
        """Things and money, but no experience, nor what changes hands within the party."""
        voice, standing = self._voice, entry.standing
        moves: list[ItemChanged | CounterChanged] = [
            *each(ItemChanged, standing),
            *each(CounterChanged, standing),
        ]
        ours = [one for one in moves if voice.kind(one["who"]) in ("pc", PARTY)]
        for event in ours if len({one["by"] > 0 for one in ours}) == 1 else ():
            count, haul = abs(event["by"]), self._hauls["won" if event["by"] > 0 else "lost"]
            if is_a(event, ItemChanged):
                haul.append((self._beat(entry, event), holding(event["item"], count)))
            elif is_a(event, CounterChanged) and event["counter"] not in COUNTERS:
                name = voice.view.system.word(event["counter"])
                text = voice.message("recap.amount", count=count, name=name)
                haul.append((self._beat(entry, event), text))

    def _encounters(self) -> list[tuple[Beat, Text]]:
        voice = self._voice
        families: dict[str, list[str]] = {}
        for id in self._met:
            families.setdefault(voice.family(voice.id_today(id)), []).append(id)
        found: list[tuple[Beat, Text]] = []
        for ids in families.values():
            beat, description = self._met[ids[0]]
            name = voice.group(map(voice.id_today, ids)).names[0]
            found.append((beat, with_epithet(voice, name, description if len(ids) == 1 else "")))
        return found

    def _wounds(self, stages: list[Stage]) -> Iterator[tuple[Beat, Text]]:
        voice, pieces = self._voice, (piece for stage in stages for piece in stage.beats)
        taken: dict[str, list[Blow]] = {}
        for piece in pieces:
            for beat in piece.beats if isinstance(piece, Battle) else [piece]:
                if isinstance(beat, Blow) and beat.who and voice.kind(beat.who) == "pc":
                    taken.setdefault(beat.who, []).append(beat)
        for id, blows in taken.items():
            why: Text = harm_in(voice, blows)
            if id in self._last and (now := voice.view.system.state_of(self._last[id][1])) != FIT:
                why = voice.message("recap.listed", items=[why, voice.view.system.word(now)])
            yield summed_up(blows), voice.message("recap.aside", sentence=voice.name(id), why=why)


def fact(voice: Voice, key: str, items: list[tuple[Beat, Text]]) -> Fact:
    shown = [voice.say(text) for _, text in items]
    listed = [*shown[:_MOST_ITEMS], "…"] if shown[_MOST_ITEMS:] else shown
    text = voice.say(voice.message("recap.listed", items=listed))
    sentence = cited(summed_up([beat for beat, _ in items]), text, key)
    return Fact(key, capitalised(voice.say(voice.message(f"recap.gist.{key}"))), sentence)


def with_epithet(voice: Voice, name: str, description: str) -> Text:
    """The opening of a description, if it is short enough to follow a name in brackets."""
    opening = first_sentences(voice.plain(description), 1).rstrip(".")
    if opens_a_noun_phrase(opening, voice.view.lang):
        opening = opening[0].lower() + opening[1:]
    is_short = opening and len(opening) <= _LONGEST_EPITHET
    return voice.message("recap.aside", sentence=name, why=opening) if is_short else name
