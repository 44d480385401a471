"""From the HTML of a chat message to its words."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from journal.importers.values import clean

_BLOCKS = "p,div,br,hr,li,dt,dd,tr,td,th,caption,header,footer,section,h1,h2,h3,h4,h5,h6"


def parse(html: str) -> LexborNode:
    root = LexborHTMLParser(html.encode("utf-8", "replace")).root
    assert root is not None  # the parser builds <html> around anything
    return root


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


def inside(node: LexborNode, selector: str) -> list[LexborNode]:
    """The descendants that match, once each. `css` may repeat one, or give the node itself."""
    found = {match.mem_id: match for match in node.css(selector)}
    found.pop(node.mem_id, None)
    return list(found.values())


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
