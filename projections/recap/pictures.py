"""The pictures that the table was shown, each at its place in the story."""

from journal.events import is_a
from journal.events.pictures import PictureAdded, PictureShown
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
            added = entry.number if is_a(event, PictureAdded) else None
            number = event["target"] if is_a(event, PictureShown) else added
            stored = self._voice.view.album.at(number) if number else None
            if stored and stored.hash not in self._shown and not (is_interlude and stored.subject):
                self._shown.add(stored.hash)
                beat = Beat(entry=entry.number, secret=self._voice.is_secret(event))
                found.append(self._illustration(beat, stored))
        return found

    def _illustration(self, beat: Beat, stored: album.Picture) -> Illustration:
        voice = self._voice
        is_portrait = voice.kind(stored.subject) is not None
        subject = stored.subject and voice.view.page_name(stored.subject)
        caption = voice.plain(stored.caption) or subject or voice.message("recap.picture")
        sentence = cited(beat, capitalised(voice.say(caption)), "picture")
        return Illustration(beat.entry, picture_of(stored), is_portrait, [sentence], beat.secret)
