"""The party as it stands, and the faces that recur, with the sessions that each was in."""

from journal.messages import Message
from journal.table.state import Character
from journal.view import View
from projections.recap.aftermath import condition, figures, holding
from projections.recap.model import Portrait, Recap
from projections.recap.pictures import picture_of
from projections.recap.voice import Voice
from projections.writing.typography import capitalised, polished

_OTHERS_SHOWN = 24


class RollCall:
    def __init__(self, view: View) -> None:
        self._voice = Voice(view)
        self._seen: dict[str, list[int]] = {}

    def call(self, recap: Recap) -> None:
        """A PC who is only spoken of was not there."""
        named = (one for one in recap.cast if self._voice.kind(one.id) != "pc")
        for id in dict.fromkeys(one.id for one in (*recap.present, *named)):
            self._seen.setdefault(id, []).append(recap.number)

    def party(self) -> list[Portrait]:
        return list(map(self._portrait, self._of_kind("pc")))

    def others(self) -> list[Portrait]:
        """NPCs met more than once, or described or pictured and still in the story.

        The most often met come first, and one of several numbered copies stands for them all.
        """
        seen, album, kept = self._seen, self._voice.view.album, dict[str, Character]()
        for one in (one for one in self._of_kind("npc") if one.id in seen):
            is_drawn = (one.description or album.portrait(one.id)) and not one.retired
            if len(seen[one.id]) > 1 or is_drawn:
                kept.setdefault(self._voice.family(one.id), one)
        ranked = sorted(kept.items(), key=lambda row: -len(seen[row[1].id]))[:_OTHERS_SHOWN]
        return [
            self._portrait(one)
            if family == one.id
            else self._portrait(one)._replace(name=capitalised(family), condition=None)
            for family, one in ranked
        ]

    def _of_kind(self, kind: str) -> list[Character]:
        everyone = self._voice.view.now.characters.values()
        return [one for one in everyone if one.kind == kind and not one.merged_into]

    def _portrait(self, character: Character) -> Portrait:
        voice = self._voice
        has_gauges = character.kind == "pc" and character.sheet is not None
        retired = voice.say(Message("recap.retired")) if character.retired else None
        picture = voice.view.album.portrait(character.id)
        return Portrait(
            *voice.person(character.id),
            description=polished(voice.say(voice.plain(character.description))),
            condition=condition(voice, character) or retired,
            figures=figures(voice, character, character) if has_gauges else [],
            belongings=belongings(voice, character),
            sessions=self._seen.get(character.id, []),
            picture=picture and picture_of(picture),
        )


def belongings(voice: Voice, character: Character) -> list[str]:
    counters = [
        voice.say(Message("recap.counter", name=voice.view.system.word(name), value=value))
        for name, value in character.counters.items()
        if value
    ]
    return [holding(item, count) for item, count in character.items.items()] + counters
