"""Words meant for the GM alone, in the text of a line that others will read."""

import re

from journal.table.command import Command

_MARK = (
    r"(?:note )?(?:(?:du|pour le|for the) )?(?:mj|gm|dm|conteur|secr[eè]te?|priv[eé]e?|private)"
    r"(?: (?:only|note|seul|seulement|uniquement))?\s*:"
)
# A bracket runs to the last that closes, or to the end: in doubt, more stays secret.
_ASIDE = (
    rf"(?is)\s*(?:\(\s*{_MARK}(?:.*\)|.*)|(?<!\[)\[\s*{_MARK}(?:.*\]|.*)|%%.*%%)"
    rf"|(?:(?<=[.!?…])|\s*[,;]|\s+[-–—])\s+{_MARK}.*"
)


def without_asides(command: Command) -> tuple[Command, list[str]]:
    """A `fix` is left whole, since its new line is performed in its turn."""
    text = command.text
    if command.verb == "fix" or not (":" in text or "%%" in text):
        return command, []
    rest = re.sub(_ASIDE, "", text).strip()
    if not rest and command.secret and not command.told:
        return command, []
    asides = [found.strip().lstrip(",;-–— ") for found in re.findall(_ASIDE, text)]
    return (command._replace(text=rest), asides) if asides else (command, [])
