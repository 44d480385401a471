"""`gender=`, `aka=`, `player=`, `in=` and `out=`: what is said of a character, off the sheet."""

from journal.events import SECRET
from journal.events.characters import CharacterDetailed, CharacterNicknamed
from journal.language.lexicon import Lexicon
from journal.language.line import Token
from journal.table import names
from journal.table.command import Command
from journal.table.grammar.options import TEXT, Choice, Options, Texts
from journal.table.scribe import Scribe
from journal.table.secrecy.permits import on_own_sheet
from journal.table.system import RuleSystem
from journal.table.world.editing import record_membership
from journal.table.world.naming import MEMBERSHIP

KEYS = ("gender", "aka", "player", "in", "out")
GENDERS = Lexicon(
    {
        "m": "m masculin masculine male homme man il he",
        "f": "f feminin feminine female femme woman elle she",
        "n": "n neutre neutral neuter iel they it",
    },
    whole=True,
)
_FRENCH_GENDER = "genre"
_OF_THE_GM = ("aka", "in", "out")


def options(system: RuleSystem) -> Options:
    """Where a system has its own `genre=`, the value tells the two apart: see `as_gender`."""
    french = "sexe" if system.sheet_keys.exact(_FRENCH_GENDER) else f"{_FRENCH_GENDER} sexe"
    rows = {
        "gender": (french, Choice(GENDERS)),
        "aka": ("dit dite surnom", Texts()),
        "player": ("joueur joueuse", TEXT),
    }
    return Options(rows, whole=True) | MEMBERSHIP


def as_gender(token: Token) -> Token:
    is_gender = token.key == _FRENCH_GENDER and GENDERS.exact(token.text)
    return token._replace(key="gender") if is_gender else token


def may_set(scribe: Scribe, command: Command, player: str) -> bool:
    """Names are the GM's to give: a player told that one is taken would learn of a hidden one."""
    return on_own_sheet(scribe, command, player) and not any(map(command.has, _OF_THE_GM))


def record(scribe: Scribe, command: Command, who: str) -> None:
    gender, player = command.word("gender"), command.word("player")
    if gender or player:
        scribe.emit(CharacterDetailed, who=who, gender=gender, player=player)
    for name in (name for listed in command.words("aka") for name in names.split(listed) or [""]):
        name = names.vet(scribe.state, name, who)
        if who in scribe.state.concealed and scribe.veil is None:  # it may give the true one away
            scribe.emit(
                CharacterNicknamed, audience=SECRET, veils=[scribe.entry], who=who, name=name
            )
        else:
            scribe.emit(CharacterNicknamed, who=who, name=name)
    record_membership(scribe, command, scribe.character(who))
