"""Who may see an event. Every reader's events pass through here, and through nowhere else."""

from __future__ import annotations

from journal.errors import Refusal
from journal.events import GM, PLAYERS, SECRET, SEED, Event
from journal.language.lexicon import Lexicon
from journal.language.name_words import is_part_of
from journal.table.state import State
from journal.text import closest

AUDIENCES = Lexicon({GM: "mj", PLAYERS: "joueurs"})


class Audience:
    """`gm`, `players` or a character's id, with all that the GM has revealed or hidden so far."""

    def __init__(self, name: str, known_to_gm: State) -> None:
        self.name = name
        self.is_gm = name == GM
        self._revealed = known_to_gm.revealed
        self._hidden = known_to_gm.hidden
        self._ids = {name}
        if name not in AUDIENCES:
            merged = (id for id, one in known_to_gm.characters.items() if one.merged_into)
            found = ((id, known_to_gm.find(id)) for id in (name, *merged))
            self._ids = {id for id, character in found if character and character.id == name}

    @classmethod
    def named(cls, word: str, known_to_gm: State) -> Audience:
        if name := AUDIENCES.exact(word):
            return cls(name, known_to_gm)
        if character := known_to_gm.named(word):
            return cls(character.id, known_to_gm)
        # A player may be the one who typed it, so only names that players know are offered.
        known = {one.alias or one.name: one.id for one in known_to_gm.cast() if not one.hidden}
        bearers = [name for name in known if is_part_of(word, name)]
        if len(bearers) > 1:
            raise Refusal("language.ambiguous", word=word, candidates=bearers[:8])
        if bearers:
            return cls(known[bearers[0]], known_to_gm)
        names = [*AUDIENCES.spellings(), *known]
        raise Refusal("table.unknown-audience", name=word, suggestions=closest(word, names))

    def sees(self, event: Event) -> bool:
        audience = event["audience"]
        if self.is_gm:
            return audience != SEED
        if self._hidden and self._is_withheld(event):
            return False
        return audience == PLAYERS or (audience == SECRET and self._is_told(event))

    def knows_all_see(self, event: Event) -> bool:
        """Even through a `reveal` that is hidden itself, and so is in no state but the GM's."""
        is_open = any(self._revealed.get(entry) == [] for entry in event.get("veils", ()))
        return is_open and event["audience"] == SECRET and not self._is_withheld(event)

    def stamp(self, entry: int) -> str:
        """Changes when a `reveal`, `hide` or `merge` changes what it sees up to `entry`."""
        if self.is_gm:
            return ""
        revealed = sorted(filter(self.is_revealed, (n for n in self._revealed if n <= entry)))
        selves = "" if self._ids == {self.name} else sorted(self._ids)
        return f"{revealed}{sorted(n for n in self._hidden if n <= entry)}{selves}"

    def disclosures(self) -> list[tuple[int, object]]:
        """Each entry that was revealed or hidden, with to whom or by what."""
        return [*self._revealed.items(), *self._hidden.items()]

    def _is_withheld(self, event: Event) -> bool:
        entries = (event["entry"], *event.get("because", ()))
        return "lasting" not in event and any(entry in self._hidden for entry in entries)

    def _is_told(self, event: Event) -> bool:
        addressed = not self._ids.isdisjoint(event.get("to", ()))
        return addressed or any(map(self.is_revealed, event["veils"]))

    def is_revealed(self, entry: int) -> bool:
        told = self._revealed.get(entry)
        return told is not None and (not told or not self._ids.isdisjoint(told))
