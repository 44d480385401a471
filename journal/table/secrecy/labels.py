"""`[[Strahd|the abbot]]`: players read a label, but their exports would hold its target too."""

import re

from journal.language.name_words import is_part_of
from journal.table.links import LINK
from journal.table.scribe import Scribe
from journal.table.secrecy.introductions import known_to_players
from journal.table.world import lookup
from journal.text import fold


def without_secret_targets(text: str, scribe: Scribe) -> str:
    """Reads the same, but no label hides a name that players do not know."""
    if not any(link[2] for link in LINK.finditer(text)):
        return text
    known = known_to_players(scribe)

    def as_told(link: re.Match[str]) -> str:
        target, label = link[1].strip(), (link[2] or "").strip()
        if not label or fold(target) in fold(label) or lookup.linked(known, target):
            return link[0]
        # `[[Ireena Kolyana|Ireena]]` may still lead to her, once players have met her.
        meant = lookup.linked(scribe.state, target)
        is_short = is_part_of(label, target) and lookup.linked(scribe.state, label) == meant
        return f"[[{label}]]" if meant and is_short else label

    return LINK.sub(as_told, text)
