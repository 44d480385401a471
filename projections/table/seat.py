"""A player's seat. It is made from that player's view, and from nothing else."""

from collections.abc import Mapping, Sequence

from journal.table import turns
from journal.table.seating import played_by
from journal.view import View
from projections.site import board
from projections.table.buttons import Maker
from projections.table.feed import feed, whispers
from projections.table.frame import render_page
from projections.table.hand import hand_of
from projections.table.pictures import offered, wall
from projections.table.world import open_quests

_REACH = 20  # entries
_PICTURES = 12


def seat(view: View, chosen: str | None, warnings: Mapping[int, Sequence[str]]) -> str:
    """`chosen` may be a character whom the GM has lent them."""
    maker, state = Maker(view), view.now
    played = list(filter(None, map(state.find, played_by(state, view.audience.name))))
    character = next((one for one in played if one.id == chosen), played[0])
    session = state.open_session()  # a fight left unfinished waits for the next one
    return render_page(
        view.lang,
        "seat",
        hand=hand_of(maker, character),
        description=character.description,
        portrait=view.album.portrait(character.id),
        wall=wall(maker),
        tiles=list(offered(maker, view.album.all[: -_PICTURES - 1 : -1])),
        played=played,
        active=session and turns.active(state, view.system),
        fight=session and board.fight(view, state),
        session=session,
        quests=open_quests(state),
        feed=feed(maker, _REACH, warnings),
        whispers=whispers(view),
        shared=board.belongings(view, state.party),
        remarks=view.system.table_remarks(state),
    )
