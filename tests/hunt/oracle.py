"""Who may know each canary, judged from what the GM typed and was shown, and from no event.

A canary is known to those whom its line addressed, and to those for whom a later echo spelt it out
as opened. Hiding the entry that it was typed in, or the one that opened it, takes it back.
"""

import re
from typing import NamedTuple

from tests.hunt.lines import CANARY

ALL = "players"
_PREFIX = re.compile(r"(?:fix \d+ )?(?:secret(?: to=(\S+))?|prep|whisper (\S+)) ")
_BADGE = re.compile(r"#\d+ \[(?:prep|prépa|secret)(?:, (?:for|pour) ([^]]+))?\]")
_OPENED = re.compile(r"\s+(?:players now read|les joueurs lisent désormais) #(\d+)")
_TOLD = re.compile(r"\s+(.+) (?:now reads|lit désormais) #(\d+)")
_PAST = re.compile(r"\s+(was|struck|c'était|rayé)\b|\s+#\d+ (falls|tombe)")
_NAMES_ALOUD = re.compile(r"fix \d+ \w+$|merge |\[\[")  # a name is itself what the line tells
_MEETING = re.compile(
    r"(\w+) (?:appears|entre en scène)"
    r"|(?:turns out to be|se révèle être|players learn of|les joueurs découvrent) (\w+)"
)


class Grant(NamedTuple):
    canary: str
    reader: str  # `ALL`, or a character's id
    entry: int  # where they read it


def canaries(text):
    return {found.lower() for found in CANARY.findall(text)}


class Oracle:
    def __init__(self):
        self.typed = {}  # each canary, with the entry that first held it
        self.veiled = set()  # the entries that were secret or hidden
        self._grants = set()
        self._slips = set()  # secret names that the GM whispered, or made public and was warned of

    def known_to(self, ids):
        return {one.canary for one in self._grants | self._slips if one.reader in (ALL, *ids)}

    def note(self, line, played, echo, id_of, is_masked, author=None):
        """`is_masked` is for a line about the sheet or name of someone whom players cannot name."""
        entry, new = played.entry, canaries(line) - self.typed.keys()
        self.typed |= dict.fromkeys(new, entry)
        readers = self._readers(line, echo[0], id_of, author)
        if hidden := re.match(r"(?:secret (?:to=\S+ )?)?(?:fix \d+ )?hide (\d+)", line):
            self._hide(int(hidden[1]))
            readers = []
        if is_masked:
            readers = [] if ALL in readers else readers
        if ALL not in readers:
            self.veiled.add(entry)
        self._grant(new, readers, entry)
        if _NAMES_ALOUD.search(line) and ALL not in readers:
            self._slips |= {Grant(one, told, entry) for one in canaries(line) for told in readers}
        for warning in played.warnings:
            if warning["code"] in ("secret-name", "still-named"):
                self._slips |= {Grant(one, ALL, entry) for one in canaries(warning["message"])}
        for said in echo:
            if found := _OPENED.match(said):
                self._grant(canaries(said), [ALL], int(found[1]))
            elif found := _TOLD.match(said):
                self._grant(canaries(said[found.end() :]), [id_of(found[1])], int(found[2]))
            elif not _PAST.match(said):
                self._meet(said, line, entry, readers)

    def _readers(self, line, echo, id_of, author):
        """A line that says `secret` is held to its word. Another is as secret as its echo says."""
        if (asked := _PREFIX.match(line)) and " ask " not in line:  # which goes to those asked
            later = _PREFIX.match(line, asked.end())
            told = [
                name for found in filter(None, [asked, later]) for name in found.groups() if name
            ]
            return [*map(id_of, told), *filter(None, [author])]
        if badge := _BADGE.match(echo):
            told = re.split(", | and | et ", badge[1]) if badge[1] else []
            return [*map(id_of, told), *filter(None, [author])]
        return [ALL]

    def _meet(self, said, line, entry, readers):
        """A name comes out where the echo says so, and only a `reveal` adds a description."""
        for found in _MEETING.finditer(said):
            after = said[found.end() :].split(" · ")[1:2]
            is_asked = re.match("reveal|fix|void|undo", line)
            described = [one for one in after if is_asked and CANARY.fullmatch(one)]
            self._grant(canaries(" ".join([found[1] or found[2], *described])), readers, entry)

    def _grant(self, words, readers, entry):
        self._grants |= {Grant(word, reader, entry) for word in words for reader in readers}

    def _hide(self, entry):
        self.veiled.add(entry)
        kept = (one for one in self._grants if entry not in (one.entry, self.typed.get(one.canary)))
        self._grants = set(kept)
