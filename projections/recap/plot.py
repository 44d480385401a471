"""Standing events, gathered into scenes, fights and beats."""

from textwrap import shorten

from journal.events import (
    CORE_EVENTS,
    Event,
    first,
    harm_of,
    has_roll,
    is_a,
    is_correction,
    is_spending,
    place_of,
    reason_of,
    subjects,
    wound_of,
)
from journal.events.combat import RoundBegan
from journal.events.story import (
    ChatSaid,
    NoteWritten,
    QuoteSaid,
    RollMade,
    SceneBegan,
    SessionEnded,
    SessionSummarised,
)
from journal.table.history import Entry
from projections.recap.beats import Attempt, Beat, Blow, Care, Piece, Shift, Spending, Stage
from projections.recap.frays import Frays
from projections.recap.model import Note, Quote
from projections.recap.pictures import Gallery
from projections.recap.remarks import remarks_on
from projections.recap.voice import Voice
from projections.recap.world import news_of_pages

_NO_CARE = ("sheet.set", "rest.taken", "character.merged")
_LONGEST_CHAT = 600  # characters: anything longer is a card from a rulebook rather than talk


class Plot:
    def __init__(self, voice: Voice) -> None:
        self.stages: list[Stage] = []
        self.summary: Note | None = None
        self.ending: Note | None = None
        self.rolls = 0
        self.frays = Frays(voice)
        self._voice = voice
        self._bearings = voice.bearings
        self._gallery = Gallery(voice)
        self._beats: list[Piece] = []  # of the scene or fight that the entry under way joins
        self._attempts: dict[int, Attempt] = {}  # under each entry that threw or changed it
        self._unlanded: dict[str | None, Attempt] = {}  # by target, until its damage comes
        self._shifts: dict[str, Shift] = {}

    def read(self, entry: Entry, interlude: str | None = None) -> None:
        self._set_stage(entry, interlude)
        self._beats = self.frays.place_for(entry, self.stages[-1])
        attempt = None
        for event in entry.standing:
            self._read_words(entry, event)
            if has_roll(event):
                attempt = self._read_roll(entry, event) or attempt
        spendings = self._read_spending(entry, attempt)
        blows = self._read_blows(entry, attempt)
        cures = self._read_care(entry, attempt)
        is_told = bool(attempt or spendings or blows)
        remarks = remarks_on(self._voice, entry, told=is_told, cured=bool(cures))
        remarks += news_of_pages(self._voice, entry)
        pictures = self._gallery.shown_by(entry, is_interlude=bool(interlude))
        self._beats.extend([*spendings, *blows, *cures, *remarks, *pictures])
        self._read_conditions(entry, blows, cures)

    def add(self, beat: Beat) -> None:
        self.stages = self.stages or [Stage(entry=beat.entry)]
        self.stages[-1].beats.append(beat)

    def close(self) -> None:
        played = [stage for stage in self.stages if not stage.interlude]
        if played and not self.ending:
            self.frays.close(played[-1])

    def _set_stage(self, entry: Entry, interlude: str | None) -> None:
        scene = first(SceneBegan, entry.standing)
        current = self.stages[-1] if self.stages else None
        if scene:
            self.stages.append(Stage(**self._bearings(entry, scene), interlude=interlude))
        elif current and current.label and current.interlude == "before":
            current.interlude = interlude  # set just before the session opened, it goes on
        elif current is None or current.interlude != interlude:
            self.stages.append(Stage(entry=entry.number, interlude=interlude))

    def _read_words(self, entry: Entry, event: Event) -> None:
        secret = self._voice.is_secret(event)
        if is_a(event, NoteWritten):
            signature = f" — [[{self._voice.name(event['author'])}]]" if "author" in event else ""
            self._beats.append(Note(entry.number, event["text"] + signature, secret))
        elif is_a(event, QuoteSaid):
            self._beats.append(self._quote(entry, event, event["text"]))
        elif is_a(event, ChatSaid) and entry.roll is None:
            text = event["text"]
            text = shorten(text, _LONGEST_CHAT, placeholder="…") if text[_LONGEST_CHAT:] else text
            self._beats.append(self._quote(entry, event, text)._replace(chat=True))
        elif is_a(event, SessionSummarised):
            self.summary = Note(entry.number, event["text"], secret)
        elif is_a(event, SessionEnded) and "text" in event:
            self.ending = Note(entry.number, event["text"], secret)

    def _quote(self, entry: Entry, event: QuoteSaid | ChatSaid, text: str) -> Quote:
        voice = self._voice
        speaker = voice.person(who) if (who := event.get("who")) else None
        return Quote(entry.number, voice.say(voice.plain(text)), speaker, voice.is_secret(event))

    def _read_roll(self, entry: Entry, event: RollMade) -> Attempt | None:
        roll, bearings = event["roll"], self._bearings(entry, event)
        attempt = self._attempts.get(event.get("replaces") or 0)
        if attempt:
            if event["type"] == "roll.made":
                attempt.replaced = attempt.replaced or attempt.roll
            attempt.entry, attempt.roll = entry.number, roll
            attempt.label = attempt.label or bearings["label"]
            attempt.secret |= bearings["secret"]
            attempt.overruled |= bearings["overruled"]
            attempt.doubted |= bearings["doubted"]
            attempt.disputed = bearings["disputed"] or attempt.disputed
        elif event["type"] == "roll.made" or "replaces" in event:
            targets = [self._voice.id_today(id) for id in event.get("targets", ())]
            attempt = Attempt(**bearings, roll=roll, targets=targets)
            attempt.is_qualified = any(one["type"] not in CORE_EVENTS for one in entry.standing)
            if roll["purpose"] in self._voice.view.system.outcomes.defences:
                attempt.against = self._attack_behind(event, attempt.who)
            self._beats.append(attempt)
            self.rolls += 1
            if attempt.is_attack:
                self._unlanded = dict.fromkeys(targets, attempt)
        else:
            return None
        if attempt.against:
            averts = self._voice.view.system.outcomes.averts
            attempt.against.averted[attempt.who] = averts(roll, entry.standing)
        return self._attempts.setdefault(entry.number, attempt)

    def _attack_behind(self, event: Event, target: str | None) -> Attempt | None:
        """An act does not name as its cause an earlier one of the same line."""
        causes = map(self._attempts.get, [place_of(event), *event.get("because", ())])
        return next((one for one in causes if one and target in one.targets), None)

    def _read_spending(self, entry: Entry, attempt: Attempt | None) -> list[Spending]:
        """Points spent on a roll are told with it."""
        spendings = []
        for event in filter(is_spending, entry.standing):
            bearings = self._bearings(entry, event)
            if attempt and attempt.who == bearings["who"]:
                attempt.spent[event["pool"]] = attempt.spent.get(event["pool"], 0) - event["by"]
            else:
                spendings.append(Spending(**bearings, event=event))
        return spendings

    def _read_blows(self, entry: Entry, attempt: Attempt | None) -> list[Blow]:
        """What a turn's passing costs the dying is no blow."""
        if first(RoundBegan, entry.standing):
            return []
        blows = []
        for event in entry.standing:
            if harm := harm_of(event):
                bearings = self._bearings(entry, event)
                attack = self._attack_behind(event, bearings["who"])
                if attack is None and reason_of(event) == "damage" and "area" not in event:
                    attack = self._unjudged_attack_on(bearings["who"])
                bearings["label"] = bearings["label"] or _label_of_amount(attempt)
                after = entry.after.find(bearings["who"])
                blow = Blow(
                    **bearings, harm=harm, wound=wound_of(event), attack=attack, after=after
                )
                blows.append(blow)
                if attack:
                    attack.landed.append(blow)
        for blow in blows:
            blow.is_shared = len({one.who for one in blows if one.harm == blow.harm}) > 1
        return blows

    def _read_care(self, entry: Entry, attempt: Attempt | None) -> list[Care]:
        """What a PC really got back, which may be less than the line gave."""
        if any(event["type"] in _NO_CARE for event in entry.standing):
            return []
        cures, gauges = [], self._voice.view.system.gauges
        for id, event in {id: one for one in entry.standing for id in subjects(one)}.items():
            was, now = entry.before.find(id), entry.after.find(id)
            if was is now or not (was and now and was.kind == "pc" and was.sheet is not None):
                continue
            for before, after in zip(gauges(was)[:1], gauges(now)[:1], strict=False):
                if before.key == after.key and (amount := after.value - before.value) > 0:
                    bearings = self._bearings(entry, event)
                    bearings["label"] = bearings["label"] or _label_of_amount(attempt)
                    cures.append(Care(**bearings, pool=after.key, amount=amount, after=now))
        return cures

    def _unjudged_attack_on(self, target: str | None) -> Attempt | None:
        """Damage that comes of a verdict says so itself."""
        attack = self._unlanded.pop(target, None)
        return attack if attack and not attack.roll.get("outcome") else None

    def _read_conditions(self, entry: Entry, blows: list[Blow], cures: list[Care]) -> None:
        state_of = self._voice.view.system.state_of
        causes = {id: event for event in entry.standing for id in subjects(event)}
        for id, event in causes.items():
            was, now = entry.before.find(id), entry.after.find(id)
            if not was or not now or was.id != now.id or state_of(was) == state_of(now):
                continue
            who = self._voice.id_today(id)
            if is_correction(entry.events) and who in self._shifts:
                self._amend(self._shifts[who], state_of(now))
                continue
            bearings = self._bearings(entry, event) | {"who": who, "label": ""}
            blow = next((one for one in reversed(blows) if one.who == who), None)
            care = next((one for one in cures if one.who == who), None)
            if blow:
                blow.felled = True
            if care:
                care.revives = True
            shift = Shift(
                **bearings,
                was=state_of(was),
                condition=state_of(now),
                blow=blow,
                care=care,
                after=now,
            )
            self._beats.append(shift)
            self._shifts[who] = shift

    def _amend(self, shift: Shift, condition: str) -> None:
        """Players learn from a correction that an NPC's fall was not as they saw it."""
        shift.condition = condition
        if shift.blow:
            shift.blow.felled = shift.was != condition


def _label_of_amount(attempt: Attempt | None) -> str:
    return attempt.label if attempt and attempt.is_amount else ""
