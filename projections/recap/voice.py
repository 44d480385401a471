"""The narrator of one recap: names, and sentences that do not repeat themselves."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import count, takewhile

from journal.events import PLAYERS, Event, is_overruling, text_of, who_of
from journal.language.name_words import words_of
from journal.messages import Message, Text, known
from journal.table.history import Entry
from journal.table.secrecy.audience import Audience
from journal.view import View
from projections.recap.beats import Bearings, Beat, Subject
from projections.recap.model import Person, Sentence
from projections.writing import nouns
from projections.writing.nouns import Noun
from projections.writing.prose import as_plain, unlinked
from projections.writing.typography import capitalised, first_sentences, stopped, typeset

_GM_WORDS = {"gm", "mj", "dm", "gamemaster"}
_NUMBERED = re.compile(r"(.*[a-zà-ÿ]{2}) ?(\d{1,3})")


class Voice:
    """Wordings take turns, from a start that `seed` shifts, so no two in a row are the same.

    `disputed` holds the entries that someone objected to.
    """

    def __init__(self, view: View, seed: int = 0, disputed: Collection[int] = ()) -> None:
        self.view = view
        self._seed = seed
        self._disputed = disputed
        self._used: Counter[str] = Counter()
        self._players = Audience(PLAYERS, view.now)

    def phrase(self, key: str, subject: Subject | None = None, /, **values: object) -> Message:
        """From `recap.KEY`, or its other wordings `recap.KEY.2`, `recap.KEY.3`…

        `recap.KEY.m` or `.f` comes first for a subject of that gender, who gives `name` and `n`.
        """
        if subject:
            key = f"{key}.{subject.gender}" if self.knows(f"{key}.{subject.gender}") else key
            values = {"name": Message("recap.names", names=subject.names), **values}
        wordings = _wordings(self._where(key))
        self._used[key] += 1
        chosen = wordings[(self._seed + self._used[key]) % len(wordings)]
        return Message(chosen, n=subject.size if subject else 1, **values)

    def message(self, key: str, /, **values: object) -> Message:
        """For a key that has one wording, given whole as in `recap.harm`."""
        return Message(self._where(key.removeprefix("recap.")), **values)

    def knows(self, key: str) -> bool:
        return known(self._where(key))

    def _where(self, key: str) -> str:
        """A rule system's own phrases come before the shared ones."""
        own = f"{self.view.system.name}.recap.{key}"
        return own if known(own) else f"recap.{key}"

    def say(self, text: Text) -> str:
        return typeset(text, self.view.lang)

    def plain(self, words: str) -> str:
        """A GM's own, less the brackets of their links."""
        return unlinked(self.view, words) if "[[" in words else words

    def opening_of(self, markdown: str, words: int) -> str:
        """Its first sentences, in about that many words."""
        prose = (one for one in markdown.split("\n\n") if one.strip()[:1] not in ("", "#", "|"))
        return first_sentences(as_plain(self.view, next(prose, "")), words) if markdown else ""

    def sentence(
        self, beat: Beat, text: Text, topic: str, turning_point: str | None = None
    ) -> Sentence:
        return cited(beat, stopped(capitalised(self.say(text))), topic, turning_point)

    def points(self, pool: str, count: int, *, in_figures: bool = False) -> Message:
        own = f"points.{pool}"
        key = (
            own if self.knows(own) else "points.one" if count == 1 and not in_figures else "points"
        )
        return Message(self._where(key), count=count, pool=self.view.system.word(pool))

    def spent(self, points: Mapping[str, int]) -> list[Message]:
        return [self.points(pool, count) for pool, count in points.items()]

    def in_words(self, number: int) -> str:
        return nouns.in_words(number, self.view.lang)

    def person(self, id: str) -> Person:
        return Person(self.id_today(id), capitalised(self.say(self.view.name(id))))

    def about(self, *ids: str | None) -> tuple[Person, ...]:
        """Characters or pages."""
        return tuple(Person(id, self.say(self.view.page_name(id))) for id in ids if id)

    def name(self, id: str) -> str:
        """As in mid-sentence: « Orsk », « le Troll », « le deuxième garde »."""
        return self._noun(id).text

    def one(self, id: str | None) -> Subject:
        noun = self._noun(id) if id else Noun(self.say(Message("table.word.someone")))
        return Subject([noun.text], noun.number, noun.gender)

    def page(self, id: str) -> Subject:
        noun = nouns.named(self.say(self.view.page_name(id)), self.view.lang)
        return Subject([noun.text], noun.number, noun.gender)

    def group(self, ids: Iterable[str], among: Collection[str] | None = None) -> Subject:
        """Numbered copies are counted: « deux gardes », or « les deux gardes » if `among` has
        no other. Without `among` they are new to the reader, and one alone is « un garde ».
        """
        families: dict[str, list[str]] = {}
        for id in dict.fromkeys(ids):
            families.setdefault(self.family(id), []).append(id)
        found = [self._together(members, among) for members in families.values()]
        genders = {noun.gender for noun in found}
        gender = "m" if "m" in genders else "f" if genders == {"f"} else ""
        return Subject([noun.text for noun in found], sum(one.number for one in found), gender)

    def family(self, id: str) -> str:
        """What Garde1 and Garde2 have in common. Anyone else is a family of one."""
        copy = self._copy(id)
        return copy[0] if copy else id

    def _together(self, members: Sequence[str], among: Collection[str] | None) -> Noun:
        copy = self._copy(members[0])
        if copy is None or (len(members) == 1 and among is not None):
            return self._noun(members[0])
        is_all = among is not None and len(members) == list(map(self.family, among)).count(copy[0])
        gender = self._gender(members[0]) if len(set(map(self._gender, members))) == 1 else ""
        return nouns.counted(copy[0], len(members), self.view.lang, gender, definite=is_all)

    def _noun(self, id: str) -> Noun:
        if copy := self._copy(id):
            return nouns.numbered(*copy, self.view.lang, self._gender(id))
        name, is_proper = self.say(self.view.name(id)), self.kind(id) != "npc"
        return nouns.named(name, self.view.lang, self._gender(id), is_proper=is_proper)

    def _copy(self, id: str) -> tuple[str, int] | None:
        """The stem and number of one NPC among several. R2 and Johnny5 are names like any other."""
        character = self.view.now.find(id)
        found = character and character.kind == "npc" and _NUMBERED.fullmatch(character.name)
        if not found:
            return None
        stem, rank = found[1], int(found[2])
        sibling = f"{stem}{1 + (rank == 1)}"
        is_copy = nouns.is_common(stem, self.view.lang) or self.view.now.named(sibling)
        return (stem, rank) if is_copy else None

    def _gender(self, id: str) -> str:
        character = self.view.now.find(id)
        return character.gender if character and character.gender != "n" else ""

    def id_today(self, id: str) -> str:
        character = self.view.now.find(id)
        return character.id if character else id

    def kind(self, id: str | None) -> str | None:
        character = self.view.now.find(id)
        return character and character.kind

    def is_the_gm(self, id: str) -> bool:
        """In an imported log the GM speaks under a name, such as "Marc (GM)"."""
        words = words_of(self.say(self.view.name(id)))
        return self.kind(id) == "speaker" and not _GM_WORDS.isdisjoint(words)

    def is_secret(self, event: Event) -> bool:
        """Only the GM's edition, or a character's, holds any such event."""
        return not self._players.sees(event)

    def bearings(self, entry: Entry, event: Event) -> Bearings:
        who = who_of(event)
        return {
            "entry": entry.number,
            "who": who and self.id_today(who),
            "label": self.plain(text_of(event)),
            "secret": self.is_secret(event),
            "overruled": any(map(is_overruling, entry.standing)),
            "doubted": entry.doubted_by is not None,
            "disputed": entry.number if entry.number in self._disputed else None,
        }


def cited(beat: Beat, text: str, topic: str, turning_point: str | None = None) -> Sentence:
    marks = beat.overruled, beat.secret, beat.doubted, beat.disputed
    return Sentence(beat.entry, text, turning_point, *marks, topic, beat.sources, beat.about)


@cache
def _wordings(key: str) -> list[str]:
    return [key, *takewhile(known, (f"{key}.{rank}" for rank in count(2)))]
