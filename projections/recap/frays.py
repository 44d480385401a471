"""Where each fight begins and ends in the story, whether or not the GM said so."""

from journal.events import Event, harm_of, has_roll, is_a, subjects
from journal.events.combat import CombatEnded, CombatLeft
from journal.table.history import Entry
from journal.table.state import FIT, Combat, State
from projections.recap.beats import Battle, Beat, Fray, Piece, Stage
from projections.recap.model import Quote
from projections.recap.voice import Voice

_FIGHTING = ("combat.", "initiative.", "round.", "turn.", "action.")


class Frays:
    """`combat end` may be forgotten, so a fight holds only what comes before its last move."""

    def __init__(self, voice: Voice) -> None:
        self.count = 0
        self._voice = voice
        self._fray: Fray | None = None
        self._stage: Stage | None = None  # that of its latest part

    def place_for(self, entry: Entry, stage: Stage) -> list[Piece]:
        """The beats that the entry's own should join: a fight's, or else the scene's."""
        combat = entry.after.combat or entry.before.combat
        moves = list(filter(_is_a_move, entry.standing)) if combat else []
        fray = self._fray if combat and self._fray and self._fray.began == combat.entry else None
        if not (combat and moves):
            return stage.beats
        is_over = self._is_settled(entry.before)
        is_elsewhere = fray is None or stage is not self._stage
        if (is_over or is_elsewhere) and not _is_fresh(entry, moves, is_over=is_over):
            if fray:
                self._note(entry, moves, fray)
            return stage.beats
        if fray is None or (is_over and is_elsewhere):
            fray = self._open(entry, combat, is_new=is_over)
        if is_elsewhere:
            bearings = self._voice.bearings(entry, moves[0])
            label = bearings["label"] if combat.entry == entry.number else ""
            part = Battle(entry=entry.number, label=label, secret=bearings["secret"], fray=fray)
            fray.parts.append(part)
            stage.beats.append(part)
            self._stage = stage
        part = fray.parts[-1]
        part.beats += self._take_what_follows(stage, part)
        fray.rounds = combat.round
        self._enlist(fray, entry, combat, moves)
        self._note(entry, moves, fray)
        return part.beats

    def close(self, last: Stage) -> None:
        """At the end of the session's entries."""
        fray = self._fray
        if fray and fray.ending is None and last is self._stage:
            after = last.beats[last.beats.index(fray.parts[-1]) + 1 :]
            fray.is_suspended = all(isinstance(one, Quote) for one in after)

    def _is_settled(self, state: State) -> bool:
        fighters = filter(None, map(state.find, state.combat.initiative if state.combat else ()))
        foes = [self._voice.view.system.state_of(one) for one in fighters if one.kind != "pc"]
        return bool(foes) and FIT not in foes

    def _open(self, entry: Entry, combat: Combat, *, is_new: bool) -> Fray:
        resumed = combat.entry != entry.number and not is_new
        self.count += not resumed
        first_round = combat.round if is_new else 1
        self._fray = Fray(began=combat.entry, resumed=resumed, first_round=first_round)
        return self._fray

    def _enlist(self, fray: Fray, entry: Entry, combat: Combat, moves: list[Event]) -> None:
        """Whoever was down before it began is none of its casualties."""
        state_of = self._voice.view.system.state_of
        blows = (move for move in moves if has_roll(move) or harm_of(move))
        brawlers = (id for blow in blows for id in subjects(blow))
        for id in [*fray.fighters, *combat.initiative, *brawlers]:
            was, now = entry.before.find(id), entry.after.find(id)
            known = self._voice.id_today(id)
            is_in = known in fray.fighters or fray.resumed or not was or state_of(was) == FIT
            if now and is_in:
                fray.fighters[known] = state_of(now)

    def _note(self, entry: Entry, moves: list[Event], fray: Fray) -> None:
        for event in moves:
            if is_a(event, CombatLeft):
                fray.left.append(self._voice.id_today(event["who"]))
            elif is_a(event, CombatEnded):
                fray.ending = Beat(**self._voice.bearings(entry, event))

    @staticmethod
    def _take_what_follows(stage: Stage, part: Battle) -> list[Piece]:
        start = len(stage.beats)
        while stage.beats[start - 1] is not part:
            start -= 1
        taken, stage.beats[start:] = stage.beats[start:], []
        return taken


def _is_fresh(entry: Entry, moves: list[Event], *, is_over: bool) -> bool:
    """Whether the entry is news of fighting, and no late tidying of a fight already told."""
    if entry.after.combat is None:
        return False
    is_an_assault = any(has_roll(one) or one["type"] == "initiative.set" for one in moves)
    return is_an_assault or not (is_over or all(map(harm_of, moves)))


def _is_a_move(event: Event) -> bool:
    if has_roll(event):
        return event["roll"].get("purpose") == "attack"
    return event["type"].startswith(_FIGHTING) or harm_of(event) > 0
