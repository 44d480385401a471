"""Deciding a player's line: within their rights, and telling them nothing that they cannot see."""

from contextlib import suppress

from journal.errors import Refusal
from journal.events import SECRET, Event, is_correction, keys_of
from journal.language.line import read_opening
from journal.messages import Message
from journal.table import blows
from journal.table.command import Command
from journal.table.decide import Decision, Request, decide
from journal.table.history import Entry, History
from journal.table.interpreter import Interpreter
from journal.table.scribe import Scribe, World
from journal.table.secrecy.permits import gm_only, in_own_turn
from journal.table.secrecy.rehearsal import Acts, is_thrown, not_allowed, rehearse
from journal.table.state import State

_UNDO_REACH, _UNDO_WINDOW = 320, 16  # entries


class Player:
    """`past` and `known` are the history and the table as this character's player knows them."""

    def __init__(
        self, interpreter: Interpreter, past: History, known: State, id: str | None = None
    ) -> None:
        """`id` is their character's, if `past` is not that character's own."""
        self._interpreter = interpreter
        self._past = past
        self._known = known
        self._id = id or past.audience.name

    def refuse_gms_words(self, line: str) -> None:
        """Before the line is read: how to put it right is no help to someone who may not say it."""
        grammar, is_gms = self._interpreter.grammar, False
        with suppress(Refusal):
            head, rest = read_opening(line)[-2:]
            # A mere prefix may be the first word of a sentence.
            verb = grammar.exact(head)
            is_name = verb and verb.yields and self._known.named(head.text)
            is_gms = bool(verb and verb.may is gm_only and not is_name)
            is_gms = is_gms or grammar.parse(self._known, head, rest)[1].overrule
        if is_gms:
            raise Refusal("table.not-allowed")

    def rehearse(self, command: Command, world: World) -> tuple[Command, list[Message]]:
        """Gives the command as it will be decided, and its warnings."""
        acts = self._acts(command)
        shares = [share for shares in acts for share in shares]
        is_gms = any(verb.may is gm_only or act.has("file") for verb, act in shares)
        if is_gms or command.overrule or command.prep:
            raise Refusal("table.not-allowed")
        if set(command.told) - {self._id}:
            raise not_allowed("told")
        if command.secret:
            command = command._replace(told=(self._id,))
        if command.verb == "undo":
            return command._replace(entry=self._line_to_undo(command.entry).number), []
        theirs = world._replace(past=self._past)
        return command, rehearse(self._known, command, acts, self._id, theirs)

    def decide(self, truth: State, request: Request, world: World) -> Decision:
        """`truth` and `world.past` are the GM's."""
        command, warnings = self.rehearse(request.command, world)
        try:
            decision = self._decide(truth, request._replace(command=command), world)
        except Refusal as refusal:
            if refusal.is_of_the_store:
                raise
            raise Refusal("table.ask-the-gm") from None  # its cause is something they cannot see
        if command.entry and decision.consequences:
            decision = self._undone(decision, world.past.events(command.entry))
        return decision._replace(warnings=warnings)

    def _decide(self, truth: State, request: Request, world: World) -> Decision:
        scribe = Scribe(truth, world, truth.entry + 1)
        verb, last = self._acts(request.command)[-1][-1]
        if verb.may is in_own_turn and not in_own_turn(scribe, last, self._id):
            raise Refusal("table.not-allowed")  # the turn is a hidden fighter's
        table = truth if verb.name == "undo" else blows.only_known(truth, self._known)
        decision = decide(table, request, world)
        if not self._sees_own(decision.events[0]):
            raise Refusal("table.not-allowed")  # it would follow from a secret
        if table is not truth:
            events = decision.events
            return decision._replace(state=world.past.fold(truth.fork(), events, events))
        return decision

    def _acts(self, command: Command) -> Acts:
        return [list(self._interpreter.acts(act)) for act in command.acts()]

    def _sees_own(self, typed: Event) -> bool:
        """The typed line is the GM's to read, but it bears the veil of its entry."""
        return "veils" not in typed or self._past.audience.sees({**typed, "audience": SECRET})

    def _line_to_undo(self, named: int | None) -> Entry:
        entry = self._latest_line()
        if entry is None or named not in (None, entry.number):
            raise not_allowed("undo")
        if any(map(is_thrown, entry.events)):
            raise not_allowed("dice", entry=entry.number)
        return entry

    def _latest_line(self) -> Entry | None:
        """Of this session, and still standing."""
        head = self._known.entry
        for last in range(head, max(0, head - _UNDO_REACH), -_UNDO_WINDOW):
            first = max(1, last - _UNDO_WINDOW + 1)
            for entry in reversed(list(self._past.entries(first, last, head))):
                is_own = entry.events[0].get("author") == self._id
                if is_own and not entry.voided and not is_correction(entry.events):
                    return entry if entry.session == self._known.session else None
        return None

    def _undone(self, decision: Decision, target: list[Event]) -> Decision:
        """What rests on a line is the GM's to strike, even where its author cannot see it."""
        found, number = decision.consequences, target[0]["entry"]
        assert found
        if any(map(is_thrown, target)):
            raise not_allowed("dice", entry=number)
        is_fixed = any("place" in event for event in found.struck)
        carries = any("carried" in keys_of(event) for event in decision.events)
        if found.fallen or found.drifts or is_fixed or carries:
            raise not_allowed("follows", entry=number)
        struck = list(filter(self._past.audience.sees, found.struck))
        return decision._replace(consequences=found._replace(state=self._known, struck=struck))
