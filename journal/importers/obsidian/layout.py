"""Small changes that let a note read here as it does in Obsidian."""

import re
from operator import methodcaller

from journal.obsidian.code import sub_in_prose

_STYLE = r"</?(?:font|span|div|center|u|mark|small|big|sup|sub|b|i|ul|li)\b[^<>\n]*>"
_CHANGES = (
    (re.compile(r"<br */?>|(?<=</li>)\s*(?=<li)", re.IGNORECASE), " "),
    (re.compile(_STYLE, re.IGNORECASE), ""),
    (re.compile(r"(?:^| )\^[a-zA-Z0-9-]+$", re.MULTILINE), ""),  # a block's id
    (re.compile(r"==(?=[^\s=])([^\n=]+)(?<=\S)=="), r"**\1**"),
    # Obsidian keeps a paragraph's line ends. Where a sentence plainly goes on, there is no need.
    (
        re.compile(r"^([ >]*(?:[^\W\d]|\*\*|\[\[).*\S)(?=\n[ >]*(?:[A-ZÀ-Ý]|\*\*|\[\[))", re.M),
        r"\1  ",
    ),
)


def laid_out(text: str) -> str:
    for pattern, replacement in _CHANGES:
        text = sub_in_prose(pattern, methodcaller("expand", replacement), text)
    return text
