"""What every reader yields, whatever the source: records, and a list of what it left out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Literal, NamedTuple

from journal.dice.faces import MAX_DICE, MAX_SIDES
from journal.messages import Message, Text

EXPORTED = "journal"  # starts the id of a row that a journal itself exported
ID_SEPARATOR = "\t"  # a row has an id for each column of dice that --map names

# None keeps a die out of fairness figures: its size is unknown, or its face is no plain throw.
Sides = int | Literal["F"] | None


class Die(NamedTuple):
    face: int
    sides: Sides
    dropped: bool = False


class Roll(NamedTuple):
    dice: tuple[Die, ...]
    total: float | None  # as the source states it
    formula: str = ""
    computed: float | None = None  # as the faces give it, where the source has the arithmetic
    discarded: bool = False  # the whole roll was set aside, as the lower of two


class Record(NamedTuple):
    """One message of a chat log, or one row of a sheet."""

    id: str  # the same in every later save of the log
    time: datetime | None = None
    speaker: str = ""
    private: bool = False
    text: str = ""
    label: str = ""
    rolls: tuple[Roll, ...] = ()
    episode: str = ""
    aside: str = ""  # the part of a public message that only the GM saw
    offset: str = ""  # a time with no date, such as a place in a recording
    secret_rolls: tuple[Roll, ...] = ()  # those of its aside
    former: tuple[str, ...] = ()  # other ids under which a campaign may hold it
    unread: tuple[Message, ...] = ()  # why each of its other rolls was left

    @property
    def every_roll(self) -> tuple[Roll, ...]:
        return self.rolls + self.secret_rolls


class Remark(NamedTuple):
    place: Text
    reason: Message


class Unread(NamedTuple):
    place: Text
    reason: Message
    rolls: int = 1


class Options(NamedTuple):
    """What a file cannot say for itself."""

    die: Sides = None
    columns: Mapping[str, str] = {}  # a field, or `faces 2`, and the heading of its column
    day_first: bool | None = None
    public: bool = False


class Unreadable(Exception):
    """One message or row makes no sense. The rest of the file is still read."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self._reason = Message(key, **values)

    def at(self, place: Text) -> Remark:
        return Remark(place, self._reason)


@dataclass
class Reading:
    source: str
    file: str = field(default="", kw_only=True)
    marks_privacy: bool = True  # if not, only the GM can say whether it is public
    is_edited_by_hand: bool = False  # so a record that was corrected has another id
    records: list[Record] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)  # rolls, in records that were read
    warnings: list[Message] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # the headings of columns that were not read
    places: dict[str, Text] = field(default_factory=dict)  # of each record, by id

    def add(self, place: Text, record: Record) -> None:
        if any(len(roll.dice) > MAX_DICE for roll in record.every_roll):
            self.skip(place, "import.too-many-dice", limit=MAX_DICE)
        else:
            self.records.append(record)
            self.places[record.id] = place
            self.unread += [Unread(place, reason) for reason in record.unread]

    def skip(self, place: Text, key: str, /, **values: object) -> None:
        self.skipped.append(Remark(place, Message(key, **values)))

    def sort_by_time(self) -> None:
        self.records.sort(key=lambda record: record.time.timestamp() if record.time else 0)


class Fingerprints:
    """Ids for records that have none: their content, and how often it came before."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._seen: Counter[str] = Counter()

    def next(self, *content: object) -> str:
        digest = sha256("\x1f".join(map(str, content)).encode()).hexdigest()[:20]
        self._seen[digest] += 1
        return f"{self._prefix}:{digest}.{self._seen[digest]}"


def die(face: int, sides: Sides, dropped: bool = False) -> Die:
    """A die that keeps its size only if it can show this face."""
    if sides == "F":
        return Die(face, sides if -1 <= face <= 1 else None, dropped)
    return Die(face, sides if sides and 1 <= face <= sides <= MAX_SIDES else None, dropped)


def line(number: int) -> Message:
    return Message("import.at-line", number=number)


def nth_message(number: int) -> Message:
    return Message("import.at-message", number=number)
