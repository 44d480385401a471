"""From what was typed to a `Command`, with the names that the speaker knows.

The exact language is tried first. Plain speech has its turn when that fails for its words, and
never to get round a rule.
"""

import re
from collections.abc import Callable
from typing import Protocol, TypeVar

from journal.errors import Breach, Refusal
from journal.language.line import read_opening
from journal.messages import Message
from journal.table import names
from journal.table.command import Command
from journal.table.grammar.reading import PREP, Reading
from journal.table.history import History
from journal.table.interpreter import Interpreter
from journal.table.second_thoughts import SecondThoughts
from journal.table.state import State
from journal.table.system import RuleSystem

Outcome = TypeVar("Outcome")
# Tries an exact line and stores nothing: gives it as the table would print it, and its refusal.
Rehearse = Callable[[str], tuple[str, Refusal | None]]

# What a verb refuses, and that other words for the same act would not get.
_FOR_ITS_WORDS = (  # compiled at the first refusal
    r"(unknown|missing|not-a)-.*|.*-faces|faces-or-total|impossible-face|bad-(time|date)|start-or-end"
    r"|reserved-name|nothing-to-set|no-dice-left|no-hit-to-land|no-blow"
)


class Listener(Protocol):
    """Plain speech, which journal.speech provides."""

    def exact_line(self, line: str, refused: Refusal) -> str: ...

    def readings(self, line: str) -> list[str]: ...

    def is_whole(self, line: str) -> bool: ...


Listen = Callable[[RuleSystem, State, str | None, Rehearse], Listener]


class Understanding:
    """`past` and `state` are as the speaker sees them. `try_out` decides and stores nothing."""

    def __init__(
        self,
        interpreter: Interpreter,
        past: History,
        state: State,
        try_out: Callable[[Command], object],
        listen: Listen,
    ) -> None:
        self._interpreter, self._grammar = interpreter, interpreter.grammar
        self._system = interpreter.system
        self._past, self._state = past, state
        self._speaker = None if past.audience.is_gm else past.audience.name
        self._try_out, self._listen = try_out, listen

    def settle(self, line: str, decide: Callable[[Command], Outcome]) -> tuple[Reading, Outcome]:
        reading = None
        try:
            reading = self._read(self._state, line, self._think_twice)
            return reading, decide(reading.command)
        except Refusal as refusal:
            is_unread = reading is None and refusal.cause.key.startswith(("language.", "dice."))
            if not (is_unread or _is_for_its_words(refusal)):
                raise
            spoken = self._spoken(line, refusal)
        reading = self._read(self._state, spoken, self._exact)
        return reading._replace(was_speech=True), decide(reading.command)

    def foresee(self, line: str) -> Reading:
        """How the line would be understood, whatever the rules would then say."""

        def check_words(command: Command) -> None:
            try:
                self._try_out(command)
            except Refusal as refusal:
                if _is_for_its_words(refusal):
                    raise

        return self.settle(line, check_words)[0]

    def _read(self, state: State, line: str, read_line: Callable[[State, str], Reading]) -> Reading:
        reading = read_line(state, line)
        if reading.command.verb != "fix" or self._speaker:
            return reading
        from journal.table.corrections.editing import read_fix

        lang = self._interpreter.lang
        return read_fix(self._system, self._grammar, self._past, state, reading, read_line, lang)

    def _exact(self, state: State, line: str) -> Reading:
        return self._grammar.read(state, line, self._speaker)

    def _rehearsal(self, state: State, opening: str = "", *, decides: bool = True) -> Rehearse:
        def rehearse(line: str) -> tuple[str, Refusal | None]:
            line = opening + line
            try:
                command = self._read(state, line, self._exact).command
                line = self._interpreter.exact_line(command, state)
                if decides:
                    self._try_out(command)
            except Refusal as refusal:
                if refusal.is_of_the_store:
                    raise
                return line, refusal
            return line, None

        return rehearse

    def _spoken(self, line: str, refused: Refusal) -> str:
        """What follows `fix 41` or `prep` is a line in its turn."""
        verb, rest = self._verb_of(line)
        state, said = self._state, rest if verb == PREP else line
        is_fix = verb == "fix" and not self._speaker
        if is_fix:
            from journal.table.corrections.editing import state_for_fix

            state, said = state_for_fix(self._past, state, self._exact(state, line).command)
        rehearse = self._rehearsal(self._state, line.removesuffix(said))
        listener = self._listen(self._system, state, self._speaker, rehearse)
        if not said or (is_fix and not listener.is_whole(said)):
            raise refused
        return listener.exact_line(said, refused)

    def _verb_of(self, line: str) -> tuple[str | None, str]:
        try:
            opening = read_opening(line)
            verb, _ = self._grammar.parse(self._state, opening.head, opening.rest)
        except Refusal:
            return None, ""
        return verb.name, opening.rest.strip()

    def _think_twice(self, state: State, line: str) -> Reading:
        """The exact reading, unless it is one of the few that nobody means."""
        exact = self._exact(state, line)
        command, head = exact.command, read_opening(line).head
        if command.prep:
            return exact
        is_short = command.verb == "roll" and not self._grammar.is_verb(state, head)
        by_a_word = is_short and not (
            state.named(head.text) or names.starting_with(state, head.text)
        )
        thoughts = SecondThoughts(self._system, line, command, is_short, by_a_word)
        other = self._heard(state, line, command) if thoughts.asks_speech else None
        if thoughts.is_private_note(other):
            is_permitted = other and other.secret and not (self._speaker and other.told)
            hidden = other if other and is_permitted else command._replace(secret=True)
            return Reading(hidden, [Message("speech.made-secret", entry=state.entry + 1)], True)
        if other and thoughts.yields_to(other):
            return Reading(other, (), True)
        doubts = thoughts.warnings(
            state,
            other,
            lambda one: self._interpreter.exact_line(one, state),
            lambda one: self._rehearsal(state, decides=False)(one)[0],
        )
        return exact._replace(doubts=[*exact.doubts, *doubts])

    def _heard(self, state: State, line: str, exact: Command) -> Command | None:
        """The one other reading that plain speech has, if it has just one."""
        rehearse = self._rehearsal(state, decides=False)
        listener = self._listen(self._system, state, self._speaker, rehearse)
        commands = [self._exact(state, one).command for one in listener.readings(line)]
        return commands[0] if len(commands) == 1 and commands[0] != exact else None


def _is_for_its_words(refusal: Refusal) -> bool:
    is_other = isinstance(refusal, Breach) or refusal.is_of_the_store
    return not is_other and bool(re.fullmatch(_FOR_ITS_WORDS, refusal.code))
