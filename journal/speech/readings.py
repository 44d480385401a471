"""The exact lines that a line of plain speech may stand for, the likeliest first."""

import re
from itertools import groupby
from typing import NamedTuple

from journal.language.line import OVERRULE
from journal.speech.cast import Cast
from journal.speech.matching import Match, Matcher
from journal.speech.questions import asked_about
from journal.speech.sentence import Sentence
from journal.speech.vocabulary import Vocabulary

_OPENING = re.compile(r'(?:\?|secret\s)\s*(?:(to|pour|[aà])=((?:"[^"]*"|[^\s:])+))?', re.I)
_OVERRULE = re.compile(rf"\s(?:{'|'.join(OVERRULE)})(?=\s*(?::|$))", re.I)


class Candidate(NamedTuple):
    line: str
    is_doubtful: bool


class Heard:
    """One typed line. What the exact language puts around a line is kept, and put back."""

    def __init__(self, line: str, words: Vocabulary, cast: Cast) -> None:
        self.typed = line
        opening = _OPENING.match(line)
        self._told = f" to={opening[2]}" if opening and opening[2] else ""
        line = f"secret {line[opening.end() :]}" if opening else line
        overrule = _OVERRULE.search(line.partition(": ")[0])
        self._overrule = " overrule" if overrule else ""
        line = line[: overrule.start()] + line[overrule.end() :] if overrule else line
        self.sentence = Sentence(line, words, cast)
        self.matcher = Matcher(self.sentence)

    def ranks(self) -> list[list[Candidate]]:
        """Readings of one rank are equally likely."""
        matches = sorted(self.matcher.whole("line"), key=lambda match: (match.cost, match.doubtful))
        first: dict[str, Match] = {}
        for match in matches:
            if line := self._line(match):
                first.setdefault(line, match)
        ranked = groupby(first.items(), lambda pair: pair[1].cost)
        return [[Candidate(line, one.doubtful) for line, one in rank] for _, rank in ranked]

    def question(self) -> str | None:
        """The reading command that answers it, such as `status Kor`."""
        asked = {match.words for match in self.matcher.whole("question")}
        return (
            asked_about(self.sentence, in_so_many_words=True)
            or (asked.pop() if len(asked) == 1 else None)
            or asked_about(self.sentence, in_so_many_words=False)
        )

    def as_note(self) -> str:
        """The line as a note, no less secret than it was."""
        said = self.sentence.line.removeprefix("secret ").strip()
        is_hushed = any(unit.has("secret", "softly", "whisper") for unit in self.sentence.units)
        return f"secret{self._told} note : {said}" if is_hushed else f"note : {said}"

    def _line(self, match: Match) -> str | None:
        words = match.words.removeprefix("secret ")
        is_secret = self.sentence.is_secret or words != match.words
        if self._told and words.startswith("to="):
            return None
        is_labelled = len(match.text) > 1 and self.sentence.line.endswith(f": {match.text[-1]}")
        *words_of_line, last = match.text or [""]
        text = " ".join(words_of_line) + f", {last}" if is_labelled else " ".join(match.text)
        opening = f"secret{self._told} " if is_secret else ""
        return f"{opening}{words}{self._overrule}" + (f" : {text}" if text else "")
