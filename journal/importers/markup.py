"""From the HTML of a chat message to its words."""

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from journal.importers.records import Unreadable
from journal.importers.values import clean

_BLOCKS = "p,div,br,hr,li,dt,dd,tr,td,th,caption,header,footer,section,h1,h2,h3,h4,h5,h6"
_MAX_DEPTH = 500
_TAG = re.compile(r"<(/?)([a-z][^\s/<>]{0,40})", re.IGNORECASE)
_NEVER_NESTED = {
    "br", "hr", "img", "input", "link", "meta", "col", "wbr",
    "p", "li", "dt", "dd", "tr", "td", "th", "option",
}  # fmt: skip


def parse(html: str) -> LexborNode:
    if html.count("<") > _MAX_DEPTH and _is_tangled(html):
        raise Unreadable("import.tangled")
    root = LexborHTMLParser(html.encode("utf-8", "replace")).root
    assert root is not None  # the parser builds <html> around anything
    return root


def _is_tangled(html: str) -> bool:
    """The parser's work on each tag grows with the number that are left open."""
    unclosed, depth = Counter[str](), 0
    for closes, name in _TAG.findall(html.lower()):
        if name in _NEVER_NESTED or (closes and not unclosed[name]):
            continue
        step = -1 if closes else 1
        unclosed[name] += step
        if (depth := depth + step) > _MAX_DEPTH:
            return True
    return False


def text_of(node: LexborNode | None) -> str:
    if node is None:
        return ""
    remove(node, "script,style,template,button,select")
    for block in inside(node, _BLOCKS):
        block.insert_before(" ")
        block.insert_after(" ")
    return clean(node.text())


def plain(html: str) -> str:
    return text_of(parse(html)) if "<" in html or "&" in html else clean(html)


def matches(node: LexborNode, selector: str) -> list[LexborNode]:
    """The node and its descendants that match, once each: `css` may repeat one."""
    return list({match.mem_id: match for match in node.css(selector)}.values())


def inside(node: LexborNode, selector: str) -> list[LexborNode]:
    return [match for match in matches(node, selector) if match.mem_id != node.mem_id]


def outermost(node: LexborNode, selector: str) -> list[LexborNode]:
    """The matching descendants that lie in no other."""
    found = inside(node, selector)
    ids = {match.mem_id for match in found}
    return [one for one in found if not any(up.mem_id in ids for up in _ancestors(one, node))]


def within(node: LexborNode, name: str, top: LexborNode) -> LexborNode | None:
    """The nearest ancestor with this class, up to `top`."""
    return next((one for one in _ancestors(node, top) if name in classes(one)), None)


def _ancestors(node: LexborNode, top: LexborNode) -> Iterator[LexborNode]:
    while node.mem_id != top.mem_id and (parent := node.parent):
        yield (node := parent)


def remove(node: LexborNode, selector: str) -> None:
    for match in reversed(inside(node, selector)):
        match.decompose()


def take(node: LexborNode, selector: str) -> str:
    """The text of the first match, which leaves the tree."""
    for match in inside(node, selector):
        text = text_of(match)
        match.decompose()
        return text
    return ""


def attribute(node: LexborNode, name: str) -> str:
    return node.attributes.get(name) or ""


def classes(node: LexborNode) -> list[str]:
    return attribute(node, "class").split()
