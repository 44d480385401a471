"""Where a note holds code, in which comments and links are only text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

CODE = "\x01"  # stands for a character of code; a note's own control characters are gone by then

_FENCE = re.compile(r"([ \t>]*(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}(?!.*`)|~{3,})\s*(\S*)")
_SPAN = re.compile(r"(?<![`\\])(`{1,9})(?!`).{1,2000}?(?<!`)\1(?!`)")
_HOLDS_MARKDOWN = ("ad-", "col", "tabs")  # plug-ins that show a fence as part of the note

Span = tuple[int, int]


class Fence(NamedTuple):
    span: Span
    language: str


def quote_depth(line: str) -> int:
    return line[: len(line) - len(line.lstrip(" \t>"))].count(">")


def fences(text: str) -> Iterator[Fence]:
    """One that is never closed is no fence: it would lay bare every comment after it."""
    if "```" not in text and "~~~" not in text:
        return
    lines = list(re.finditer("^.*$", text, re.MULTILINE))
    resume, unclosed = 0, set()
    for index, line in enumerate(lines):
        opening = _FENCE.match(line[0])
        if index < resume or not opening or opening[2] in unclosed:
            continue
        depth, language = quote_depth(line[0]), opening[3].lower()
        for last in range(index + 1, len(lines)):
            if quote_depth(lines[last][0]) < depth:
                break
            bare = lines[last][0].lstrip(" \t>").rstrip()
            if bare.startswith(opening[2]) and not bare.strip(opening[2][0]):
                yield Fence((line.start() + opening.end(1), lines[last].end()), language)
                resume = last + 1
                break
        else:
            unclosed.add(opening[2])


def without_code(text: str) -> str:
    """As long as `text`, so that what is found in one can be cut from the other."""
    blocks = (one.span for one in fences(text) if not one.language.startswith(_HOLDS_MARKDOWN))
    return _SPAN.sub(lambda span: CODE * len(span[0]), masked(text, blocks, CODE))


def sub_in_prose(
    pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], text: str
) -> str:
    """As `pattern.sub`, where it matches outside code. `change` is given the true text."""
    pieces, at = [], 0
    for place in pattern.finditer(without_code(text)):
        if (found := pattern.match(text, place.start())) and found.end() == place.end():
            pieces += [text[at : found.start()], change(found)]
            at = found.end()
    return "".join(pieces) + text[at:]


def masked(text: str, spans: Iterable[Span], mark: str) -> str:
    pieces, at = [], 0
    for start, end in merged(spans):
        pieces += [text[at:start], mark * (end - start)]
        at = end
    return "".join(pieces) + text[at:]


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that touch or overlap made one."""
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and start <= found[-1][1]:
            start, earlier_end = found.pop()
            end = max(end, earlier_end)
        found.append((start, end))
    return found
