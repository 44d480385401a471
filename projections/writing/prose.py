"""A GM's Markdown, read safely: no raw HTML, nothing loaded, no link that runs or goes astray."""

import re
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from journal.table.links import LINK
from journal.table.names import called
from journal.table.world import lookup
from journal.text import fold
from journal.view import View, question
from projections.writing.markdown import ADDRESS
from projections.writing.obsidian import obsidian
from projections.writing.typography import typeset

Locate = Callable[[str], str | None]

_SAFE_LINK = re.compile("https?://|mailto:", re.IGNORECASE)
# One line in which Markdown would find nothing, as in most notes: it needs no parsing.
_BARE = re.compile(r"(?!.*(?:_|  | $))[^\W\d][\w ,.;:!?'’«»()…–—-]*")
_HEADINGS_ABOVE = 3  # the page, the scene and the fight


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_LINK.match(url))


def _read_mention(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("mention", "", 0)
        token.content, token.info = found[1].strip(), (found[2] or "").strip()
    if found:
        state.pos = found.end()
    return bool(found)


def _read_address(state: StateInline, silent: bool) -> bool:
    """From its colon on, so that no `_` or `*` within it is taken for emphasis."""
    scheme = re.search("https?$", state.pending[-5:])
    found = scheme and ADDRESS.match(state.src, state.pos - len(scheme[0]), state.posMax)
    rest = state.src[state.pos : found.end()].rstrip("_~") if found and not silent else ""
    state.pending += unescapeAll(rest)
    state.pos += len(rest)
    return bool(rest)


_PARSER = _Parser("commonmark", {"html": False, "xhtmlOut": False}).enable("strikethrough")
_PARSER.use(obsidian)
_PARSER.inline.ruler.before("link", "mention", _read_mention)
_PARSER.inline.ruler.before("link", "address", _read_address)


def parse(view: View, source: str, locate: Locate = lambda id: None) -> list[Token]:
    """Tokens with no image or mention left. `locate` gives the address of an id."""
    tokens = _PARSER.parse(source)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = f"h{min(6, int(token.tag[1]) + _HEADINGS_ABOVE)}"
        if token.children:
            token.children = list(_resolved(view, token.children, locate))
    return tokens


def as_html(view: View, source: str, locate: Locate = lambda id: None) -> str:
    if _BARE.fullmatch(source):
        return f"<p>{typeset(source, view.lang)}</p>"
    return str(_PARSER.renderer.render(parse(view, source, locate), _PARSER.options, {})).strip()


def as_plain(view: View, source: str) -> str:
    """The words alone, on one line."""
    if _BARE.fullmatch(source):
        return typeset(source, view.lang)
    words = (
        _words(token.children) if token.children else token.content for token in parse(view, source)
    )
    return re.sub("[ \n]+", " ", " ".join(words)).strip()


def unlinked(view: View, text: str) -> str:
    """Plain text, with each `[[Name]]` as it reads."""
    return LINK.sub(lambda found: found[2] or link_of(view, found[1].strip())[1], text)


def mentions(view: View, source: str) -> list[str]:
    """The ids of the characters that `[[Name]]` links, among those that the audience knows."""
    named = (_linked(view, found[1].strip()) for found in LINK.finditer(source))
    return list(filter(None, named))


@question
def _linked(view: View, word: str) -> str | None:
    character = called(view.now, word)
    return character.id if character else None


@question
def link_of(view: View, word: str) -> tuple[str | None, str]:
    """The id of the character or page that it leads to, and what it reads as today."""
    found, whole = lookup.linked(view.now, word), lookup.named(view.now, word)
    is_aka = whole and fold(word) in map(fold, whole.aka)
    return found.id if found else None, whole.name if whole and not is_aka else word


def _resolved(view: View, tokens: list[Token], locate: Locate) -> Iterator[Token]:
    in_link = False  # links do not nest
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        if token.type == "mention":
            id, name = link_of(view, token.content)
            name = token.info or name
            yield from _link(name, locate(id) if id and not in_link else None)
        elif token.type == "image":
            address = str(token.attrs["src"])
            yield from _link(_words(token.children or []) or address, None if in_link else address)
        elif token.type == "text":
            yield token.copy(content=typeset(token.content, view.lang))
        else:
            yield token


def _link(text: str, address: str | None) -> list[Token]:
    label = Token("text", "", 0, content=text)
    if not address:
        return [label]
    return [
        Token("link_open", "a", 1, attrs={"href": address}),
        label,
        Token("link_close", "a", -1),
    ]


def _words(tokens: list[Token]) -> str:
    return "".join(" " if token.type.endswith("break") else token.content for token in tokens)
