"""Events about the journal itself: its lines, corrections, disclosures and dice seeds."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from journal.events.envelope import Event, named
from journal.events.rolls import Proof


@named("campaign.created")
class CampaignCreated(Event):
    """The first event, alone in entry 0."""

    id: str
    system: str
    lang: str
    title: str
    format: int
    game: NotRequired[str]  # a family of games, in `generic`


@named("line.typed")
class LineTyped(Event):
    """The line behind an entry. Only the GM sees it."""

    text: str  # as typed
    command: NotRequired[Mapping[str, object]]  # as understood: a `Command`, less its empty fields


@named("line.remarked")
class LineRemarked(Event):
    """Free text that no other event of the line holds."""

    text: str


@named("line.prepared")
class LinePrepared(Event):
    """The entry is the GM's preparation: it belongs to no session, and to no recap."""

    cast: NotRequired[Sequence[str]]  # the characters and pages that it creates, which wait


@named("key.used")
class KeyUsed(Event):
    """A retry with this key writes nothing."""

    key: str


@named("rule.overruled")
class RuleOverruled(Event):
    """The line broke a rule, and the GM recorded it all the same."""

    rule: str  # the code of the refusal that it would have had


@named("rule.changed")
class RuleChanged(Event):
    """A setting has a new value from this entry on."""

    setting: str
    value: str | int
    text: NotRequired[str]


@named("import.finished")
class ImportFinished(Event):
    """It closes an import, all of which a void of this entry takes back."""

    first: int  # the import's first entry
    file: str  # the name of what was read
    source: NotRequired[str]  # its first and last ids, so that `join` knows the same import


class Correction(Event):
    """The keys of a void and of a fix."""

    target: int  # the entry corrected
    reach: int  # the earliest entry that it changes
    carried: NotRequired[int]  # the entry whose correction, in this same entry, brings this one


@named("entry.voided")
class EntryVoided(Correction):
    """An entry is struck, with all that follows from it."""

    undo: NotRequired[bool]  # by `undo`, which another `undo` passes over
    spares_fight: NotRequired[bool]  # the fight that the entry began in passing goes on
    first: NotRequired[int]  # for an import: every entry from this one on goes, lasting events too
    spares_cast: NotRequired[Sequence[str]]  # the import's speakers whom later entries name
    spares_sessions: NotRequired[Sequence[int]]  # its sessions that later entries belong to
    text: NotRequired[str]


@named("entry.fixed")
class EntryFixed(Correction):
    """An entry is replaced by the events of this one that have `place`."""


@named("entry.doubted")
class EntryDoubted(Event):
    """A later entry stands in doubt, until a ruling on it or a correction of its own."""

    target: int
    corrected: int  # the entry whose correction raised the doubt


@named("entry.revealed")
class EntryRevealed(Event):
    """A secret or hidden entry is opened."""

    target: int
    told: NotRequired[Sequence[str]]  # to these characters; if absent, to all
    text: NotRequired[str]


@named("entry.hidden")
class EntryHidden(Event):
    """An entry is withheld from players. It lists what goes, so that their export verifies."""

    target: int
    entries: Sequence[int]  # withheld whole
    traces: Sequence[int]  # withheld in part
    rolls: Sequence[Proof]  # of the open rolls among them


class Comment(Event):
    """The keys of a dispute and of a ruling."""

    target: int
    text: str


@named("dispute.raised")
class DisputeRaised(Comment):
    """Someone objects to an entry."""


@named("ruling.given")
class RulingGiven(Comment):
    """The GM decides about an entry."""


@named("seed.committed")
class SeedCommitted(Event):
    """The hashes of a session's two seeds, before any die comes from them."""

    seed: int
    commitment: str
    secret_commitment: str
    interim: NotRequired[bool]  # for secret rolls made while no session is open


@named("seed.kept")
class SeedKept(Event):
    """The two seeds themselves, in hexadecimal. Nobody reads it but the dice."""

    seed: int
    open: str
    secret: str


@named("seed.revealed")
class SeedRevealed(Event):
    """The open seed, once its session has ended."""

    seed: int
    value: str


@named("phrase.added")
class PhraseAdded(Event):
    """A player's words go into the open seed."""

    who: NotRequired[str | None]
    seed: int
    text: str
