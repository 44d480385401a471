"""One pass over a chain, which hands each record to the checks that it concerns."""

from collections.abc import Callable, Iterable, Sequence

from journal.errors import Refusal
from journal.events import GM, SEED, Event, Roll, each, has_roll
from journal.events.record import CampaignCreated
from journal.events.rolls import is_imported
from journal.evidence.chain_check import ChainCheck
from journal.evidence.dice_check import DiceCheck
from journal.evidence.findings import MALFORMED, Findings
from journal.evidence.picture_check import PictureCheck
from journal.evidence.receipt import Receipt
from journal.evidence.records import Header, Record, Unreadable
from journal.evidence.seed_book import SEED_EVENTS
from journal.evidence.withheld_check import DISCLOSURES, WithheldCheck
from journal.progress import Advance
from journal.rules import load_system
from journal.store.mapper import upcast
from journal.table import rolls
from journal.table.system import RuleSystem

_STRIDE = 1000  # records between two reports of progress


class Inspection:
    def __init__(self, receipts: Sequence[Receipt], header: Header | None = None) -> None:
        self.findings = Findings()
        self._header = header
        self._system: RuleSystem | None = None
        self._roll: Roll = {}  # the latest, which an event of the GM's may complete
        self._chain = ChainCheck(self.findings, receipts)
        self._dice = DiceCheck(self.findings)
        self._open_entries: set[int] = set()
        self._withheld = WithheldCheck(self.findings)
        self.pictures = PictureCheck(self.findings)
        self._readers: dict[str, Callable[[Event], None]] = {
            "campaign.created": self._begin,
            "picture.added": self.pictures.read,
            **dict.fromkeys(SEED_EVENTS, self._dice.book.read),
            **dict.fromkeys(DISCLOSURES, self._withheld.read),
        }

    def read(
        self,
        records: Iterable[Record | Unreadable],
        advance: Advance,
        follow: Callable[[Event, bytes], None] | None = None,
    ) -> None:
        """`follow` is given each readable event, and the head after it."""
        findings = self.findings
        for record in records:
            findings.events += 1
            if findings.events % _STRIDE == 0:
                advance(_STRIDE)
            if isinstance(record, Unreadable):
                self._chain.skip(record)
                continue
            self._chain.read(record)
            if self._header and not _belongs(record, self._header):
                findings.add(0, "evidence.relabelled")
            if record.event or record.public:
                self._open_entries.add(record.entry)
            if record.event is None:
                self._withheld.bare_leaf(record.entry, record.public)
            elif (event := self._examine(record.event)) and follow:
                follow(event, record.head)

    def finish(self) -> Findings:
        if self.findings.campaign is None:
            self.findings.add(0, "evidence.no-beginning")
        self._chain.finish(self._header and self._header.events)
        self.findings.secret_entries = self.findings.entry + 1 - len(self._open_entries)
        if self._header and self._header.is_full:
            self.pictures.require_all()
        self._dice.finish(*self._withheld.finish())
        return self.findings

    def _examine(self, event: Event) -> Event | None:
        kind, entry, system = event["type"], event["entry"], self._system
        try:
            if system and (event["v"] != 1 or system.vocabulary.get(kind) != ()):
                event = upcast(event, system.vocabulary)
            if reader := self._readers.get(kind):
                reader(event)
            if has_roll(event):
                self._dice.read(event)
                self._roll = event["roll"]
                if system and not _is_rightly_judged(system, event["roll"]):
                    self.findings.add(entry, "evidence.wrong-verdict")
            elif kind == "roll.made":
                raise KeyError("roll")
            elif system and (whole := system.unveil(self._roll, event)):
                self._roll = whole
                if not _is_rightly_judged(system, whole):
                    self.findings.add(entry, "evidence.wrong-verdict")
        except Refusal:
            self.findings.add(entry, "evidence.unknown-event", type=kind, version=event["v"])
        except MALFORMED:
            self.findings.add(entry, "evidence.malformed")
        else:
            return event
        return None

    def _begin(self, event: Event) -> None:
        (created,) = each(CampaignCreated, [event])
        words = created["id"], created["system"], created["lang"], created["title"]
        if self.findings.events > 1 or not all(isinstance(word, str) for word in words):
            raise ValueError(created)
        self.findings.campaign = created["id"]
        self._system = load_system(created["system"])


def _belongs(record: Record, header: Header) -> bool:
    """The GM's export leaves nothing out, and no other shows what only the GM may see."""
    if record.event is None:
        return not header.is_full
    return header.is_full or record.event["audience"] not in (GM, SEED)


def _is_rightly_judged(system: RuleSystem, roll: Roll) -> bool:
    """Another tool's total may well disagree with its faces: that is for `audit` to say."""
    if roll["origin"] == "imported" and is_imported(roll):
        return True
    return roll["judge"] in (system.name, rolls.NOTATION) and rolls.is_consistent(system, roll)
