"""What Obsidian adds to Markdown, and a GM's pages are full of: tables, callouts and tasks."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from journal.table.links import LINK

_ROW = re.compile(r"^[ >]*\|.*\[\[.*", re.MULTILINE)
_CALLOUT = re.compile(r"\[![^\]\n]*\](?![(\[])[+-]?[ \t]*(.*)\n?")
_TASK = re.compile(r"\[([ xX])\](?= )")


def obsidian(parser: MarkdownIt) -> None:
    """A plug-in, whose tokens are all of the usual kinds, so that every writer can set them."""
    parser.enable("table")
    parser.core.ruler.before("block", "links_in_rows", _keep_links_whole)
    parser.core.ruler.after("block", "callouts_and_tasks", _mark_blocks)


def _keep_links_whole(state: StateCore) -> None:
    """The bar of `[[Name|label]]` ends no cell."""

    def escaped(link: re.Match[str]) -> str:
        return re.sub(r"(?<!\\)\|", r"\\|", link[0])

    state.src = _ROW.sub(lambda row: LINK.sub(escaped, row[0]), state.src)


def _mark_blocks(state: StateCore) -> None:
    tokens = state.tokens
    for outer, paragraph, inline in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if outer.type in ("th_open", "td_open"):
            outer.attrs.clear()  # alignment is an inline style, which our pages forbid
        if paragraph.type != "paragraph_open":
            continue
        if outer.type == "blockquote_open" and (callout := _CALLOUT.match(inline.content)):
            outer.attrs["class"] = "callout"
            title = callout[1].replace("**", "").strip()
            lines = (title and f"**{title}**", inline.content[callout.end() :])
            inline.content = "  \n".join(filter(None, lines))
            paragraph.hidden = not inline.content
        elif outer.type == "list_item_open" and (task := _TASK.match(inline.content)):
            inline.content = ("☐" if task[1] == " " else "☑") + inline.content[task.end() :]
    for opening, closing in zip(tokens, tokens[2:], strict=False):
        if opening.type == "paragraph_open":
            closing.hidden = opening.hidden
