"""What templates and `--json` are given. These names are released: add, but never rename.

docs/templates.md describes each one. All text is plain, except where it says Markdown.
"""

from typing import NamedTuple, cast


class Person(NamedTuple):
    id: str
    name: str


class Sentence(NamedTuple):
    entry: int
    text: str
    turning_point: str | None = None  # triumph, disaster, fall, odds, rare or points
    overruled: bool = False
    secret: bool = False
    doubted: bool = False
    disputed: int | None = None  # the entry that was, whose audit tells the rest
    topic: str = "event"
    sources: tuple[int, ...] = ()  # the other entries that it rests on
    about: tuple[Person, ...] = ()  # the characters and pages that it introduces or lists


class Paragraph(NamedTuple):
    sentences: list[Sentence]
    kind: str = "paragraph"


class Note(NamedTuple):
    entry: int
    markdown: str
    secret: bool
    kind: str = "note"


class Quote(NamedTuple):
    entry: int
    text: str
    speaker: Person | None
    secret: bool
    kind: str = "quote"
    chat: bool = False  # a line of an imported log


class Picture(NamedTuple):
    file: str
    width: int
    height: int


class Illustration(NamedTuple):
    entry: int
    picture: Picture
    is_portrait: bool
    sentences: list[Sentence]  # its caption, which a template that knows no pictures prints
    secret: bool
    kind: str = "picture"


class Fight(NamedTuple):
    entry: int
    title: str
    rounds: int
    fighters: list[Person]
    fallen: list[Person]
    left: list[Person]
    blocks: list[Paragraph | Note | Quote | Illustration]
    secret: bool
    kind: str = "fight"


class Scene(NamedTuple):
    entry: int
    title: str
    interlude: bool
    blocks: list[Paragraph | Note | Quote | Illustration | Fight]
    routine: Sentence | None
    secret: bool


class Haul(NamedTuple):
    holder: Person
    changes: list[Sentence]


class Figure(NamedTuple):
    key: str
    label: str
    before: int
    after: int
    maximum: int | None


class Progress(NamedTuple):
    id: str
    name: str
    figures: list[Figure]
    condition: str | None


class LogLine(NamedTuple):
    entry: int
    text: str
    secret: bool


class Audit(NamedTuple):
    entry: int
    heading: str
    lines: list[str]


class Fact(NamedTuple):
    key: str  # places, met, quests, won, lost or hurt
    label: str
    sentence: Sentence


class Passage(NamedTuple):
    title: str
    sentences: list[Sentence]


class Recap(NamedTuple):
    campaign: str
    edition: str | None
    number: int
    title: str
    date: str
    imported: bool
    present: list[Person]
    absent: list[Person]
    summary: Note | None
    scenes: list[Scene]
    turning_points: list[Sentence]
    loot: list[Haul]
    characters: list[Progress]
    cast: list[Person]
    rolls: int
    fights: int
    log: list[LogLine]
    gist: list[Fact]
    ending: Note | None
    threads: list[Sentence]
    audits: list[Audit]
    nothing: str | None


class Chapter(NamedTuple):
    number: int
    title: str
    date: str
    imported: bool
    present: list[Person]
    summary: Note | None
    scenes: list[str]
    turning_points: list[Sentence]
    quote: Quote | None
    plot: list[Passage]
    quests: list[Sentence]
    ending: Note | None


class Portrait(NamedTuple):
    id: str
    name: str
    description: str
    condition: str | None
    figures: list[Figure]
    belongings: list[str]
    sessions: list[int]
    picture: Picture | None


class Summary(NamedTuple):
    campaign: str
    edition: str | None
    sessions: list[Chapter]
    party: list[Portrait]
    belongings: list[str]
    others: list[Portrait]
    notes: list[Note]
    rolls: int
    fights: int
    log: list[LogLine]
    threads: list[Sentence]
    audits: list[Audit]


class Book(NamedTuple):
    campaign: str
    edition: str | None
    title: str
    recaps: list[Recap]
    party: list[Portrait]
    others: list[Portrait]


class Previously(NamedTuple):
    campaign: str
    edition: str | None
    sessions: list[int]
    plot: list[Passage]
    threads: list[Sentence]
    log: list[LogLine]
    audits: list[Audit]


Story = Recap | Summary | Book | Previously


def as_data(record: NamedTuple) -> dict[str, object]:
    """Ready for JSON, which would write a NamedTuple as a list."""
    return {key: _plain(value) for key, value in record._asdict().items()}


def _plain(value: object) -> object:
    if hasattr(value, "_asdict"):
        return as_data(cast(NamedTuple, value))
    return [_plain(inner) for inner in value] if isinstance(value, list | tuple) else value
