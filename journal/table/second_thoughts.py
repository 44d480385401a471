"""Lines that the exact language reads, but that a GM may well have meant otherwise.

These checks run on every line, so they are cheap: plain speech is loaded only if one of them asks.
"""

import re
from collections.abc import Callable, Iterator

from journal.language.line import as_word
from journal.messages import Message
from journal.table.command import Command
from journal.table.state import State
from journal.table.system import RuleSystem
from journal.text import fold

# These are slow to compile, and few lines need them.
_PRIVATE = r"(?:secrete?s?|privee?|private|confidentiel(?:le)?|confidential)"
_MARKED = (
    rf"(?:(?:du|de|pour le|for the|for)\s+)?(?:mj|gm|dm)\b|\?|[(\[]\s*(?:{_PRIVATE}|mj|gm|dm)\b"
    rf"|[(\[]?(?:{_PRIVATE}|cachee?|perso|hidden|pour moi|to self|for me)\s*[:)\],–—-]"
)
# Wherever they stand in a note: a mark that is set off from its sentence, or a plain order.
_WITHHELD = (
    rf"(?:[,;.(\[–—]|\s-)\s*(?:(?:en|in|top) )?(?:{_PRIVATE}|mj|gm|dm|hidden)\s*(?:[)\]]|\W*$)"
    r"|\b(?:(?:gm|dm|st)(?: eyes)?[ -]only|mj (?:seulement|uniquement)|pour le mj"
    r"|(?:not|don'?t|never) (?:for|tell|show|reveal to) (?:the )?(?:players|pcs)"
    r"|(?:hidden|secret|hide|keep(?: it| this)?) from (?:the )?(?:players|pcs)"
    r"|(?:players|pcs) (?:don't|do not|must not|mustn't) know"
    r"|(?:(?:pas|rien) (?:\w+ )?(?:dire|montrer|reveler)|cache[er]?) aux (?:joueurs|pjs?)"
    r"|pas pour les (?:joueurs|pjs?)|(?:joueurs|pjs?) ne (?:le )?(?:savent|doivent) pas)\b"
)
_ADDRESSED = r"(?:pour|a|for|to) [^:]{1,60}:"
_ENDS_IN_SECRET = r"\b(secrete?|mj|gm)\W*$"
_NUMBERS = r"\d+(?:(?:\s*[,+]\s*|\s+(?:et|and)\s+|\s+)\d+)+"
_SCORED = r"([^\W\d_]+)\s*=?\s*\d"
_NUMBER = r"\b\d"


class SecondThoughts:
    """`is_short` is for a line that opens on a name, and so is taken for a roll.

    `by_a_word` says that it is a later word of the name, which format 1 never took for a roll.
    """

    def __init__(
        self, system: RuleSystem, line: str, command: Command, is_short: bool, by_a_word: bool
    ) -> None:
        self._system, self._line, self._command, self._is_short = system, line, command, is_short
        thrown = command.gives_a_result()
        self._is_unthrown = command.verb in ("roll", "attack") and not (thrown or command.then)
        is_plain = self._is_unthrown and not (command.notation or command.options)
        self._is_plain = is_short and is_plain and len(command.who) == 1
        self._is_bare = self._is_plain and not (command.terms or command.modifiers)
        self._by_a_word = by_a_word
        self._is_said = self._is_bare and by_a_word and bool(command.text)
        self._note = fold(command.text) if command.verb == "note" else ""
        self._names_a_pool = len(command.terms) == 1 and command.terms[0] in system.pool_words

    @property
    def asks_speech(self) -> bool:
        command = self._command
        return bool(
            self._is_marked()
            or (self._note and re.match(_ADDRESSED, self._note))
            or self._is_quote()
            or self._counts_a_pool()
            or self._has_numbers_in_text()
            or (self._is_short and self._names_a_pool and command.digits)
            or (self._is_unthrown and (command.text.isdecimal() or self._lists_numbers()))
        )

    def is_private_note(self, spoken: Command | None) -> bool:
        """`note MJ : …`, `note pour Kor : …`: a doubt about secrecy is settled for secrecy."""
        is_whisper = bool(self._note and spoken and spoken.told)
        return not self._command.secret and (self._is_marked() or is_whisper)

    def yields_to(self, spoken: Command) -> bool:
        is_read_through = spoken.text != self._command.text and spoken.verb != "quote"
        may_be_read = self._by_a_word or self._command.verb == spoken.verb == "initiative"
        return (
            self._is_quote()
            or self._counts_a_pool()
            or (may_be_read and self._has_numbers_in_text() and is_read_through)
        )

    def warnings(
        self,
        state: State,
        spoken: Command | None,
        printed: Callable[[Command], str],
        reworded: Callable[[str], str],
    ) -> Iterator[Message]:
        """For a line that keeps its exact meaning. `reworded` translates an exact line."""
        command = self._command
        if self._describes_a_sheet():
            yield Message("speech.sheet-in-description", text=command.text)
        if self._note and not command.secret and (ending := re.search(_ENDS_IN_SECRET, self._note)):
            yield Message("speech.ends-in-secret", word=ending[1], entry=state.entry + 1)
        name = state.characters[command.who[0]].name if self._is_plain else ""
        is_an_act = spoken and spoken.verb not in ("quote", "note", "whisper")
        if self._is_bare and command.text and not is_an_act:
            key, verb = ("told", "whisper") if command.secret else ("said", "quote")
            line = printed(Command(verb, command.who, text="…"))
            yield Message(f"speech.rolled-not-{key}", name=name, line=line)
        elif spoken:
            yield Message("speech.other-reading", read=printed(command), line=printed(spoken))
        elif change := name and self._as_change(as_word(name)):
            yield Message("speech.other-reading", read=printed(command), line=reworded(change))

    def _is_marked(self) -> bool:
        """Without a colon or brackets, `Secret passage found` opens a sentence."""
        if not self._note or self._command.secret:
            return False
        is_aside = (
            re.match(rf"(?:{_PRIVATE}|perso)\b", self._note) and self._command.text[0].islower()
        )
        return bool(is_aside or re.match(_MARKED, self._note) or re.search(_WITHHELD, self._note))

    def _is_quote(self) -> bool:
        command = self._command
        is_quoted = not command.secret and command.text.startswith(tuple('«"“„'))
        return self._is_said or (self._is_bare and is_quoted)

    def _describes_a_sheet(self) -> bool:
        """`npc Goule : force 3, vigueur 2`."""
        command = self._command
        is_blank = command.verb in ("pc", "npc") and not (command.options or command.ratings)
        scored = re.findall(_SCORED, command.text) if is_blank else ()
        return any(map(self._system.sheet_keys.exact, scored))

    def _counts_a_pool(self) -> bool:
        """`max -1 sang`."""
        return self._is_plain and self._names_a_pool and len(self._command.modifiers) == 1

    def _has_numbers_in_text(self) -> bool:
        """`initiative : Kor 10`, `Kor : -3 pv`, `Kor vigueur : 4 5`: the numbers may be meant."""
        command = self._command
        is_alone = command.verb == "initiative" and not self._line.partition(":")[0].split()[1:]
        if is_alone or self._is_bare:
            return bool(re.search(_NUMBER, command.text))
        return self._is_short and self._is_unthrown and self._lists_numbers()

    def _lists_numbers(self) -> bool:
        text = self._command.text
        return text[:1].isdecimal() and bool(re.fullmatch(_NUMBERS, text))

    def _as_change(self, name: str) -> str:
        """`Garde1 -4` may be a wound, and `Kor +1 vigueur` a trait raised."""
        modifiers, terms = self._command.modifiers, self._command.terms
        if len(modifiers) != 1 or self._command.text:
            return ""
        (by,) = modifiers
        if not terms:
            return f"wound {name} {-by}" if by < 0 else ""
        is_sign_first = re.search(r"\s[+-]\d+\s+[^\W\d]", self._line)
        if is_sign_first and len(terms) == 1 and terms[0] in self._system.sheet_keys:
            return f"set {name} {terms[0]}{'+' if by > 0 else '-'}={abs(by)}"
        return ""
