"""The pictures that the table was shown, each at its place in the story."""

from journal.events import Event, is_a
from journal.events.pictures import PictureAdded, PictureShown
from journal.events.record import EntryRevealed
from journal.table import album
from journal.table.history import Entry
from projections.recap.beats import Beat
from projections.recap.model import Illustration, Picture
from projections.recap.voice import Voice, cited
from projections.writing.typography import capitalised


def picture_of(stored: album.Picture) -> Picture:
    return Picture(stored.file_name, stored.width, stored.height)


class Gallery:
    """It shows each picture once in a recap."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._shown: set[str] = set()

    def shown_by(self, entry: Entry, *, is_interlude: bool) -> list[Illustration]:
        """Between sessions, a portrait or a map is filing, and only a handout is news."""
        found = []
        for event in entry.standing:
            number = self._brought_out(entry, event)
            stored = self._voice.view.album.at(number) if number else None
            is_filing = is_interlude and stored and stored.subject
            if stored and stored.hash not in self._shown and not is_filing:
                self._shown.add(stored.hash)
                beat = Beat(entry=entry.number, secret=self._voice.is_secret(event))
                found.append(self._illustration(beat, stored))
        return found

    def _brought_out(self, entry: Entry, event: Event) -> int | None:
        """The entry of a picture, maybe. One that was kept secret comes where it is revealed."""
        if is_a(event, PictureShown) or is_a(event, EntryRevealed):
            return event["target"]
        is_added = is_a(event, PictureAdded)
        return (
            entry.number if is_added and entry.number not in self._voice.view.now.revealed else None
        )

    def _illustration(self, beat: Beat, stored: album.Picture) -> Illustration:
        voice = self._voice
        is_portrait = voice.kind(stored.subject) is not None
        subject = stored.subject and voice.view.page_name(stored.subject)
        caption = voice.plain(stored.caption) or subject or voice.message("recap.picture")
        sentence = cited(beat, capitalised(voice.say(caption)), "picture")
        return Illustration(beat.entry, picture_of(stored), is_portrait, [sentence], beat.secret)
