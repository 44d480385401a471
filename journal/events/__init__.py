"""The vocabulary of events. A rule system's own events live with that system.

Each kind is a class in `characters`, `story`, `combat`, `effects`, `world`, `pictures` or `record`.
docs/events.md lists them.
"""

from collections.abc import Mapping, Sequence

from journal.events import effects, pictures, world
from journal.events.envelope import (
    ENVELOPE,
    GM,
    NAMES,
    PLAYERS,
    SECRET,
    SEED,
    Event,
    Kind,
    Upcast,
    each,
    first,
    is_a,
    keys_of,
    named,
    on,
)
from journal.events.queries import (
    CORRECTIONS,
    corrects,
    entry_named_by,
    entry_replaced_by,
    harm_of,
    has_roll,
    has_unknown_roller,
    implies_fight,
    is_correction,
    is_overruling,
    is_spending,
    line_last,
    main_roll,
    page_of,
    pages_of,
    place_of,
    reason_of,
    source_of,
    subjects,
    targets_of,
    text_of,
    typed_line,
    who_of,
    with_text,
    wound_of,
)
from journal.events.rolls import Roll, formula_of, result_of, value_of

CORE_EVENTS: Mapping[str, Kind] = {name: kind for kind, name in NAMES.items()}

# An event's version is one more than its number of upcasts: the first turns version 1 into 2.
UPCASTS: Mapping[str, Sequence[Upcast]] = {}

__all__ = [
    "CORE_EVENTS", "CORRECTIONS", "ENVELOPE", "GM", "NAMES", "PLAYERS", "SECRET", "SEED", "UPCASTS",
    "Event", "Kind", "Roll", "Upcast", "corrects", "each", "effects",
    "entry_named_by", "entry_replaced_by",
    "first", "formula_of", "harm_of", "has_roll", "has_unknown_roller", "implies_fight", "is_a",
    "is_correction", "is_overruling", "is_spending", "keys_of", "line_last", "main_roll", "named",
    "on", "page_of", "pages_of", "pictures", "place_of", "reason_of", "result_of", "source_of",
    "subjects", "targets_of", "text_of", "typed_line", "value_of", "who_of", "with_text", "world",
    "wound_of",
]  # fmt: skip
