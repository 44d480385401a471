"""Dice as Roll20 draws them: in a block for /roll, or in the tooltip of an inline roll."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from journal.importers import markup
from journal.importers.records import Die, Roll, Sides, die
from journal.importers.values import clean, names_dice, number, whole

_TERM = re.compile(r"(?<!\w)\d*(?:d(\d{1,7}|f|%)(?![\d(])([^\s+\-*/(){},\[]*)|d\(|t\[)", re.I)
_NOTE = re.compile(r"(?<!\dt)\[[^\[\]]*\]")
_ROLLING = re.compile(r"^(\([^()]*\) ?)?(rolling|lance|lancer) ", re.IGNORECASE)
_COMMENT = re.compile(r"(?<=[\w)\]}!]) (?=[^\W\d])(?!d[\df%]|(?:floor|ceil|round|abs)\()", re.I)
_THROW = re.compile(r"<span\b([^<>]*basicdiceroll[^<>]*)>([^<>]*)</span>")
_BRACKETS = re.compile(r"\(([-\d\s+,~]+)\)")
_FACE = re.compile(r"-?\d+")
_FATE_FACES = {"+": 1, "-": -1, "": 0}


class Shown(NamedTuple):
    face: str
    dropped: bool
    sides: int | None = None


def block_roll(message: LexborNode) -> tuple[Roll, str] | None:
    """The roll of a /roll message and its comment, both taken out of the message."""
    if not markup.inside(message, ".rolled"):
        return None
    written = _ROLLING.sub("", markup.take(message, ".formula:not(.formattedformula)"))
    formula, label = _split_comment(written)
    groups: dict[int, list[Shown]] = {}
    for node in markup.inside(message, ".diceroll"):
        names = markup.classes(node)
        sides = next((whole(name[1:]) for name in names if re.fullmatch(r"d\d+", name)), None)
        shown = Shown(markup.text_of(node.css_first(".didroll")), "dropped" in names, sides)
        groups.setdefault(node.parent.mem_id if node.parent else 0, []).append(shown)
    total = _leading_number(markup.take(message, ".rolled"))
    markup.remove(message, ".formula, strong")
    return Roll(dice_of(formula, list(groups.values())), total, formula), label


def inline_roll(span: LexborNode) -> Roll:
    title = markup.attribute(span, "title") or markup.attribute(span, "original-title")
    written, _, worked = title.rpartition(" = ")
    formula = _ROLLING.sub("", markup.plain(written))
    groups: list[list[Shown]] = []
    end = 0
    for throw in _THROW.finditer(worked):
        # The dice of one term share their brackets.
        if not groups or "(" in worked[end : throw.start()]:
            groups.append([])
        groups[-1].append(Shown(clean(throw[2]), "dropped" in throw[1]))
        end = throw.end()
    if not groups and names_dice(_NOTE.sub("", formula)):  # a tooltip saved as plain text
        groups = shown_in_brackets(worked)
    return Roll(dice_of(formula, groups), _leading_number(markup.text_of(span)), formula)


def shown_in_brackets(worked: str) -> list[list[Shown]]:
    """`(3~ + 1~) + (4) + 2`, where tildes enclose a dropped die."""
    return [
        [
            Shown(face[0], group.count("~", 0, face.start()) % 2 == 1)
            for face in _FACE.finditer(group)
        ]
        for group in _BRACKETS.findall(worked)
    ]


def _split_comment(written: str) -> tuple[str, str]:
    masked = _NOTE.sub(lambda note: "]" * len(note[0]), written)
    cut = _COMMENT.search(masked)
    if not cut or _TERM.search(masked, cut.end()):
        return written, ""
    return written[: cut.start()], written[cut.end() :]


def _leading_number(text: str) -> float | None:
    """A count of successes reads "3 Successes"."""
    return number(text.partition(" ")[0])


def dice_of(formula: str, groups: list[list[Shown]]) -> tuple[Die, ...]:
    terms = _TERM.finditer(_NOTE.sub("", formula))
    # Sheets switch a bonus off by rolling 0d4, which draws nothing.
    sizes = [_sides(term) for term in terms if not term[0].lower().startswith("0d")]
    dice = []
    for index, group in enumerate(groups):
        for shown in group:
            sides = _size_of(shown, index, sizes, len(groups))
            face = _FATE_FACES.get(shown.face) if sides == "F" else None
            face = whole(shown.face) if face is None else face
            if face is not None:
                dice.append(die(face, sides, shown.dropped))
    return tuple(dice)


def _size_of(shown: Shown, index: int, sizes: list[Sides], groups: int) -> Sides:
    """The formula knows best: a Fate die is drawn as a d6."""
    if len(sizes) == groups:
        size = sizes[index]
    elif len(set(sizes)) == 1:
        size = sizes[0]
    else:
        return shown.sides if all(isinstance(size, int) for size in sizes) else None
    return (shown.sides or None) if size == 0 else size


def _sides(term: re.Match[str]) -> Sides:
    """0 stands for a size that was computed, as in 1d(4+2)."""
    size, modifiers = (term[1] or "").upper(), (term[2] or "").lower()
    if not size:
        return 0 if term[0].endswith("(") else None
    if "!!" in modifiers or "!p" in modifiers:  # compounding and penetrating change the faces
        return None
    return "F" if size == "F" else 100 if size == "%" else int(size)
