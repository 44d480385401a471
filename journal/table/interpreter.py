"""One rule system's verbs at work: a command is performed, printed, or found again in an entry."""

from collections.abc import Iterator
from functools import cache

from journal.errors import Refusal
from journal.events import GM
from journal.events.record import LineRemarked, LineTyped
from journal.events.story import NoteWritten
from journal.table import turns
from journal.table.command import Command
from journal.table.grammar import printing
from journal.table.grammar.verb import Verb
from journal.table.grammars import grammar_of
from journal.table.scribe import Scribe
from journal.table.secrecy import preparation
from journal.table.secrecy.asides import without_asides
from journal.table.state import State
from journal.table.system import RuleSystem
from journal.table.world import knowledge


class Interpreter:
    def __init__(self, system: RuleSystem, lang: str) -> None:
        self.system = system
        self.grammar = grammar_of(system)
        self.lang = lang

    def perform(self, scribe: Scribe, command: Command) -> None:
        """Has each act's verb write its events."""
        command, asides = without_asides(command)
        if command.secret and not (scribe.replaying and scribe.veil):
            scribe.conceal(command.told)
        scribe.overrule = command.overrule
        scribe.says_secret |= command.secret
        before = scribe.state.fork() if scribe.state.combat or command.prep else None
        acts = list(self.acts(command))
        waiting = [id for verb, act in acts for id in preparation.waiting_among(scribe, verb, act)]
        for verb, act in acts:
            if command.prep:
                preparation.require_preparable(verb, act)
            for character in map(scribe.character, _involved(verb, act)):
                if character.id not in waiting:
                    scribe.involve(character)
        pages = knowledge.involve_pages(scribe, acts)
        was_open, session = scribe.veil is None, scribe.session
        if was_open:
            preparation.bring_on(scribe, waiting)
            knowledge.bring_on(scribe, pages)
        self._decide_each(scribe, command)
        if was_open and scribe.veil and (waiting or pages or len(acts) > 1):
            scribe.start_over()  # it follows a secret after all, and an entry is secret as a whole
            scribe.session = session
            if waiting or pages:
                scribe.conceal()
            self._decide_each(scribe, command)
        for aside in asides:
            scribe.emit(NoteWritten, audience=GM, text=aside)
            scribe.warn("table.aside", text=aside)
        if before and command.prep:
            preparation.set_aside(scribe, before)
        elif before and not scribe.consequences:
            turns.hold_first_turn(scribe, before)

    def acts(self, command: Command) -> Iterator[tuple[Verb, Command]]:
        for act in command.acts():
            verb = self.grammar.verb(act.verb)
            if verb.in_turn and len(act.who) > 1:
                _refuse_shared_dice(act)
                yield from ((verb, act._replace(who=(id,))) for id in act.who)
            else:
                yield verb, act

    def _decide_each(self, scribe: Scribe, command: Command) -> None:
        for act in command.acts():
            verb = self.grammar.verb(act.verb)
            _decide_shares(
                scribe, verb, [act] if verb.at_once else [one for _, one in self.acts(act)]
            )

    def command_of(self, line: LineTyped, state: State) -> Command:
        if "command" in line:
            return Command.from_json(line["command"])
        return self.grammar.read(state, line["text"], stored=True).command

    def understood(self, line: LineTyped, state: State, *, to_edit: bool = False) -> str:
        """A line of format 1 was exact as typed."""
        if "command" not in line:
            return line["text"]
        command = Command.from_json(line["command"])
        return self.exact_line(command.to_edit() if to_edit else command, state)

    def read_back(self, command: Command, state: State) -> Command:
        return printing.read_back(self.grammar, command, state)

    def exact_line(self, command: Command, state: State) -> str:
        return printing.exact_line(self.grammar, command, state, self.lang)


interpreter_of = cache(Interpreter)


def _refuse_shared_dice(act: Command) -> None:
    if act.verb == "roll" and act.gives_a_result():
        raise Refusal("table.one-hand")


def _involved(verb: Verb, act: Command) -> Iterator[str]:
    """`reveal` names a hidden character in order to end the secret."""
    if verb.group != "secrets":
        yield from act.who
        yield from verb.options.ids(act)


def _decide_shares(scribe: Scribe, verb: Verb, shares: list[Command]) -> None:
    """Whoever is excused sits it out, as long as somebody is left."""
    excused = 0
    for act in shares:
        scribe.begin_act()
        try:
            verb.decide(scribe, act)
        except Refusal as refusal:
            excused += 1
            if refusal.code not in verb.excuses or excused == len(shares):
                raise
            scribe.warn("table.sits-out", name=scribe.actor(act).name, why=refusal.cause)
            continue
        if text := scribe.unsaid(act.text):
            scribe.emit(LineRemarked, text=text)
