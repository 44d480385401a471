"""The codes that Foundry turns into links and buttons as it shows a message."""

import re

from journal.importers.values import clean

_BRACKETED = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,200}\]){0,500}"
_LABEL = r"(?:\{([^{}]{0,500})\})?"
_LINK = re.compile(rf"[@&]([A-Z][A-Za-z]{{1,30}})\[({_BRACKETED})\]{_LABEL}")
_COMMAND = re.compile(rf"\[\[/[A-Za-z]{{1,30}} ?({_BRACKETED})\]\]{_LABEL}")
_ADDRESS = re.compile(r"[\w-]+(\.[^.]+)+|[A-Za-z0-9]{16}")


def without_codes(text: str) -> str:
    if "[" not in text:
        return text
    text = _COMMAND.sub(lambda code: code[2] or code[1], text)
    return clean(_LINK.sub(lambda code: code[3] or _subject(code[2]), text))


def _subject(target: str) -> str:
    """`reflex`, of `type:reflex|dc:20`: a difficulty may be the GM's. An address says nothing."""
    subject = target.partition("|")[0].removeprefix("type:")
    return "…" if _ADDRESS.fullmatch(subject) else subject
