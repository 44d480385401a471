"""A script of the table language, played whole or not at all."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.language.line import is_comment
from journal.played import Played
from journal.text import fold


class FaultyScript(Refusal):
    def __init__(self, faults: list[tuple[int, Refusal]]) -> None:
        super().__init__("table.faulty-script", count=len(faults))
        self.faults = faults


def numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that record something, each with its number in the file."""
    return ((number, line) for number, line in enumerate(lines, 1) if not is_comment(line))


def play_script(
    campaign: Campaign,
    text: str,
    *,
    files: Path | None = None,
    again: bool = False,
    player: str | None = None,
    on_played: Callable[[Played], None] = lambda played: None,
) -> None:
    """Goes on past a faulty line, to name them all. Until it returns, nothing is stored."""
    lines = list(numbered(text.split("\n")))
    key = _key_of(line for _, line in lines)
    faults = []
    with campaign.transaction():
        earlier = campaign.entry_with_key(key, player)
        if earlier is not None and not again:
            raise Refusal("table.already-played", entry=earlier)
        for index, (number, line) in enumerate(lines):
            takes_key = index == 0 and earlier is None
            try:
                on_played(
                    campaign.play(line, key=key if takes_key else None, files=files, player=player)
                )
            except Refusal as refusal:
                if refusal.is_of_the_store:
                    raise
                faults.append((number, refusal))
        if faults:
            raise FaultyScript(faults)


def _key_of(lines: Iterable[str]) -> str:
    """The same for a script saved again with other spacing, case or accents."""
    words = "\n".join(" ".join(fold(line).split()) for line in lines)
    return f"script:{sha256(words.encode()).hexdigest()}"
