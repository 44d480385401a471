"""What was read from a sheet as it stands, but looks like a slip."""

from collections import Counter
from collections.abc import Iterator

from journal.importers.records import Options, Reading
from journal.messages import Message

_NEAR_YEARS = 2


def doubts(reading: Reading, options: Options) -> list[Message]:
    return [*_unsized_faces(reading, options), *_stray_dates(reading)]


def _unsized_faces(reading: Reading, options: Options) -> Iterator[Message]:
    dice = [(one.id, die) for one in reading.records for die in one.rolls[0].dice]
    if unsized := [(id, die.face) for id, die in dice if die.sides is None]:
        key = (
            "import.unsized" if len(unsized) == len(dice) and not options.die else "import.misfits"
        )
        id, face = unsized[0]
        yield Message(key, count=len(unsized), face=face, place=reading.places[id])


def _stray_dates(reading: Reading) -> Iterator[Message]:
    """A lone day, years from any other: 2204 for 2024."""
    dated = [(one.id, one.time.astimezone().date()) for one in reading.records if one.time]
    years = Counter(day.year for day in {day for _, day in dated})
    lone = {
        year
        for year in years
        if sum(years[year + step] for step in range(-_NEAR_YEARS, _NEAR_YEARS + 1)) == 1
    }
    stray = [(id, day.year) for id, day in dated if day.year in lone]
    if stray and len(lone) < len(years):
        id, year = stray[0]
        yield Message(
            "import.stray-dates", count=len(stray), place=reading.places[id], year=str(year)
        )
