"""Which member of which server holds which seat. They are keys in seats.db, like any other."""

from typing import NamedTuple

from journal.discord.feeds import Feed
from journal.discord.records import Records, Venue
from journal.errors import Refusal
from journal.events import GM, PLAYERS
from journal.hosting.table import HostedTable, require_seatable, view_of
from journal.messages import Message


class Member(NamedTuple):
    server: int | None
    id: int
    name: str = ""

    @property
    def holder(self) -> str:
        return f"{_holders_in(self.server)}{self.id}"


def _holders_in(server: int | None) -> str:
    return f"discord {server} "


class Seating:
    """Every question goes to the files, so `journal seat NAME --revoke` counts at once."""

    def __init__(self, table: HostedTable, records: Records) -> None:
        self._table, self._records, self._keys = table, records, table.keys

    def seat_of(self, member: Member) -> str:
        venue = self._records.venue()
        if venue is None:
            raise Refusal("discord.no-table")
        seat = self._seats_in(venue.server).get(member.id)
        if seat is None or member.server is None:
            raise Refusal("discord.no-seat")
        if member.server != venue.server:
            raise Refusal("discord.other-server")
        return seat

    def held_by(self, member: Member) -> str | None:
        return self._seats_in(member.server).get(member.id) if member.server else None

    def open_feeds(self) -> list[Feed]:
        venue = self._records.venue()
        if venue is None:
            return []
        members = (Feed(*one) for one in self._seats_in(venue.server).items())
        return [Feed(venue.channel, PLAYERS), *members]

    def seat_opened_by(self, token: str) -> str:
        key = self._keys.find(token.strip().strip("`\"'").rpartition("key=")[2])
        if key is None or key.code is not None:
            raise Refusal("discord.bad-key")
        return key.seat

    def join(self, member: Member, seat: str, channel: int) -> Message:
        venue = self._records.venue()
        if member.server is None:
            raise Refusal("discord.other-server")
        if venue and venue.server != member.server:
            # A key of the GM's that has strayed must not carry the table off.
            gms = [id for id, held in self._seats_in(venue.server).items() if held == GM]
            if seat != GM or (gms and member.id not in gms):
                raise Refusal("discord.other-server")
        if seat == GM:
            self._take(member, seat, Venue(member.server, channel))
            return Message("discord.joined.gm")
        with self._table.campaign() as campaign:
            name = view_of(campaign, seat).name(seat)
        self._take(member, seat)
        return Message("discord.joined" if venue else "discord.joined.early", name=name)

    def seat(self, member: Member, word: str | None) -> Message:
        """For the GM. With no character, the member loses their seat."""
        held = self.held_by(member)
        if held == GM:
            raise Refusal("discord.seats-the-gm")
        if word is None:
            self._keys.release(member.holder)
            return Message(
                "discord.unseated" if held else "discord.never-seated", member=member.name
            )
        with self._table.campaign() as campaign:
            character = campaign.view().character(word.strip().strip('"'))
            require_seatable(campaign, character)
        self._take(member, character.id)
        return Message("discord.seated", member=member.name, name=character.name)

    def _take(self, member: Member, seat: str, venue: Venue | None = None) -> None:
        """A feed that opens starts from here: nobody is sent the past."""
        with self._table.campaign() as campaign:
            feeds = [Feed(member.id, seat), *([Feed(venue.channel, PLAYERS)] if venue else ())]
            for feed in {*feeds} - {*self.open_feeds()}:
                self._records.begin(str(feed), campaign.stream.head())
            self._keys.entrust(member.holder, seat, f"{member.name} (Discord)")
            if venue:
                self._records.move(venue)

    def _seats_in(self, server: int) -> dict[int, str]:
        return {int(id): seat for id, seat in self._keys.holders(_holders_in(server)).items()}
