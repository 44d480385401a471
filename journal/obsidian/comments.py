"""What Obsidian's reading view leaves out of a note: comments, and HTML that is hidden."""

import re
from collections.abc import Iterator

from journal.obsidian.code import CODE, Span, fences, without_code
from journal.obsidian.vocabulary import means_secrecy, mentions_secrecy, words

_OPENING = re.compile("%%|<!--")
_HTML_MARK = re.compile("<!--|-->")
_TAG = re.compile(r"<([a-z][a-z0-9]*)\b([^<>]*)>(?:\s*<summary>([^<>]*))?", re.IGNORECASE)
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|\shidden\b", re.IGNORECASE)
_CLASS = re.compile(r"""\b(?:class|id)\s*=\s*("[^"]*"|'[^']*'|\S+)""", re.IGNORECASE)
_EDGE = re.compile(r"\b(?:(end|fin)|start|begin|debut)\b")
_QUERY_RESULT = "serializedquery"  # a plug-in's list of backlinks, drawn from private notes too


def comments(text: str) -> list[Span]:
    """They may overlap. If both readings close every comment, what either hides is hidden."""
    readings = _readings(text)
    closed = [spans for spans in readings if not _runs_on(spans, text)]
    found = sorted(
        {(start, min(end, len(text))) for one in closed or readings for start, end in one}
    )
    elements = _elements(without_code(text))
    return [*found, *_between_markers(text, found), *elements, *_of_diagrams(text)]


def has_open_comment(text: str) -> bool:
    """It runs to the end of the note, which the GM may not have meant."""
    return all(_runs_on(spans, text) for spans in _readings(text))


def _readings(text: str) -> list[list[Span]]:
    """A mark within code may close a comment, or not. A comment never closed ends past the text."""
    padded = f"{text}\n"
    prose = without_code(padded)
    return [list(_scan(padded, prose, closings)) for closings in (padded, prose)]


def _runs_on(spans: list[Span], text: str) -> bool:
    return bool(spans) and spans[-1][1] > len(text)


def _scan(text: str, prose: str, closings: str) -> Iterator[Span]:
    at = 0
    while opening := _OPENING.search(prose, at):
        if opening[0] == "%%":
            closing = closings.find("%%", opening.end())
            at = len(text) if closing < 0 else closing + 2
        else:
            at = _balanced(_HTML_MARK, "-->", closings, opening.start())
        yield opening.start(), at
        if prose[at - 1] == CODE:  # a backtick within the comment had opened no code
            prose = prose[:at] + without_code(text[at:])


def _balanced(marks: re.Pattern[str], closing: str, text: str, start: int) -> int:
    """Where what opens at `start` ends, however it nests: at the note's end if it never does."""
    depth = 0
    for mark in marks.finditer(text, start):
        depth += -1 if mark[0].startswith(closing) else 1
        if depth <= 0:
            return mark.end()
    return len(text)


def _between_markers(text: str, found: list[Span]) -> Iterator[Span]:
    """From `%% secret %%` to `%% /secret %%`. A first marker alone is a comment like any other."""
    opened: list[int] = []
    for start, end in found:
        said = words(text[start:end])
        if not (said.startswith(_QUERY_RESULT) or means_secrecy(_EDGE.sub("", said))):
            continue
        if text[start:end].lstrip("%<!- ").startswith("/") or any(_EDGE.findall(said)):
            yield opened.pop() if opened else start, end
        else:
            opened.append(start)


def _elements(prose: str) -> Iterator[Span]:
    at = 0
    while tag := _TAG.search(prose, at):
        name, attributes, at = tag[1].lower(), tag[2], tag.end(2)
        labels = [*_CLASS.findall(attributes), tag[3] or ""]
        if name in ("br", "hr", "img", "input") or attributes.endswith("/"):
            continue
        if means_secrecy(name) or _UNSEEN.search(attributes) or any(map(mentions_secrecy, labels)):
            marks = re.compile(rf"</?{name}\b[^<>]*>", re.IGNORECASE)
            at = _balanced(marks, "</", prose, tag.start())
            yield tag.start(), at


def _of_diagrams(text: str) -> Iterator[Span]:
    for (start, end), language in fences(text):
        if language == "mermaid":
            yield from (found.span() for found in re.compile("%%.*").finditer(text, start, end))
