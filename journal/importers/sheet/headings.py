"""The headings that people give their columns, in English and French."""

import re
from collections.abc import Iterable

from journal.errors import Refusal
from journal.text import fold

# A field's first heading is its name in --map. Of two columns for one field, the earlier
# heading wins: "Character" over "Player".
_ENGLISH = {
    "session": "session, episode, ep, game",
    "date": "date, day, timestamp, datetime, date time, when",
    "time": "time, hour",
    "character": "character, character name, char, pc, who, speaker, roller, actor, name, player,"
    " player name",
    "label": "label, type of roll, roll type, skill, check, action, ability, reason, type,"
    " description, test",
    "faces": "faces, face, natural value, natural, natural roll, nat, raw, raw roll, die roll,"
    " dice roll, die result, dice result, rolled",
    "total": "total, total value, roll total, total roll, final, final result, sum",
    "die": "die, die type, dice type, die size, sides",
    "formula": "formula, expression, notation",
    "modifier": "modifier, mod, bonus",
    "dropped": "dropped, discarded, disregarded, ignored",
    "secret": "secret, private, hidden, whisper, gm only, visibility, audience",
    "notes": "notes, note, comment, comments",
    "id": "journal id",
}
_FRENCH = {
    "session": "seance, partie, soiree",
    "date": "date, jour, horodatage, horodateur, date et heure, date heure, quand",
    "time": "heure, temps, minutage",
    "character": "personnage, nom du personnage, perso, pj, qui, lanceur, nom, joueur, joueuse",
    "label": "libelle, type de jet, competence, intitule, motif, caracteristique",
    "faces": "faces, valeur naturelle, naturel, jet naturel, de naturel, resultat naturel,"
    " resultat du de, resultat des des, valeur du de, brut, jet brut, tirage",
    "total": "total, valeur totale, resultat total, resultat final, somme",
    "die": "de, type de de, type de des, taille du de, nombre de faces",
    "formula": "formule",
    "modifier": "modificateur, modif",
    "dropped": "ecarte, ignore",
    "secret": "secret, prive, cache, visibilite",
    "notes": "notes, commentaire, commentaires, remarque, remarques",
    "id": "id journal",
}

# These head dice, faces, totals or skills, as each table pleases: only their cells can tell.
DICE = {"die", "dice", "de", "des"}
ROLLS = DICE | {"roll", "rolls", "jet", "jets", "lancer", "jet de de", "jet de des"}
RESULTS = {"result", "results", "value", "score", "resultat", "resultats", "valeur"}
NUMBERED_DIE = re.compile(r"(?:die|dice|de|face|roll|jet) ?\d\d?|1?d\d+")
_SECRET = re.compile(r"\b((secret|prive|cache)e?s?|private|hidden|[gd]m only|mj seulement)\b")
_GM = re.compile(r"\b(mj|gm|dm)\b")


def _meanings(language: dict[str, str]) -> dict[str, tuple[str, int]]:
    return {
        heading: (field, rank)
        for field, headings in language.items()
        for rank, heading in enumerate(headings.split(", "))
    }


MEANINGS = _meanings(_FRENCH) | _meanings(_ENGLISH)
ONLY_FRENCH = (MEANINGS.keys() - _meanings(_ENGLISH)) | {"des", "jet", "resultat", "valeur"}


def key(heading: str) -> str:
    """A heading without its case, accents, punctuation or remark in brackets."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|\([^()]*\)", " ", heading[:80])
    return " ".join(re.findall(r"[^\W_]+", fold(words)))


def names_faces(heading: str, *, vaguely: bool = False) -> bool:
    words = key(heading)
    is_plain = MEANINGS.get(words, ("",))[0] == "faces" or bool(NUMBERED_DIE.fullmatch(words))
    return is_plain or (vaguely and words in ROLLS | RESULTS)


def says_secret(heading: str) -> bool:
    """As "Jet secret ?" does, over cells that say yes or no."""
    return bool(_SECRET.search(fold(heading)))


def is_the_gms(heading: str) -> bool:
    """As "Notes (MJ)" is."""
    return says_secret(heading) or bool(_GM.search(fold(heading)))


def read_map(pairs: Iterable[str]) -> dict[str, str]:
    """`--map character=Qui,faces=Dé`, with field and heading in either order."""
    columns: dict[str, str] = {}
    for pair in (part for given in pairs for part in re.split(r",(?=[^,=]+=)", given)):
        field, _, heading = (part.strip() for part in pair.partition("="))
        if key(field) not in MEANINGS or (heading in _ENGLISH and not field.islower()):
            field, heading = heading, field
        if key(field) not in MEANINGS or not heading:
            raise Refusal("import.bad-map", pair=pair)
        name = MEANINGS[key(field)][0]
        dice = [taken for field, taken in columns.items() if field.startswith("faces")]
        if name == "faces" and dice and heading not in dice:
            name = f"faces {len(dice) + 1}"
        if name != "faces" or not dice:
            columns[name] = heading
    return columns
