"""Words meant for the GM alone, in the text of a line that others will read."""

import re

from journal.errors import Refusal
from journal.table.command import Command

_GM = r"(?:note )?(?:(?:du|pour le|for the) )?(?:mj|gm|dm)"
_ONLY = r"(?: (?:only|note|seul|seulement|uniquement))?"
_MARK = rf"(?:{_GM}|(?:note )?(?:conteur|secr[eè]te?|priv[eé]e?|private)){_ONLY}\s*:"
_OPENING = rf"\s*(?:{_MARK}|{_GM}[\s,;–—-]+\w)"  # in brackets, `MJ` needs no colon
# A bracket runs to the last that closes, or to the end: in doubt, more stays secret.
_ASIDE = (
    rf"(?is)(?<!\s)\s*(?:\({_OPENING}(?:.*\)|.*)|(?<!\[)\[{_OPENING}(?:.*\]|.*)|%%.*%%)"
    rf"|(?<!\s)(?:(?<=[.!?…])|\s*[,;]|\s+[-–—])\s+{_MARK}.*"
)


def without_asides(command: Command) -> tuple[Command, list[str]]:
    """A `fix` is left whole, since its new line is performed in its turn."""
    if command.verb == "fix":
        return command, []
    is_private = command.secret and not command.told
    if not is_private:
        _refuse_in_names(command)
    asides = _asides_in(command.text)
    rest = re.sub(_ASIDE, "", command.text).strip() if asides else command.text
    return (command, []) if is_private and not rest else (command._replace(text=rest), asides)


def _refuse_in_names(command: Command) -> None:
    """The name of an item, an effect or a page is public as a whole."""
    for act in command.acts():
        given = (word for key, _ in act.options for word in act.words(key) if key != "file")
        if asides := _asides_in("\n".join([act.label, *given])):
            raise Refusal("table.aside-in-name", text=asides[0])


def _asides_in(text: str) -> list[str]:
    may_hold_one = any(sign in text for sign in ":([%")  # the pattern is slow to compile
    found = re.findall(_ASIDE, text) if may_hold_one else ()
    return [one.strip().lstrip(",;-–— ") for one in found]
