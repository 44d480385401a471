"""`[[Name]]` and `[[Name|other words]]` in free text."""

import re
from collections.abc import Iterable

from journal.events import Event, keys_of
from journal.table.state import State
from journal.table.world import lookup

LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")
_PROSE = ("text", "description")


def unlinked(text: str) -> str:
    """Each link as its words alone, for a reader who cannot follow one."""
    return LINK.sub(lambda found: (found[2] or found[1]).strip(), text)


def dead_links(events: Iterable[Event], state: State) -> list[str]:
    """Those that lead nowhere, or could lead to several."""
    texts = (str(keys_of(event).get(key, "")) for event in events for key in _PROSE)
    linked = dict.fromkeys(found[1].strip() for text in texts for found in LINK.finditer(text))
    return [name for name in linked if not lookup.linked(state, name)]
