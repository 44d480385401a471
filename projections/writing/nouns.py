"""A name as it reads in a sentence: « Orsk », but « le Troll » and « trois pillards ».

A name takes an article only on evidence that it is a common noun. In doubt it stays as typed.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from journal.messages import elides
from projections.writing.wordlists import wordlists, words_in

_MASCULINE, _FEMININE = ("masculine", "masculine_places"), ("feminine", "feminine_places")
_NOUNS = ("nouns", "places", "epicene", *_MASCULINE, *_FEMININE)
_FEMININE_ENDING = re.compile("(euse|trice|ière|ette|esse|enne|onne|ée|ion|té)$")
_ADJECTIVE = re.compile("(ante?|ée?|eux|euse|ale?|ique|if|ive)$")
_GENDER_OF_ARTICLE = {"le": "m", "un": "m", "la": "f", "une": "f"}
_PLURAL_ENDINGS = {
    "fr": (("[sxz]$", r"\g<0>"), ("al$", "aux"), ("(au|eu)$", r"\1x"), ("$", "s")),
    "en": (("man$", "men"), ("(s|x|z|ch|sh)$", r"\1es"), ("(?<![aeiou])y$", "ies"), ("$", "s")),
}


class Noun(NamedTuple):
    text: str  # as in mid-sentence
    gender: str = ""  # that which its words agree with: m, f, or none if unknown
    number: int = 1


@lru_cache(maxsize=4096)
def named(name: str, lang: str, gender: str = "", *, is_proper: bool = False) -> Noun:
    """`is_proper` forbids adding an article, as to a player's character."""
    lists, (first, *rest) = wordlists(lang), words_in(name) or [""]
    if rest and lists.has(first, "articles"):
        article = first.lower()
        is_many = article in ("les", "des") or (article == "the" and _looks_plural(rest))
        known = _GENDER_OF_ARTICLE.get(article) or _gender(rest[0], gender, lang)
        return Noun(article + name[len(first) :], known or gender, 1 + is_many)
    if is_proper or not is_common(name, lang):
        return Noun(name, gender)
    count = 1 + _is_plural([first, *rest], lang)
    agreement = _gender(_singular(first, lang), gender, lang)
    return Noun(_definite(name, agreement, count, lang), agreement or gender, count)


def is_common(name: str, lang: str) -> bool:
    lists, words = wordlists(lang), words_in(name)
    known = [lists.has(_singular(word, lang), *_NOUNS, "epithets") for word in words]
    head = _singular(words[_head(words, lang)], lang)
    if lists.has(head, *_NOUNS) and all(known[: _head(words, lang)]):
        is_title = lists.has(head, "titles") and words[-1][0].isupper() and not known[-1]
        return not is_title or any(lists.has(word, "prepositions") for word in words)
    # Only the first word of "Chien de soute" has a capital. "Jean de Florette" ends on one.
    if not (name[0].isupper() and "".join(words[1:]).islower()):
        return False
    is_qualified = _ADJECTIVE.search(words[1]) if lang == "fr" else known[-1]
    return bool(is_qualified) or lists.has(words[1], "prepositions")


def counted(stem: str, count: int, lang: str, gender: str = "", *, definite: bool = False) -> Noun:
    """`stem` is what numbered copies share: « un garde », « deux gardes », « les deux gardes »."""
    words, agreement = _of_kind(stem, lang, gender)
    if count == 1:
        noun = _spelt(words)
        english = "an" if noun[0] in "aeiou" else "a"
        article = english if lang == "en" else "une" if agreement == "f" else "un"
        return Noun(f"{article} {noun}", agreement)
    text = f"{in_words(count, lang)} {_spelt(_plural_of(words, lang))}"
    return Noun(_definite(text, agreement, count, lang) if definite else text, agreement, count)


def numbered(stem: str, rank: int, lang: str, gender: str = "") -> Noun:
    """Garde2 is « le deuxième garde »."""
    words, agreement = _of_kind(stem, lang, gender)
    ordinals, noun = wordlists(lang).ordinals, _spelt(words)
    if not 0 < rank <= len(ordinals):
        text = f"{noun}\u00a0{rank}"
        return Noun(text if lang == "en" else _definite(text, agreement or "m", 1, lang), agreement)
    ordinal = "première" if (lang, rank, agreement) == ("fr", 1, "f") else ordinals[rank - 1]
    return Noun(_definite(f"{ordinal} {noun}", agreement or "m", 1, lang), agreement)


def in_words(number: int, lang: str) -> str:
    cardinals = wordlists(lang).cardinals
    return cardinals[number - 1] if 0 < number <= len(cardinals) else str(number)


def opens_a_noun_phrase(text: str, lang: str) -> bool:
    return any(wordlists(lang).has(word, "articles", *_NOUNS) for word in words_in(text)[:1])


def _of_kind(stem: str, lang: str, gender: str) -> tuple[list[str], str]:
    """Its words in the singular, less any article, and in lower case but for a proper name."""
    lists, words = wordlists(lang), words_in(stem)
    if len(words) > 1 and lists.has(words[0], "articles"):
        gender = _GENDER_OF_ARTICLE.get(words.pop(0).lower(), gender)
    head = _head(words, lang)
    words[head] = _singular(words[head], lang)
    for place, word in enumerate(words):
        if word[1:].islower() and (place <= head or lists.has(word, *_NOUNS, "epithets")):
            words[place] = word.lower()
    return words, _gender(words[0], gender, lang)


def _head(words: list[str], lang: str) -> int:
    """The place of the noun that the other words qualify."""
    return 0 if lang == "fr" else _before_preposition(words, lang) - 1


def _before_preposition(words: list[str], lang: str) -> int:
    found = (n for n, word in enumerate(words) if n and wordlists(lang).has(word, "prepositions"))
    return next(found, len(words))


def _gender(noun: str, bearers: str, lang: str) -> str:
    """« La sentinelle » is feminine whoever stands there. Few unknown nouns in -e can be told."""
    lists = wordlists(lang)
    if lang != "fr":
        return bearers
    if lists.has(noun, "epicene"):
        return bearers or "m"
    if lists.has(noun, *_MASCULINE, *_FEMININE):
        return "f" if lists.has(noun, *_FEMININE) else "m"
    stem = noun.removesuffix("s")
    guess = "f" if _FEMININE_ENDING.search(stem) else "" if stem.endswith("e") else "m"
    return bearers or guess


def _definite(noun: str, gender: str, count: int, lang: str) -> str:
    """Bare where French would need a gender that nothing gives."""
    if lang == "en" or count > 1:
        return f"{'the' if lang == 'en' else 'les'} {noun}"
    if elides(noun) or wordlists(lang).has(words_in(noun)[0], "mute_h"):
        return f"l'{noun}"
    return {"m": f"le {noun}", "f": f"la {noun}"}.get(gender, noun)


def _plural_of(words: list[str], lang: str) -> list[str]:
    """French adjectives agree with their noun; nothing after a preposition does."""
    agreeing = range(_head(words, lang), _before_preposition(words, lang))
    return [
        _plural(word, lang) if place in agreeing and word[0].islower() else word
        for place, word in enumerate(words)
    ]


def _plural(word: str, lang: str) -> str:
    if irregular := wordlists(lang).plurals.get(word):
        return irregular
    if lang == "fr" and "-" in word:
        return "-".join(_plural(part, lang) for part in word.split("-"))
    ending, plural = next(pair for pair in _PLURAL_ENDINGS[lang] if re.search(pair[0], word))
    return re.sub(ending, plural, word, count=1)


def _singular(word: str, lang: str) -> str:
    return _singulars(lang).get(word.lower(), word)


def _is_plural(words: list[str], lang: str) -> bool:
    return words[_head(words, lang)].lower() in _singulars(lang)


def _looks_plural(english: list[str]) -> bool:
    return _is_plural(english, "en") or bool(re.search("[^siu'’]s$", english[_head(english, "en")]))


@cache
def _singulars(lang: str) -> dict[str, str]:
    nouns = {noun for name in _NOUNS for noun in wordlists(lang)[name]}
    return {plural: noun for noun in sorted(nouns) if (plural := _plural(noun, lang)) not in nouns}


def _spelt(words: list[str]) -> str:
    return re.sub(r"\b([dlDL]['’]) ", r"\1", " ".join(words))
