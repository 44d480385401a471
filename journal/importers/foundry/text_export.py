"""The text file that Foundry's "Export Chat Log" button saves."""

import re
from collections.abc import Iterator

from journal.importers import dates
from journal.importers.records import Fingerprints, Options, Reading, Record, Roll, die, line
from journal.importers.values import ascii_minus, clean, names_dice, number, whole
from journal.messages import Message

_RULE = "-" * 27
_HEADING = re.compile(r"\[(\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}[^\]]{1,30})\] ?(.*)")
_DIE = re.compile(r"(?<![a-z])\d*d(\d+|f|%)", re.IGNORECASE)
_ONE_PLAIN_DIE = re.compile(r"1?d(\d{1,7})", re.IGNORECASE)
_FLAVOR = re.compile(r"\[[^\[\]]*\]")
_SUMS = re.compile(r"[-+*/\d\s.()]+")


def recognises(text: str) -> bool:
    headings = [_HEADING.match(clean(content)) for content in text[:4000].strip().split("\n")]
    return bool(headings[0]) or (any(headings) and _RULE in text[:4000])


def read(text: str, options: Options) -> Reading:
    """The file holds whispers and does not mark them, so all of it is private unless told."""
    reading = Reading("foundry-text", marks_privacy=False)
    blocks = [(start, _HEADING.match(lines[0]), lines[1:]) for start, lines in _blocks(text)]
    day_first = options.day_first
    if day_first is None:
        day_first = bool(dates.is_day_first(heading[1] for _, heading, _ in blocks if heading))
    fingerprints = Fingerprints("foundry-text")
    for start, heading, body in blocks:
        if not heading:
            is_last = start == blocks[-1][0]
            reading.skip(line(start), "import.cut-short" if is_last else "import.no-heading")
            continue
        rolls = [_roll(content) for content in body]
        record = Record(
            id=fingerprints.next(heading[0]),
            time=dates.read_moment(heading[1], day_first),
            speaker=heading[2],
            private=not options.public,
            text=" ".join(_words(body, rolls)),
            rolls=tuple(filter(None, rolls)),
            unread=tuple(_unread(body, rolls)),
        )
        reading.add(line(start), record)
    if not options.public:
        reading.warnings.append(Message("import.whispers-unmarked"))
    return reading


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    start, lines = 0, list[str]()
    for position, content in enumerate(map(clean, [*text.split("\n"), _RULE]), 1):
        # A title above the first message is a block of its own.
        after_title = lines and _HEADING.match(content) and not _HEADING.match(lines[0])
        if lines and (content == _RULE or after_title):
            yield start, lines
            lines = []
        if content and content != _RULE:
            start = start if lines else position
            lines.append(content)


def _words(body: list[str], rolls: list[Roll | None]) -> Iterator[str]:
    totals = {roll.total for roll in rolls if roll}
    for content, roll in zip(body, rolls, strict=True):
        if not roll and number(content) not in totals:
            yield content


def _unread(body: list[str], rolls: list[Roll | None]) -> Iterator[Message]:
    for content, roll in zip(body, rolls, strict=True):
        if not roll and " = " in content and names_dice(content):
            yield Message("import.no-faces", formula=content[:40])
        elif roll and 0 < len(roll.dice) < len(_DIE.findall(_FLAVOR.sub("", roll.formula))):
            yield Message("import.no-faces", formula=roll.formula[:40])


def _roll(content: str) -> Roll | None:
    """`1d6 + 3 = 5 + 3 = 8`. A term shows only its sum, which is a face if it has a single die."""
    parts = ascii_minus(content).split(" = ")
    if len(parts) != 3 or not _DIE.search(parts[0]) or not _SUMS.fullmatch(parts[1]):
        return None
    formula, worked, total = parts
    if number(total) is None:
        return None
    terms, values = _FLAVOR.sub("", formula).split(), worked.split()
    dice = [
        die(face, int(single[1]))
        for term, value in (zip(terms, values, strict=True) if len(terms) == len(values) else ())
        if (single := _ONE_PLAIN_DIE.fullmatch(term)) and (face := whole(value)) is not None
    ]
    return Roll(tuple(dice), number(total), formula)
