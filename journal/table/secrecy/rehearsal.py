"""A player's command is first decided at the table as that player knows it, and then dropped.

Their refusals and warnings come from this rehearsal alone, so none can tell them a secret.
"""

from collections.abc import Iterator

from journal.errors import Refusal
from journal.events import Event, has_roll
from journal.events.characters import SheetSet
from journal.events.record import SeedKept
from journal.messages import Message
from journal.proof.seeds import SEED_SIZE
from journal.table import blows
from journal.table.command import Command
from journal.table.evolve import evolve
from journal.table.grammar.verb import Verb
from journal.table.scribe import Scribe, World
from journal.table.secrecy.permits import (
    Permit,
    for_own_blow,
    for_own_gain,
    for_own_share,
    in_own_turn,
    keeps_own_sheet,
    on_own_sheet,
)
from journal.table.state import State

Acts = list[list[tuple[Verb, Command]]]
"""Each act of a line, as each of those who do it in turn."""


_WHY: dict[Permit, str] = {in_own_turn: "turn", for_own_blow: "blow"}


class Rehearsal(Scribe):
    """Its dice come from no real seed, so that trying a line shows nothing of the next roll."""

    def __init__(self, state: State, world: World, entry: int) -> None:
        super().__init__(state, world._replace(entropy=bytes), entry)

    def kept_seed(self) -> SeedKept:
        blank = bytes(SEED_SIZE).hex()
        return SeedKept(seed=self.state.seed.number, open=blank, secret=blank)


def rehearse(
    known: State, command: Command, acts: Acts, player: str, world: World
) -> list[Message]:
    """`known` and `world.past` are the player's. Gives the warnings, or raises the refusal."""
    scribe = Rehearsal(_with_blank_sheets(known, acts, world), world, known.entry + 1)
    scribe.author = player
    for rank, (act, shares) in enumerate(zip(command.acts(), acts, strict=True), 1):
        for verb, share in shares:
            if not verb.may(scribe, share, player):
                raise not_allowed(_why(verb, known))
        world.language.perform(scribe, act)
        # Were the rest refused, they would have learnt what the dice hold, or whose turn it is.
        is_final = shares[0][0].may is in_own_turn or any(map(is_thrown, scribe.events))
        if is_final and rank < len(acts):
            raise Refusal("players.one-at-a-time")
    return scribe.warnings


def not_allowed(why: str, **values: object) -> Refusal:
    return Refusal("players.not-allowed", why=Message(f"players.why.{why}", **values))


def _why(verb: Verb, known: State) -> str:
    if verb.may is for_own_share and known.combat is None:
        return "fight"
    if verb.may in (on_own_sheet, for_own_gain) and not keeps_own_sheet(known):
        return "rolls"
    return _WHY.get(verb.may, "other")


def is_thrown(event: Event) -> bool:
    """By the journal, and not by hand."""
    return has_roll(event) and "proof" in event["roll"]


def _with_blank_sheets(known: State, acts: Acts, world: World) -> State:
    """The rules need a sheet for a target, and a player knows no NPC's."""
    state = known.fork()
    for one in map(known.find, set(_within_reach(known, acts))):
        if one and one.kind == "npc" and one.sheet is None:
            blank = SheetSet(type="sheet.set", entry=state.entry, who=one.id, values={})
            evolve(state, blank, world.language.system)
            state.put(state.characters[one.id]._replace(seen=one.seen))
    return state


def _within_reach(known: State, acts: Acts) -> Iterator[str]:
    for verb, act in (share for shares in acts for share in shares):
        yield from (id for part in (act, *act.parts) for id in part.who)
        yield from verb.options.ids(act)
    for blow in blows.waiting(known):
        yield from (blow["who"], blow["target"])
