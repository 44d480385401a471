"""What the names of folders, tags, callouts and headings mean in a GM's vault, in two languages."""

import re
from collections.abc import Iterable

from journal.events.world import FACTION, PLACE, PLAIN, PROMISE, QUEST
from journal.text import fold

_KINDS = {
    PLACE: """place lieu location locale endroit city cities ville cite town village settlement
        region district quartier kingdom royaume country countries pays continent dungeon donjon
        building batiment tavern taverne auberge shop boutique planet planete poi geography
        geographie""",
    FACTION: "faction organization organisation guild guilde clan cult culte group groupe",
    QUEST: "quest quete mission",
    PROMISE: "promise promesse",
    # Named so that `Places/Tungour/NPCs/Orsk.md` is not taken for a place.
    PLAIN: """page pc pj npc pnj player joueur character personnage perso people person personne
        member membre monster monstre creature bestiary bestiaire enemy enemies ennemi item objet
        spell sort rule regle session seance event evenement encounter rencontre handout""",
}
_STATES = {
    "done": "done complete completed finished fini finie termine terminee accomplie reussie",
    "failed": "failed failure echec echouee ratee",
    "dropped": "dropped abandoned cancelled canceled abandon abandonne abandonnee annulee",
}
_KIND_OF = {word: kind for kind, listed in _KINDS.items() for word in listed.split()}
_STATE_OF = {word: state for state, listed in _STATES.items() for word in listed.split()}
_GM = "gm|dm|mj|gamemaster|storyteller|game master|dungeon master|(maitre|meneur) d[eu] jeu"
_SECRET = "secrete?s?|spoilers?|private|privee?s?|hidden|cachee?s?|confidential|confidentiel(le)?"
_MARK = re.compile(rf"\b(({_GM})(s|only|notes?|secrets?)?|{_SECRET})\b")
_FILLER = re.compile(r"\b(\d+|[sz]|only|notes?|infos?|for|the|pour|le|du|seulement|reserve|au)\b")
_TEMPLATES = re.compile(r"(\d+ |z+ ?)?(templates?|templater|modeles?|gabarits?)")


def words(label: str) -> str:
    """`02_Lieux 🗺️` is `02 lieux`."""
    return " ".join(re.findall(r"[^\W_]+", fold(label)))


def kind_named(label: str) -> str | None:
    spellings = (one for word in words(label).split() for one in (word, re.sub("[sx]$", "", word)))
    return next((_KIND_OF[one] for one in spellings if one in _KIND_OF), None)


def names_a_shelf(folder: str) -> bool:
    """`Guilds` or `01 Lieu` says what its notes are, and `The Thieves' Guild` does not."""
    said = _FILLER.sub("", words(folder)).split()
    return len(said) == 1 or any(word[-1] in "sx" and kind_named(word) for word in said)


def first_kind(labels: Iterable[str]) -> str | None:
    return next(filter(None, map(kind_named, labels)), None)


def state_named(label: str) -> str:
    """Empty for a quest that is not over."""
    return _STATE_OF.get(words(label), "")


def mentions_secrecy(label: str) -> bool:
    """Of a heading or a callout, where hiding too much costs less than showing too much."""
    return bool(_MARK.search(words(label)))


def means_secrecy(label: str) -> bool:
    """Of a folder or a tag, which hides whole notes: `Notes MJ` does, and `Secret Garden` not."""
    said = words(label)
    return mentions_secrecy(label) and not _FILLER.sub("", _MARK.sub("", said)).strip()


def means_templates(folder: str) -> bool:
    return bool(_TEMPLATES.fullmatch(words(folder)))
