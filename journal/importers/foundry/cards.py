"""The HTML of a Foundry message: its words and its dice, and which of them only the GM saw."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from journal.importers import markup
from journal.importers.foundry.dice import read_roll
from journal.importers.foundry.drawn import drawn_rolls
from journal.importers.foundry.links import without_codes
from journal.importers.foundry.own_markup import count_results, own_roll
from journal.importers.records import Roll
from journal.importers.values import mapping, number

# What Foundry, its most played systems and their modules send to all, but show only to the GM.
_GM_CLASSES = (
    *("gm-only", "gmonly", "gm_only", "only-gm", "gm-visible", "gm-note", "gmnote", "gm-secret"),
    *("dm-only", "keeper-only", "and-keeper", "owner-only", "owner-visible", "target-only"),
    *("gmTokenName", "target-npc-GM", "secret-roll", "visible-dc"),
)
_GM_ONLY = ", ".join(
    [
        *(f'[class*="{name}" i]' for name in _GM_CLASSES),
        *(f"[data-visibility={reader}]" for reader in ("gm", "owner", "none")),
        ".secret:not(.revealed), .gm, [data-concealed] .details, [data-concealed] .card-content",
        "[data-blind=true], [data-hidden=true]",
    ]
)
# A click may unfold these, or nothing may. Their words go to the GM, but not their dice.
_FOLDED = '[hidden], .hidden, [style*="display:none"], [style*="display: none"]'
_DRAWN_ROLL = ".dice-tooltip, .dice-rolls, .dice-formula, .dice-total:not(tr)"
_TITLE = ".item-name, .title, h1, h2, h3"
_JAVASCRIPT_ESCAPE = re.compile(r"%u([0-9a-f]{4})|%([0-9a-f]{2})", re.IGNORECASE)


class Found(NamedTuple):
    """The rolls in one part of a card."""

    inline: tuple[Roll, ...] = ()
    drawn: tuple[Roll, ...] = ()
    illegible: int = 0
    own: tuple[Roll, ...] = ()  # drawn in the system's own way
    own_results: int = 0  # what looks like a roll, drawn that way


class Card(NamedTuple):
    text: str
    title: str = ""
    aside: str = ""
    open: Found = Found()
    secret: Found = Found()
    is_blind: bool = False  # only the GM was shown its roll


def read_card(html: object, has_roll: bool, titled: bool = False) -> Card:
    if not isinstance(html, str):
        return Card("" if number(html) is None else str(html))
    if "<" not in html:
        return Card(without_codes(markup.plain(html)))
    root = markup.parse(html)
    kept = markup.outermost(root, _GM_ONLY)
    secret = _rolls_in(kept)
    hides_a_roll = any(part.css_first(".dice-roll, .dice-total") for part in kept)
    asides = list(_taken(kept))
    shown = _rolls_in([root])
    # In place of a blind roll, players may get one that reads "?".
    totals = (re.search(r"\d", total.text()) for total in root.css(".dice-total"))
    is_blind = hides_a_roll and not (shown.drawn or any(totals))
    title = ""
    if has_roll or shown.drawn:
        markup.remove(root, _DRAWN_ROLL)
    asides += _taken(markup.outermost(root, _FOLDED))
    if titled and (has_roll or shown.drawn):
        title = without_codes(markup.take(root, _TITLE)).rstrip(" :")
    return Card(_words(root), title, " · ".join(filter(None, asides)), shown, secret, is_blind)


def _taken(parts: list[LexborNode]) -> Iterator[str]:
    for part in parts:
        yield _words(part)
        part.decompose()


def _words(node: LexborNode) -> str:
    """Tags and pills are spans that only a style sheet keeps apart."""
    for tag in node.css(":is(span, a, label)[class] + :is(span, a, label)[class]"):
        if tag.prev and tag.prev.tag != "-text":
            tag.insert_before(" ")
    return without_codes(markup.text_of(node))


def _rolls_in(parts: list[LexborNode]) -> Found:
    links = (link for part in parts for link in part.css(".inline-roll[data-roll]"))
    inline = [read_roll(mapping(_unescape(markup.attribute(one, "data-roll")))) for one in links]
    drawn = [roll for part in parts for roll in drawn_rolls(part)]
    return Found(
        tuple(roll for roll in inline if roll and roll.dice),
        tuple(filter(None, drawn)),
        (inline + drawn).count(None),
        tuple(filter(None, map(own_roll, parts))),
        sum(map(count_results, parts)),
    )


def _unescape(text: str) -> str:
    """Foundry has used both `encodeURIComponent`, which is UTF-8, and `escape`, which is not."""
    if "%u" not in text:
        try:
            return unquote(text, errors="strict")
        except UnicodeDecodeError:
            pass
    units = _JAVASCRIPT_ESCAPE.sub(lambda code: chr(int(code[1] or code[2], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
