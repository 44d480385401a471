"""From a system's declarations to buttons, each holding the words of an exact line.

A page puts a line together in this order: a tray's `head`, its button's `words`, the targets, the
picks, the dice, then the free text.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple
from zlib import crc32

from journal.errors import Refusal
from journal.language.line import as_word
from journal.messages import Message, Text, render
from journal.table.command import Command
from journal.table.controls import Action, Group, Pad, Pick
from journal.table.interpreter import interpreter_of
from journal.table.scribe import World
from journal.table.secrecy.player import Player
from journal.table.secrecy.rehearsal import Rehearsal
from journal.table.state import Character
from journal.view import View


class Option(NamedTuple):
    label: Text
    words: str
    score: int | str | None = None
    help: Text | None = None
    spreads: bool = False
    is_unlikely: bool = False


class Row(NamedTuple):
    title: Text
    options: list[Option]
    takes: str
    balanced: bool = False


class Tray(NamedTuple):
    """What slides up when a line needs a choice, some dice or some text."""

    id: str
    head: str
    tail: str = ""  # free text that is known already
    rows: Sequence[Row] = ()
    targets: Sequence[Option] = ()
    pad: Pad | None = None
    text: Text | None = None
    amount: bool = False  # it takes a number, or dice that give one
    may_hide: bool = False
    go: str = "go"  # the message on its last button, unless it has a pad


class Button(NamedTuple):
    """With no tray it plays its `line`, and so it does if the tray is only for physical dice."""

    label: Text
    line: str = ""
    tray: Tray | None = None
    words: str = ""
    score: int | str | None = None
    note: Text | None = None
    sure: Text | None = None  # what to ask first, where no undo would take back what was seen


class Maker:
    """Makes buttons for one view's speaker, and knows only what they know."""

    def __init__(self, view: View) -> None:
        self.view, self.state = view, view.now
        self._interpreter = interpreter_of(view.system, view.lang)
        self.verbs = self._interpreter.grammar.verbs

    def line(self, command: Command) -> str:
        return self._interpreter.exact_line(command, self.state)

    def name(self, character: Character) -> str:
        return as_word(character.name)

    def allows(self, command: Command, *, wary: bool = False, by: str | None = None) -> bool:
        """Tries it with blank dice. If `wary`, a warning is enough to say no.

        In the view of all the players, `by` is the character whose player would try.
        """
        view, session = self.view, self.state.latest_session()
        now = session.time if session else "2000-01-01T00:00:00+00:00"
        world = World(self._interpreter, view.history, now, bytes, str)
        try:
            if view.audience.is_gm:
                scribe = Rehearsal(self.state, world, self.state.entry + 1)
                self._interpreter.perform(scribe, command)
                warnings = scribe.warnings
            else:
                player = Player(self._interpreter, view.history, self.state, view.speaker or by)
                _, warnings = player.rehearse(command, world)
        except Refusal:
            return False
        return not (wary and warnings)

    def offered(self, actions: Iterable[Action], *, wary: bool = False) -> list[Button]:
        return [self.button(one) for one in actions if self.allows(_filled(one), wary=wary)]

    def button(self, action: Action, note: Text | None = None) -> Button:
        asks = action.groups or action.text
        tray = self.tray(action) if asks or action.pad is not None else None
        return Button(action.label, "" if asks else self.line(action.command), tray, note=note)

    def tray(self, action: Action, trial: Command | None = None) -> Tray:
        """`trial` is a whole line of this action, on which to try the picks that cost something."""
        command = action.command
        head, rows = self.line(command._replace(text="")), []
        for group in action.groups:
            picks = (one for one in group.picks if self._is_affordable(trial or command, one))
            if options := [self.option(command.verb, one) for one in picks]:
                rows.append(Row(group.title, options, group.takes, group.balanced))
        id = f"{crc32(f'{head} {command.text} {render(action.label, self.view.lang)}'.encode()):x}"
        return Tray(id, head, command.text, rows, pad=action.pad, text=action.text)

    def option(self, verb: str, pick: Pick) -> Option:
        words = self.line(with_pick(Command(verb), pick)).partition(" ")[2]
        return Option(pick.label, words, pick.score, pick.help, pick.spreads)

    def amounts(self, label: Text, command: Command, groups: Sequence[Group] = ()) -> Tray:
        most = self.view.system.controls.most_harm
        numbers = [Pick(str(one), digits=str(one)) for one in range(1, most + 1)]
        groups = [*groups, Group(Message("pages.how-much"), numbers, "last")]
        return self.tray(Action(label, command, groups))._replace(amount=True)

    def _is_affordable(self, trial: Command, pick: Pick) -> bool:
        return not pick.costs or self.allows(with_pick(trial, pick))


def _filled(action: Action) -> Command:
    """With some answer to each question that it must ask."""
    command = action.command._replace(text="…") if action.text else action.command
    needed = (one.picks[0] for one in action.groups if one.takes in ("needed", "last"))
    return reduce(with_pick, needed, command)


def with_pick(command: Command, pick: Pick) -> Command:
    return command._replace(
        terms=(*command.terms, *pick.terms),
        options=(*command.options, *pick.options),
        notation=pick.notation or command.notation,
        modifiers=(*command.modifiers, *pick.modifiers),
        digits=pick.digits or command.digits,
    )
