"""A text cut into messages that Discord will take, and that notify nobody."""

import re
from collections.abc import Iterable, Iterator

LIMIT = 2000
_FENCE = "```"
_ROOM = LIMIT - 2 * len(f"{_FENCE}\n")  # a cut code block is closed, then opened again
# Pasting turns a plain @name into a mention too. Addresses (a@b, /@name) are left alone.
_MENTION = re.compile(r"(?<![\w/])@(?=[^\s\u200b])|@(?=everyone|here)")
_HEADING = re.compile(r"^(#{1,3} .*\n)\n+", re.MULTILINE)  # to keep it with what it heads
_CUTS = (re.compile("\n"), re.compile(r"(?<=[.!?…)]) "), re.compile(" "))


def messages(text: str) -> list[str]:
    """Paragraphs stay whole, but for one that no message could hold."""
    parts, current = [], ""
    for paragraph in _HEADING.sub(r"\1", _MENTION.sub("@\u200b", text)).split("\n\n"):
        joined = f"{current}\n\n{paragraph}".strip()
        if length(paragraph) <= _ROOM < length(joined):
            parts.append(current)
            joined = paragraph
        while length(joined) > _ROOM:
            part, joined = _cut(joined)
            parts.append(part)
        current = joined
    return list(_fenced(part for part in (*parts, current) if part.strip()))


def length(text: str) -> int:
    """As Discord counts it, where an emoji may be two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _cut(text: str) -> tuple[str, str]:
    """At the last line, sentence or word to end in the second half of a message."""
    fitting = text[:_ROOM].encode("utf-16-le")[: 2 * _ROOM].decode("utf-16-le", "ignore")
    for cut in _CUTS:
        if found := list(cut.finditer(fitting, len(fitting) // 2)):
            end, start = found[-1].span()
            break
    else:
        backslashes = len(fitting) - len(fitting.rstrip("\\"))
        end = start = len(fitting) - backslashes % 2  # never between an escape and its letter
    quoted = text[end] != "\n" and text[:end].rpartition("\n")[2].startswith("> ")
    return text[:end], f"> {text[start:]}" if quoted else text[start:]


def _fenced(parts: Iterable[str]) -> Iterator[str]:
    is_open = False
    for part in parts:
        whole = f"{_FENCE}\n{part}" if is_open else part
        is_open = len(re.findall(f"^{_FENCE}", whole, re.MULTILINE)) % 2 == 1
        yield f"{whole}\n{_FENCE}" if is_open else whole
