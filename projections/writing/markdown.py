"""Writing Markdown that other programs will render, some of them with raw HTML on.

A note is parsed and written out again, so that all that we read as text is escaped as text.
"""

import re
from collections.abc import Callable, Iterable
from textwrap import indent
from urllib.parse import unquote

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

Escape = Callable[[str], str]

_INLINE = r"[\\`*\[\]~|]|(?<![^\W_])_|_(?![^\W_])"
_OPENS_A_BLOCK = r"^[>=]|^\+(?!\S)|^-(?=[-#\s]|$)|(?<!\S)#(?=#*(?:\s|$))"
_PUNCTUATION = re.compile(f"{_INLINE}|{_OPENS_A_BLOCK}")
_OF_OBSIDIAN = re.compile(r"(?<![^%])%|%(?![^%])|(?<!\S)[#^](?=\d*[^\W\d])|\$|(?<==)=|(?<=:):")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
ADDRESS = re.compile(r"""https?://(?:[^\s<>()\[\]`"«»“”]|\(\w*\))+(?<![.,:;!?'’…*])""")
_ENTITY = re.compile(r"&(?=#?\w+;)")


def escape_markdown(text: str) -> str:
    """Not every dialect takes a backslash before `<` or `&`, but all of them take entities."""
    return _backslashed(_ENTITY.sub("&amp;", text)).replace("<", "&lt;")


def escape_obsidian(text: str) -> str:
    """There, more signs have a meaning: comments, tags, highlights, formulas and fields."""
    return _OF_OBSIDIAN.sub(r"\\\g<0>", escape_markdown(text))


def escape_discord(text: str) -> str:
    """Discord takes a backslash for part of an address, so each is set apart, and left whole."""
    pieces = re.split(f"({ADDRESS.pattern})", text)
    return "".join(
        f"<{piece}>" if index % 2 else _backslashed(piece).replace("<", "\\<")
        for index, piece in enumerate(pieces)
    )


def _backslashed(text: str) -> str:
    one_line = re.sub(r"\s*\n\s*", " ", text)
    return _LIST_NUMBER.sub(r"\1\\\2", _PUNCTUATION.sub(r"\\\g<0>", one_line))


def write(tokens: list[Token], escape: Escape) -> str:
    return _blocks(SyntaxTreeNode(tokens).children, escape)


def _blocks(nodes: Iterable[SyntaxTreeNode], escape: Escape) -> str:
    return "\n\n".join(filter(None, (_block(node, escape) for node in nodes)))


def _block(node: SyntaxTreeNode, escape: Escape) -> str:
    match node.type:
        case "heading" if escape is escape_discord:  # which has no heading that small
            return f"**{_inlines(node, escape)}**"
        case "heading":
            return f"{'#' * int(node.tag[1])} {_inlines(node, escape)}"
        case "blockquote":
            return indent(_blocks(node.children, escape), "> ", lambda line: True)
        case "bullet_list" | "ordered_list":
            return "\n".join(_item(item, escape) for item in node.children)
        case "fence" | "code_block":
            fence = _ticks_around(node.content, 3)
            return f"{fence}\n{node.content.rstrip()}\n{fence}"
        case "hr":
            return "* * *"
        case "table":
            return _table(node, escape)
    return _inlines(node, escape)


def _table(table: SyntaxTreeNode, escape: Escape) -> str:
    rows = [
        [_inlines(cell, escape) for cell in row.children]
        for part in table.children
        for row in part.children
    ]
    if escape is escape_discord:  # which has no tables
        return "\n".join(" · ".join(filter(None, row)) for row in rows if any(row))
    rows.insert(1, ["---"] * len(rows[0]))
    cells = ([re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in row] for row in rows)  # in code too
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _item(item: SyntaxTreeNode, escape: Escape) -> str:
    marker = f"{item.info}{item.markup} "
    return marker + indent(_blocks(item.children, escape), " " * len(marker))[len(marker) :]


def _inlines(node: SyntaxTreeNode, escape: Escape) -> str:
    written = ""
    for child in node.children:
        if child.type == "link" and written.endswith("!"):  # which would make it an image
            written = written[:-1] + "\\!"
        written += _inline(child, escape)
    return written


def _inline(node: SyntaxTreeNode, escape: Escape) -> str:
    match node.type:
        case "text":
            return escape(node.content)
        case "softbreak":
            return " "
        case "hardbreak":
            return "  \n"
        case "code_inline":
            ticks, gap = _ticks_around(node.content, 1), " " * ("`" in node.content)
            return f"{ticks}{gap}{node.content}{gap}{ticks}"
        case "link":
            address = str(node.attrs["href"]).replace("(", "%28").replace(")", "%29")
            label = _inlines(node, escape)
            if escape is escape_discord and not _can_mask(label, address):
                return _unmasked(node, label, address)
            return f"[{label}]({address})"
        case "em" | "strong" | "s":
            # `__` underlines in Discord.
            mark = "**" if node.type == "strong" else node.markup
            return f"{mark}{_inlines(node, escape)}{mark}"
    return _inlines(node, escape)


def _can_mask(label: str, address: str) -> bool:
    """Discord prints any other link as it is written, brackets and all."""
    return bool(label and ADDRESS.match(address) and not ADDRESS.search(label))


def _unmasked(link: SyntaxTreeNode, label: str, address: str) -> str:
    target = address.removeprefix("mailto:")
    words = "".join(one.content for one in link.walk() if one.type == "text")
    is_same = unquote(words) in ("", unquote(target))
    return escape_discord(target) if is_same else f"{label} ({escape_discord(target)})"


def _ticks_around(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
