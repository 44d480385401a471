"""Finding a character by name, and vetting a new name."""

import re

from journal import dice
from journal.errors import Refusal
from journal.events.world import PLAIN
from journal.language.lexicon import NOTHING, Lexicon
from journal.language.line import OVERRULE, as_word
from journal.language.name_words import is_part_of, is_telling, words_of
from journal.table.secrecy.audience import AUDIENCES
from journal.table.state import PARTY, Character, State
from journal.text import closest, fold

MAX_NAME = 200
PARTY_WORDS = Lexicon({PARTY: "groupe"})


def starting_with(state: State, prefix: str) -> list[Character]:
    folded = fold(prefix)
    found = (state.find(state.names[n]) for n in _holding(state, folded) if n.startswith(folded))
    return list({one.id: one for one in found if one and folded and not one.retired}.values())


def with_word(state: State, word: str) -> list[Character]:
    """Those who have it in their name. The retired answer only if nobody else does."""
    telling = next(filter(is_telling, words_of(word)), None)
    likely = _holding(state, telling) if telling else ()
    found = (state.find(state.names[name]) for name in likely if is_part_of(word, name))
    bearers = list({one.id: one for one in found if one}.values())
    return [one for one in bearers if not one.retired] or bearers


def _holding(state: State, piece: str) -> list[str]:
    """A quick sieve: every line asks, of thousands of names."""
    return [one for one in state.names if piece in one] if piece in "".join(state.names) else []


def called(state: State, word: str) -> Character | None:
    """By a whole name or a whole word of one, where a prefix would be too little to go on."""
    if character := state.named(word):
        return character
    bearers = with_word(state, word)
    return bearers[0] if len(bearers) == 1 else None


def could_be(state: State, word: str) -> bool:
    """Whether `resolve` would find someone, or hesitate between several."""
    return bool(state.named(word) or starting_with(state, word) or with_word(state, word))


def resolve(state: State, word: str, terms: Lexicon = NOTHING) -> Character:
    """An exact name, else a prefix, or else a word of one. `terms` only adds to the suggestions."""
    if character := state.named(word):
        return character
    matches = starting_with(state, word) or with_word(state, word)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refusal("language.ambiguous", word=word, candidates=[one.name for one in matches[:8]])
    suggestions = closest(word, [*terms.spellings(), *(one.name for one in state.cast())])
    is_namelike = (
        word[:1].isalpha() and not dice.looks_like_notation(word) and not _is_reserved(word)
    )
    if not is_namelike:
        raise Refusal(
            "language.unknown-name", name=word, word=as_word(word), suggestions=suggestions
        )
    raise unknown_name(state, word, suggestions)


def unknown_name(state: State, word: str, suggestions: list[str]) -> Refusal:
    """A vault's note on a person has no sheet until a character takes its name."""
    named = state.page_named(word)
    pages = [named] if named else [one for one in state.known_pages() if is_part_of(word, one.name)]
    if len(pages) == 1 and pages[0].kind == PLAIN:
        name = pages[0].name
        return Refusal(
            "vault.unknown-name", name=word, page=name, word=as_word(name), suggestions=suggestions
        )
    return Refusal("table.unknown-name", name=word, word=as_word(word), suggestions=suggestions)


def is_secret_identity(state: State, word: str, character: Character) -> bool:
    """Whether `word` leads to them only by a `merge` or an `aka=` that players know not."""
    folded = fold(word)
    if folded in state.names:
        return _is_secret(state, folded)
    own = [name for name, id in state.names.items() if state.find(id) == character]
    begun = [name for name in own if name.startswith(folded)]
    meant = begun or [name for name in own if is_part_of(word, name)]
    return all(_is_secret(state, name) for name in meant)


def _is_secret(state: State, folded: str) -> bool:
    bearer = state.characters[state.names[folded]]
    is_known = folded == fold(bearer.alias or bearer.name)  # an aka may have become their name
    given = [entry for name, entry in bearer.aka.items() if fold(name) == folded and not is_known]
    secrets = [entry for entry in given if entry in bearer.secret_aka]
    while bearer.merged_into:
        secrets += filter(None, [bearer.secret_merge])
        given += filter(None, [bearer.open_merge])
        bearer = state.characters[bearer.merged_into]
    is_untold = not all(map(state.is_revealed_to_all, secrets))
    return is_untold or any(entry in state.hidden for entry in given)


def split(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",") if name.strip()]


def ids_in(state: State, listed: str | None) -> tuple[str, ...]:
    """Whoever `to=Ysa,Kor` names."""
    return tuple(resolve(state, name).id for name in split(listed or ""))


def vet(state: State, name: str, owner: str | None = None) -> str:
    """`name`, tidied, if a line could not mistake it for anything else."""
    name = " ".join(name.split())
    if _is_reserved(name):
        raise Refusal("table.reserved-name", name=name)
    if len(name) > MAX_NAME:
        raise Refusal("table.name-too-long", limit=MAX_NAME)
    other = state.named(name)
    if other and other.id != owner:
        key = "table.name-retired" if other.retired else "table.name-taken"
        raise Refusal(key, name=name, word=as_word(name))
    page = state.page_named(name)
    if page and page.id != owner and page.kind != PLAIN:  # a plain one may be about a character
        raise Refusal("world.name-taken", name=name, word=as_word(name))
    return name


def _is_reserved(name: str) -> bool:
    is_keyword = AUDIENCES.exact(name) or PARTY_WORDS.exact(name) or fold(name) in OVERRULE
    return bool(is_keyword or re.fullmatch(r"[+-]?\d*", fold(name).strip())) or _is_dice(name)


def _is_dice(name: str) -> bool:
    try:
        return dice.looks_like_notation(name) and dice.parse(name).dice_count > 0
    except Refusal:
        return False
