"""What the GM has prepared, and the story has yet to take up."""

from collections.abc import Iterator

from journal.events import PLAYERS, first, place_of, subjects
from journal.events.record import LinePrepared
from journal.messages import Joined, render
from journal.table.history import Entry
from journal.table.secrecy.audience import Audience
from journal.view import View
from projections.annals import annals_of
from projections.narration import in_brief

_NO_SHEET = ("quote.said", "roll.made", "picture.added")


def is_set_aside(view: View, entry: Entry) -> bool:
    """Preparation that no `reveal` has made part of the story. Only the GM's view holds any."""
    if first(LinePrepared, entry.standing) is None:
        return False
    return not any(map(Audience(PLAYERS, view.now).sees, entry.standing))


def waiting(view: View) -> Iterator[Entry]:
    """A sheet waits until its character comes on, and any other line until it is revealed."""
    numbers = sorted(set(map(place_of, view.events_of("line.prepared"))))
    for entry in annals_of(view).pick(numbers):
        sheets = (one for one in entry.standing if one["type"] != "character.described")
        cast = [one for event in sheets for id in subjects(event) if (one := view.now.find(id))]
        is_shown = any(event["type"] in _NO_SHEET for event in entry.standing)
        if is_set_aside(view, entry) and (is_shown or not cast or any(one.hidden for one in cast)):
            yield entry


def show_waiting(view: View, entry: Entry) -> str:
    return render(Joined([f"#{entry.number}", in_brief(view, entry.standing)], " "), view.lang)
