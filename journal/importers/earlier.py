"""What earlier imports stored of a record, and what they missed."""

import re
from collections import Counter, defaultdict
from datetime import datetime
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from journal.events import PLAYERS, each, source_of, text_of, who_of
from journal.events.record import ImportFinished
from journal.events.story import RollMade
from journal.importers.batch import not_taken_back
from journal.importers.records import ID_SEPARATOR, Record, Roll
from journal.view import View


class Earlier(NamedTuple):
    """Where an earlier import put a record."""

    entry: int
    session: int
    time: datetime
    public: bool
    who: str | None
    faces: list[list[int]]  # of each of its rolls
    words: str  # all that players read of it


ById = dict[str, list[Earlier]]


def imported_so_far(view: View) -> ById:
    """By each id that they were stored under."""
    found = defaultdict(list)
    for number, group in groupby(
        not_taken_back(view, "roll.made", "chat.said"), itemgetter("entry")
    ):
        events = list(group)
        for event in (one for one in events if source_of(one)):
            time, is_public = datetime.fromisoformat(event["time"]), event["audience"] == PLAYERS
            faces = [one["roll"]["faces"] for one in each(RollMade, events)]
            words = " ".join(text_of(one) for one in events if one["audience"] == PLAYERS)
            one = Earlier(
                number, event["session"] or 0, time, is_public, who_of(event), faces, words
            )
            for id in str(source_of(event)).split(ID_SEPARATOR):
                found[id].append(one)
    return dict(found)


def holders_of(record: Record, earlier: ById) -> list[Earlier]:
    ids = (*record.id.split(ID_SEPARATOR), *record.former)
    return list({one.entry: one for id in ids for one in earlier.get(id, ())}.values())


def missed(view: View, record: Record, holders: list[Earlier]) -> Record | None:
    """The dice that a record has beyond those stored, if it still has all of those."""
    stored = [faces for one in holders for faces in one.faces]
    thrown = Counter(die.face for roll in record.every_roll for die in roll.dice)
    if not Counter(chain(*stored)) < thrown:
        return None
    rest = _beyond(record.every_roll, stored)
    shown = len(record.rolls)
    return record._replace(
        private=record.private
        or any(not one.public or one.entry in view.now.hidden for one in holders),
        text="",
        aside="",
        rolls=tuple(roll for at, roll in rest.items() if roll.dice and at < shown),
        secret_rolls=tuple(roll for at, roll in rest.items() if roll.dice and at >= shown),
    )


def _beyond(rolls: tuple[Roll, ...], stored: list[list[int]]) -> dict[int, Roll]:
    """By position. Rolls that were stored whole go first, then stored faces one by one."""
    unmatched, rest = list(stored), {}
    for at, roll in enumerate(rolls):
        if (faces := [die.face for die in roll.dice]) in unmatched:
            unmatched.remove(faces)
        else:
            rest[at] = roll
    left = Counter(chain(*unmatched))
    for at, roll in rest.items():
        dice = []
        for die in roll.dice:
            left[die.face] -= 1
            if left[die.face] < 0:
                dice.append(die)
        rest[at] = roll if len(dice) == len(roll.dice) else Roll(tuple(dice), None)
    return rest


def no_longer_there(view: View, earlier: ById, held: set[int]) -> list[int]:
    """The entries that came in with some of those `held`, and are not among them."""
    stored = {one.entry for found in earlier.values() for one in found}
    gone: set[int] = set()
    for closing in each(ImportFinished, not_taken_back(view, "import.finished")):
        batch = stored.intersection(range(closing["first"], closing["entry"]))
        if batch & held:
            gone |= batch - held
    return sorted(gone)


def tells_too_much(record: Record, earlier: Earlier) -> bool:
    """Whether players were given what this reading keeps from them."""
    kept = (part for part in re.split(" · | — ", record.aside) if part)
    shown = f"{record.label} {record.text}"
    is_told = record.private or any(part in earlier.words and part not in shown for part in kept)
    return earlier.public and is_told
