"""lend, reclaim and ask: what the GM hands to the players."""

from functools import partial

from journal.errors import Refusal
from journal.events import SECRET
from journal.events.characters import CharacterLent, CharacterReclaimed, SheetShown
from journal.events.story import RollAsked
from journal.language.line import TOLD, as_word
from journal.table.command import Command
from journal.table.grammar.options import Names, Options
from journal.table.grammar.verb import Verb, a_character
from journal.table.grammar.words import Words
from journal.table.scribe import Scribe
from journal.table.seating import LENT, Ask
from journal.table.secrecy.rehearsal import Rehearsal
from journal.table.sessions import ensure_session
from journal.table.state import Character
from journal.table.system import RuleSystem
from journal.text import fold


def read_lend(words: Words) -> Command:
    """`lend Kor to Ysa` and `lend Kor Ysa` are `lend Kor to=Ysa`."""
    lent = words.character()
    words.take(lambda token: fold(str(token)) in TOLD and not words.state.named(token.text))
    others = words.characters()
    command = words.command([lent])
    borrowers = tuple(dict.fromkeys([*(one.id for one in others), *command.words("to")]))
    if not borrowers:
        raise Refusal("players.missing-borrower", word=as_word(lent.name))
    return command._replace(options=(("to", borrowers),))


def lend(scribe: Scribe, command: Command) -> None:
    lent, borrowers = scribe.actor(command), list(map(scribe.character, command.words("to")))
    _require_known(lent, *borrowers)
    for one in borrowers:
        if one.kind != "pc" or one.id == lent.id:
            raise Refusal("players.not-a-borrower", name=one.name, word=as_word(lent.name))
    ids = [one.id for one in borrowers]
    if scribe.veil:
        scribe.conceal([*dict.fromkeys([*ids, *scribe.veil.to])])
    scribe.emit(CharacterLent, who=lent.id, targets=ids, text=command.text)
    if lent.kind == "npc" and lent.sheet is not None:
        values, edition = {**lent.sheet, **lent.pools}, lent.edition
        scribe.emit(
            SheetShown,
            audience=SECRET,
            to=ids,
            veils=[],
            who=lent.id,
            values=values,
            edition=edition,
        )


def reclaim(scribe: Scribe, command: Command) -> None:
    lent = scribe.actor(command)
    if not (borrowers := LENT.of(scribe.state).get(lent.id)):
        raise Refusal("players.not-lent", name=lent.name, word=as_word(lent.name))
    if scribe.veil:
        scribe.conceal([*dict.fromkeys([*borrowers, *scribe.veil.to])])
    scribe.emit(CharacterReclaimed, who=lent.id, text=command.text)


def read_ask(roll: Verb, words: Words) -> Command:
    """The words of a roll. With no name, and outside a fight, it is for all."""
    command = roll.read(words)._replace(verb="ask")
    if command.gives_a_result():
        raise Refusal("players.ask-has-dice")
    everyone = (one.id for one in words.state.present_pcs() if not one.hidden)
    if not (who := command.who or tuple(everyone)):
        raise Refusal("table.missing-name")
    return command._replace(who=who)


def ask(roll: Verb, scribe: Scribe, command: Command) -> None:
    """A secret one is told to those asked, and each answers for the GM's ears alone."""
    asked = scribe.cast(command)
    _require_known(*asked, *map(scribe.character, roll.options.ids(command)))
    wanted = command._replace(verb="roll", who=(), text="", secret=False, told=(), overrule=False)
    if any(scribe.character(id).kind != "pc" for id in _opposed(roll, command)):
        raise Refusal("players.ask-against-npc")
    told = list(scribe.veil.to if scribe.veil else ())
    for one in asked:
        players = [*([one.id] if one.kind == "pc" else ()), *LENT.of(scribe.state).get(one.id, ())]
        if not players:
            raise Refusal("players.nobody-to-ask", name=one.name, word=as_word(one.name))
        told += players
        # A roll that could not be made is the GM's to hear of, now.
        trial = Rehearsal(scribe.state, scribe.world, scribe.entry)
        trial.overrule = scribe.overrule
        roll.decide(trial, wanted._replace(who=(one.id,)))
    if scribe.veil:
        scribe.conceal([*dict.fromkeys(told)])
    ensure_session(scribe)
    scribe.emit(RollAsked, targets=command.who, command=wanted.as_json(), text=command.text)


def answer_to(waiting: Ask) -> Command:
    """The roll that a seat's button plays."""
    roll = Command.from_json(waiting["command"])
    return roll._replace(who=(waiting["who"],), text=waiting["text"])


def _opposed(roll: Verb, command: Command) -> tuple[str, ...]:
    """Whose score `vs=` takes off the roll."""
    value = command.value("vs")
    return () if value is None else roll.options.kinds["vs"].ids(value)


def _require_known(*characters: Character) -> None:
    for one in characters:
        if one.hidden:
            raise Refusal("players.unknown-to-players", name=one.name, word=as_word(one.name))


def verbs(system: RuleSystem) -> list[Verb]:
    roll = next(verb for verb in system.verbs if verb.name == "roll")
    verb = partial(Verb, topic="players", yields=True)
    to = Options({"to": ("pour", Names())}, whole=True)
    asking = partial(ask, roll), partial(read_ask, roll), roll.terms, roll.options
    return [
        verb("ask", "demande", "dice", *asking),
        verb("lend", "prete", "characters", lend, read_lend, options=to),
        verb("reclaim", "reprends", "characters", reclaim, a_character, short="reprend"),
    ]
