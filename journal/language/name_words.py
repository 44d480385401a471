"""The words of a name: Orsk is "Maître Orsk", and Artagnan is "Charles d'Artagnan"."""

import re
from functools import lru_cache

from journal.text import fold

PARTICLES = frozenset(
    (
        *("le", "la", "les", "l", "un", "une", "de", "du", "des", "d", "a", "au", "aux", "en"),
        *("et", "sans", "sur", "sous", "dit", "dite", "the", "an", "of", "and", "in", "on", "at"),
        *("to", "with", "von", "van", "der", "den", "di", "da", "del", "el", "al", "ibn"),
    )
)
_ARTICLES = ("le", "la", "les", "l", "the")
# Borne by many, so none stands in prose for the one who is known.
TITLES = frozenset(
    (
        *("maitre", "maitresse", "dame", "sire", "seigneur", "capitaine", "sergent", "docteur"),
        *("pere", "mere", "frere", "soeur", "roi", "reine", "prince", "princesse", "comte"),
        *("comtesse", "duc", "duchesse", "baron", "baronne", "monsieur", "madame", "vieux"),
        *("vieille", "grand", "grande", "petit", "petite", "chef", "garde", "master", "mistress"),
        *("lady", "lord", "sir", "captain", "sergeant", "doctor", "father", "mother", "brother"),
        *("sister", "king", "queen", "princess", "count", "countess", "duke", "mr", "mrs", "dr"),
        *("old", "young", "big", "little", "chief", "guard"),
    )
)


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(name)))


def without_article(name: str) -> tuple[str, ...]:
    words = words_of(name)
    return words[1:] if words[1:] and words[0] in _ARTICLES else words


def spelling_of(name: str) -> str:
    """Give or take an article and the hyphens of a compound: `Level -1` is not `Level 1`."""
    spelt = re.sub(r"(?<=[^\W\d])[-'’](?=[^\W\d])", " ", fold(name))
    article, _, rest = spelt.partition(" ")
    return rest if rest and article in _ARTICLES else spelt


def is_telling(word: str) -> bool:
    """Whether a folded word could stand for a name: no article, initial or number does."""
    return len(word) > 1 and word not in PARTICLES and not word[0].isdigit()


def is_part_of(part: str, name: str) -> bool:
    """One whole word of the name, or several in a row."""
    wanted, words = words_of(part), words_of(name)
    runs = (words[start : start + len(wanted)] for start in range(len(words)))
    return any(map(is_telling, wanted)) and wanted in runs
