"""Whether a roll's label is a verb, which a sentence can take in: « Kor réussit à forcer… »."""

import re
from typing import Literal

from projections.writing.wordlists import wordlists, words_in

VerbForm = Literal["infinitive", "gerund"]

_MOST_WORDS = 12
_MORE_THAN_A_PHRASE = re.compile(r"[.,;:!?…«»“”\"()]")
_TRYING = re.compile(r"(tenter|essayer|réussir|try|trying|attempting)\b", re.IGNORECASE)


def deed_in(label: str, lang: str) -> str:
    """« Pour forcer la porte » and « force la porte », as said aloud, are « forcer la porte »."""
    lists, words = wordlists(lang), words_in(label)
    infinitive = lists.infinitives.get(words[0].lower()) if words[1:] else None
    if infinitive and lists.has(words[1], "object_openers"):
        return infinitive + label.removeprefix(words[0])
    return re.sub(r"(?i)^(?:pour|to) ", "", label)


def verb_form(label: str, lang: str) -> VerbForm | None:
    """None in doubt: a label may as well be a noun, a name or a whole sentence."""
    lists, words = wordlists(lang), words_in(label)
    if not 0 < len(words) <= _MOST_WORDS or _MORE_THAN_A_PHRASE.search(label):
        return None
    first, is_alone = words[0].lower(), len(words) == 1
    has_object = not is_alone and lists.has(words[1], "determiners")
    if _TRYING.match(label) or (label[0].isupper() and not has_object):
        return None
    if found := lists.infinitive.match(label.lower()):
        return None if lists.has(found["verb"], "not_verbs") else "infinitive"
    takes_a_name = not is_alone and words[1][0].isupper()
    if lists.has(first, "verbs"):
        return "infinitive" if is_alone or has_object or takes_a_name else None
    if lang == "en" and first.endswith("ing") and not lists.has(first, "not_verbs"):
        stems = (first[:-3], first[:-3] + "e", first[:-4])
        is_known = any(lists.has(stem, "verbs") for stem in stems)
        return "gerund" if has_object or takes_a_name or (is_alone and is_known) else None
    return None
