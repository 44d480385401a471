"""Parting a note into what a `reveal` may show and what stays the GM's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from journal.obsidian.code import (
    Span,
    fences,
    masked,
    merged,
    quote_depth,
    sub_in_prose,
    without_code,
)
from journal.obsidian.comments import comments
from journal.obsidian.front_matter import split_front_matter
from journal.obsidian.vocabulary import means_secrecy, mentions_secrecy

GONE = "\x02"  # stands for a character that was taken out
TAGS_ALONE = re.compile(r"^ *(?:#[^\W\d][\w/-]*(?: +|$))+$", re.MULTILINE)

_CALLOUT = re.compile(r"((?:[\s>]|[-*+] |\d+[.)] )*)\[!([^\]]*)\](.*)")
_HEADING = re.compile(r"([ \t>]*)(#{1,6})[ \t]+(.*)")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)\s*")
_LINE_FIELD = re.compile(r"^[ \t>*_+-]*(\w[\w -]{0,40})[*_]*::.*", re.MULTILINE)
_LABEL = re.compile(r"^[ \t>*_+-]*(\w[\w -]{0,40})[*_]* ?:(?!:)", re.MULTILINE)
# `**Secret:**` may introduce the lines below it, down to the end of a paragraph or of a list.
_LABELLED = re.compile(r"[*_\s]*.*(?:\n[ \t>]*[^\s>].*)*")
_INLINE_FIELD = re.compile(
    r"(?<!\[)[\[(](\w[\w -]{0,40}):(?:\[\[[^\[\]\n]*\]\]|\([^()\n]*\)|[^\])\n])*[\])]?"
)
_BARE = re.compile(rf"(?:[\s>*+#{GONE}-]|\d+[.)]|\[[ x]\])*")
_BEFORE_A_GAP = re.compile(rf"(?<=\S)(?: {GONE})+(?=[ .,\n])")
_EMPTY_QUOTED_LINES = re.compile(r"^([ \t>]*>) *\n(?:\1 *\n)+", re.MULTILINE)
_LAST_QUOTE_MARKS = re.compile(r"^(?:[ \t>]*>[ \t]*\n){1,9}(?=\n|\Z)", re.MULTILINE)
_BLANK_LINES = re.compile(r"\n(?:[ \t]*\n)+")
_SHEETS = ("statblock", "encounter", "pf2e-stats", "creature")  # an NPC's numbers are the GM's
# Obsidian shows a query's result and never its source, which names folders, tags and notes.
_QUERIES = ("dataview", "dataviewjs", "query", "tasks", "base", "leaflet")
_EMBED = re.compile(r"!\[\[[^\[\]\n]*\]\]")


class Parts(NamedTuple):
    open: str
    secrets: list[str]


class _Line(NamedTuple):
    start: int
    end: int
    text: str  # without its comments
    is_comment: bool


def part(text: str) -> Parts:
    """With `GONE` in place of each secret: see `closed_up`."""
    hidden = comments(text)
    hidden += _fences(text)
    # A French keyboard slips in no-break spaces, and `##` with one is still meant as a heading.
    prose = masked(without_code(text), hidden, GONE).replace("\xa0", " ")
    lines = _lines(prose)
    hidden += [*_callouts(lines), *_sections(lines), *_fields(prose)]
    hidden += _emptied_headings(_lines(masked(prose, hidden, GONE)))
    return Parts(masked(text, hidden, GONE), [text[start:end] for start, end in merged(hidden)])


def part_file(text: str) -> Parts:
    """A note read without its vault, where an embed could only give a file's name away."""
    front, body = split_front_matter(text)
    shown, secrets = part(body)
    embeds = _EMBED.findall(without_code(shown))
    kept = list(filter(None, [front.source, *secrets, *embeds]))
    shown = sub_in_prose(_EMBED, lambda _: GONE, shown)
    return Parts(closed_up(shown) if kept else text.strip(), kept)


def closed_up(text: str) -> str:
    """Leaves no gap, bullet or `>` to tell where something was taken out."""
    lines = re.sub(f"{GONE}+", GONE, text).split("\n")
    text = "".join(f"{one}\n" for one in lines if GONE not in one or not _BARE.fullmatch(one))
    text = _BEFORE_A_GAP.sub("", text)
    text = re.sub(f"(?<!\\S){GONE} ?|{GONE}", "", text)
    text = _LAST_QUOTE_MARKS.sub("", _EMPTY_QUOTED_LINES.sub("\\1\n", text))
    return sub_in_prose(_BLANK_LINES, lambda _: "\n\n", text).strip()


def _lines(prose: str) -> list[_Line]:
    return [
        _Line(*line.span(), line[0].replace(GONE, ""), GONE in line[0])
        for line in re.finditer("^.*$", prose, re.MULTILINE)
    ]


def _fences(text: str, offset: int = 0) -> Iterator[Span]:
    for (start, end), language in fences(text):
        title = re.match(r".*\n[ \t>]*title:(.*)", text[start:end])
        is_admonition = language.startswith("ad-")
        is_secret = mentions_secrecy(f"{language} {title[1] if title and is_admonition else ''}")
        if is_secret or language.startswith(_SHEETS) or language in _QUERIES:
            yield offset + start, offset + end
        elif is_admonition:  # which may hold others
            inside = text.index("\n", start)
            yield from _fences(text[inside : text.rindex("\n", 0, end)], offset + inside)


def _callouts(lines: list[_Line]) -> Iterator[Span]:
    """As in Markdown, a line that lacks its `>` goes on with the paragraph above it."""
    depth, start, is_in_paragraph = None, 0, False
    for line in lines:
        callout, has_words = _CALLOUT.match(line.text), bool(line.text.strip(" \t>"))
        if depth is not None and quote_depth(line.text) < depth:
            is_lazy = is_in_paragraph and not callout and not _HEADING.match(line.text)
            if not (is_lazy if has_words else line.is_comment):
                depth = None
        if depth is None and callout and mentions_secrecy(f"{callout[2]} {callout[3]}"):
            depth, start = max(1, callout[1].count(">")), line.start
        if depth is not None:
            yield start, line.end
        is_in_paragraph = has_words or line.is_comment


def _heading(lines: list[_Line], index: int) -> tuple[int, str] | None:
    """Its level and its words."""
    text = lines[index].text
    if found := _HEADING.match(text):
        return len(found[2]), found[3]
    below = _UNDERLINE.fullmatch(lines[index + 1].text) if index + 1 < len(lines) else None
    stands_alone = text[:1].isalnum() and (index == 0 or not lines[index - 1].text.strip())
    return (1 + ("-" in below[1]), text) if below and stands_alone else None


def _sections(lines: list[_Line]) -> Iterator[Span]:
    """From a heading such as `GM notes` to the next of its rank, or to the end of its callout."""
    level, depth, start = None, 0, 0
    for index, line in enumerate(lines):
        heading, quoted = _heading(lines, index), quote_depth(line.text)
        if level and (quoted < depth or (heading and heading[0] <= level and quoted == depth)):
            level = None
        if level is None and heading and mentions_secrecy(heading[1]):
            level, depth, start = heading[0], quoted, line.start
        if level:
            yield start, line.end


def _fields(prose: str) -> Iterator[Span]:
    """`GM: …`, Dataview's `secret:: …`, and lines of tags, which are properties but for place."""
    for label in _LABEL.finditer(prose):
        if means_secrecy(label[1]) and (words := _LABELLED.match(prose, label.end())):
            yield label.start(), words.end()
    yield from (tags.span() for tags in TAGS_ALONE.finditer(prose))
    found = (*_LINE_FIELD.finditer(prose), *_INLINE_FIELD.finditer(prose))
    yield from (field.span() for field in found if means_secrecy(field[1]))


def _emptied_headings(lines: list[_Line]) -> list[Span]:
    """A heading with only secrets under it would say that there are some, and on what."""
    spans: list[Span] = []
    opened: list[tuple[int, _Line]] = []  # the headings that nothing open has followed yet
    emptied: set[_Line] = set()
    for line in [*lines, _Line(0, 0, "# ", False)]:
        if heading := _HEADING.match(line.text):
            while opened and opened[-1][0] >= len(heading[2]):
                _, closed = opened.pop()
                spans += [(closed.start, closed.end)] if closed in emptied else []
            opened.append((len(heading[2]), line))
        elif line.text.strip(" \t>-*"):
            opened.clear()
        elif line.is_comment:
            emptied.update(above for _, above in opened)
    return spans
