"""Each event in a few words, for the echo, the log and the replay. It is on the write path."""

from collections.abc import Iterable

from journal.events import (
    CORE_EVENTS,
    Event,
    Roll,
    harm_of,
    has_unknown_roller,
    is_a,
    keys_of,
    pages_of,
    text_of,
    who_of,
)
from journal.events.characters import SheetSet
from journal.events.combat import TurnBegan
from journal.events.rolls import is_imported
from journal.events.story import RollMade
from journal.messages import Joined, Message, Text, known
from journal.table.album import Picture
from journal.table.rolls import show_roll
from journal.table.rulebook import Narrator
from journal.table.system import RuleSystem
from journal.view import View
from projections.fields import IN_WORDS
from projections.wordings import worded_once

# Bookkeeping that says nothing to a reader, or that another event of its entry says better.
SILENT = frozenset(
    (
        *("line.typed", "line.prepared", "key.used", "seed.committed", "seed.revealed"),
        *("turn.ended", "turn.shown", "action.taken", "ask.answered", "sheet.shown"),
    )
)
_PROSE = ("note.written", "line.remarked")
_OF_MEMBERSHIP = ("page.joined", "page.left")
_QUOTED = ("scene.began", "quote.said", "chat.said", "phrase.added")  # the text is in the sentence
_VARIANTS = (
    "carried",
    "first",
    "undo",
    "was",
    "told",
    "refills",
    "state",
)  # keys that may call for a sentence of their own


@worded_once
def narrate(view: View, event: Event) -> Text | None:
    """None for an event that tells nothing."""
    kind = event["type"]
    own: Narrator | None = view.system.narrators.get(kind)
    if own:
        return _with_source(event, own(event, view.name))
    if kind in SILENT or kind not in CORE_EVENTS:
        return None
    if is_a(event, RollMade):
        return narrate_roll(view, event)
    if is_a(event, TurnBegan) and "implied" in event:
        return None
    keys, who = keys_of(event), who_of(event)
    if is_a(event, SheetSet) and _is_only_counters(view, event):
        return None
    if keys.get("kind") == "speaker" and "lasting" in event:
        return None  # the imported message beside it names them
    if kind in _OF_MEMBERSHIP and not all(map(view.now.bearer, pages_of(event))):
        return None  # that it is in something would tell of a secret page
    if kind == "note.written" and "author" in event:
        return Joined([text_of(event), view.name(event["author"])], " — ")
    if kind in _PROSE or (kind == "chat.said" and who is None):
        return text_of(event)
    worded = IN_WORDS[kind](view, event) if kind in IN_WORDS else {}
    values = {**keys, "name": view.name(who), **worded}
    variant = next((f".{key}" for key in _VARIANTS if key in event), "")
    key = f"events.{kind}{variant}" if known(f"events.{kind}{variant}") else f"events.{kind}"
    text = None if kind in _QUOTED else text_of(event) or str(keys.get("description") or "")
    return _with_source(event, Joined([Message(key, **values), text]))


def _is_only_counters(view: View, event: SheetSet) -> bool:
    """In a family of games the counters are the sheet, and each has an event of its own."""
    is_blank = not (event["values"] or event.get("shifts") or text_of(event))
    return is_blank and view.now.has_game()


def _with_source(event: Event, told: Text | None) -> Text | None:
    is_from_the_dark = told and "witnessed" in event and harm_of(event)
    return Message("events.from-someone", line=told) if is_from_the_dark else told


def narrate_all(view: View, events: Iterable[Event]) -> list[Text]:
    return [line for event in events if (line := narrate(view, event))]


def in_brief(view: View, events: Iterable[Event]) -> Text:
    """On one line, which is falsy if they tell nothing."""
    return Joined(narrate_all(view, events))


def narrate_roll(view: View, event: RollMade) -> Text:
    roll = event["roll"]
    who, what = show_roller(view, event), show_purpose(view.system, roll)
    offset = roll.get("offset") if is_imported(roll) else None
    return Joined(
        [offset, who, what, event.get("weapon"), event.get("text"), show_arithmetic(view, roll)]
    )


@worded_once
def show_arithmetic(view: View, roll: Roll) -> Text:
    return show_roll(view.system, roll)


def show_roller(view: View, event: RollMade) -> Text:
    """With the roll's targets: "Ysa → Garde1"."""
    targets = Joined(map(view.name, event.get("targets", ())), ", ")
    roller = None if has_unknown_roller(event) else view.name(event.get("who"))
    return Joined([roller, targets], " → ")


def title_of(view: View, picture: Picture) -> Text:
    """Falsy for a handout with no caption."""
    return Joined([picture.subject and view.page_name(picture.subject), picture.caption])


def show_purpose(system: RuleSystem, roll: Roll) -> Text | None:
    purpose = roll.get("purpose", "action")
    return None if purpose == "action" else system.word(purpose)
