"""The table screen: whose turn it is, the latest rolls, and how the party stands."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from journal.events import Event, harm_of, has_roll, is_a, targets_of, text_of, who_of
from journal.events.combat import CombatEnded, CombatStarted
from journal.events.story import RollMade, SceneBegan
from journal.messages import Message
from journal.table import turns
from journal.view import View
from projections.narration import narrate_all, title_of
from projections.site import board
from projections.site.frame import asset, site_renderer
from projections.writing.prose import unlinked

_ROLLS_SHOWN = 6


class Screen:
    """`tag` is the audience and a hash of what is shown, which a line it cannot see leaves be."""

    def __init__(self, view: View, folder: Path) -> None:
        self._renderer = site_renderer(view, folder, live=True)
        state = view.now
        active = turns.active(state, view.system) if state.combat else None
        latest = _Latest(view)
        scene = latest.scene if state.session else None
        party = {one.id: board.card(view, state, one) for one in state.present_pcs()}
        self.album = view.album
        _, shown = view.album.on_screen or (None, None)
        self.fragment = self._renderer.render(
            "site/screen.html",
            session=state.open_session(),
            heading=Message("events.turn.began", name=view.name(active.id)) if active else scene,
            scene=scene if active else None,
            active=active and active.id,
            fight=board.fight(view, state),
            party=list(party.values()),
            shared=board.belongings(view, state.party),
            throws=latest.throws(),
            hurt=narrate_all(view, latest.hurt) if state.session else [],
            harm={id: total for id, total in latest.harm.items() if id not in party},
            shown=shown,
            shown_title=shown and title_of(view, shown),
            remarks=view.system.table_remarks(state),
        )
        self._audience = view.audience.name
        self.tag = f"{self._audience}-{sha256(self.fragment.encode()).hexdigest()[:32]}"

    def may_replace(self, tag: str) -> bool:
        """A screen left open keeps to its edition, whatever is later served at its address."""
        return tag.rpartition("-")[0] == self._audience

    def page(self, joining: Sequence[str] | None = None) -> str:
        """`joining` holds the addresses for phones, if the server has seats."""
        shown = {"fragment": self.fragment, "tag": self.tag, "joining": joining}
        return self._renderer.render("site/table.html", **shown)

    def asset(self, template: str) -> list[bytes]:
        return asset(self._renderer, template)


class _Latest:
    """The latest session, as far as the screen tells it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.scene: str | None = None
        self.harm: Counter[str] = Counter()  # in this fight
        self.hurt: list[Event] = []  # since the last roll
        self._rolls: list[tuple[RollMade, int | None]] = []  # newest first, with any margin
        session = view.now.latest_session()
        for entry in view.entries(session) if session and not session.imported else ():
            for event in entry.standing:
                self._take(event)

    def throws(self) -> list[board.Throw]:
        return [
            board.contested(throw, margin)
            for roll, margin in self._rolls
            for throw in board.throws(self._view, [roll])
        ]

    def _take(self, event: Event) -> None:
        if is_a(event, SceneBegan):
            self.scene = unlinked(self._view, event["text"])
        elif has_roll(event):
            self._add(event)
        elif is_a(event, CombatStarted) or is_a(event, CombatEnded):
            self.harm.clear()
        elif harm := harm_of(event):
            self.harm[who_of(event) or ""] += harm
            self.hurt = [*self.hurt[-2:], event]
        elif (margin := self._view.system.controls.margin(event)) is not None:
            self._settle(who_of(event), margin)
            self._settle(targets_of(event)[0], -margin)

    def _settle(self, who: str | None, margin: int) -> None:
        for rank, (roll, _) in enumerate(self._rolls):
            if who_of(roll) == who:
                self._rolls[rank] = roll, margin
                return

    def _add(self, event: RollMade) -> None:
        """A reroll or an upgrade takes the place and the label of the roll that it replaces.

        An initiative takes the place of the one before, since the order shows them all.
        """
        earlier = [roll for roll, _ in reversed(self._rolls)]
        old = next((one for one in earlier if one["entry"] == event.get("replaces")), None)
        labelled: RollMade = {"text": text_of(old), **event} if old else event
        if _is_initiative(event):
            old = next(filter(_is_initiative, earlier), None)
        kept = (one for one in self._rolls if one[0] is not old)
        self._rolls, self.hurt = [(labelled, None), *kept][:_ROLLS_SHOWN], []


def _is_initiative(event: RollMade) -> bool:
    return event["roll"].get("purpose") == "initiative"
