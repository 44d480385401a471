"""A roll in words: on one line for the echo, and step by step for an audit."""

from collections.abc import Iterator

from journal.events import Roll
from journal.messages import Joined, Message, Text
from journal.rules.mahamoth.memory import Note
from journal.rules.mahamoth.rulebook import cite, source_of
from journal.rules.mahamoth.vocabulary import EXTRA_DICE, word
from journal.table.rolls import show_faces, show_modifier

# The rule that each kind of modifier comes from.
_ORIGINS = {
    "attribute": "roll",
    "aptitude": "roll",
    "career": "career",
    "difficulty": "difficulty",
    "range": "range",
    "gambit": "gambits",
    "given": "difficulty",
    "effect": "effects",
    "opposition": "opposition-penalty",
    "defense": "attack",
}
_GAMBIT_RULES = {"difficulty": "difficulty-contrecoup"}


def show_roll(roll: Roll) -> Text:
    total: Text = Message("table.number", count=roll["total"])
    if roll["faces"]:
        counted = [one for one in roll["modifiers"] if one["value"] or one["kind"] == "attribute"]
        total = Joined([show_faces(roll), *map(_show_modifier, counted), "=", total], " ")
    else:
        total = Message("table.declared", result=total)
    sign = "≥" if roll["total"] >= roll["needs"] else "<"
    counted_names = [one["name"] for one in roll["modifiers"] if one["kind"] == "gambit"]
    gambits = [word(one) for one in roll.get("gambits", ()) if one not in counted_names]
    hits = (
        Message("mahamoth.hit", **one, word=word(one["outcome"])) for one in roll.get("hits", ())
    )
    return Joined(
        [
            Joined([total, sign, Message("table.number", count=roll["needs"])], " "),
            Joined(hits, ", ") or word(roll["outcome"]),
            Joined(gambits, ", "),
            Message("mahamoth.incident") if roll.get("incident") else None,
        ]
    )


def _show_modifier(modifier: Note) -> Text:
    kind, name = modifier["kind"], word(modifier["name"])
    if kind in ("range", "opposition"):
        name = Message(f"mahamoth.modifier.{kind}", what=name)
    return show_modifier(modifier["value"], None if kind == "given" else name)


def explain(roll: Roll) -> list[Text]:
    rules = [cite(rule) for rule in dict.fromkeys(_rules_applied(roll))]
    if not roll["faces"]:
        return [Message("mahamoth.explain.declared", total=roll["total"]), *rules]
    dropped = [roll["faces"][index] for index in roll["dropped"]]
    lines: list[Text] = [
        Message("mahamoth.explain.dropped", kept=roll["kept"], dropped=dropped)
        if dropped
        else Message("mahamoth.explain.kept", kept=roll["kept"])
    ]
    for die in roll["extra"]:
        if die["name"] not in EXTRA_DICE:
            kind = word("adv" if die["by"] > 0 else "dis")
            lines.append(Message("mahamoth.explain.extra", what=word(die["name"]), kind=kind))
    for one in roll["modifiers"]:
        origin = Message(f"mahamoth.origin.{one['kind']}")
        values = {"origin": origin, "source": source_of(_ORIGINS[one["kind"]])}
        lines.append(Message("mahamoth.explain.modifier", what=_show_modifier(one), **values))
    return [*lines, *rules]


def _rules_applied(roll: Roll) -> Iterator[str]:
    yield "parry-roll" if roll["purpose"] == "parry" else "roll"
    for die in roll["extra"]:
        yield "advantage" if die["by"] > 0 else "disadvantage"
    if roll["kept"] == [6, 6]:
        yield "double-six"
    if roll["kept"] == [1, 1]:
        yield from ("double-one", "catastrophe")
    yield from (_GAMBIT_RULES.get(gambit, gambit) for gambit in roll.get("gambits", ()))
    if "defenses" in roll:
        yield "multiple-roll"
    if roll.get("rerolled"):
        yield "reroll"
    if roll.get("upgrades"):
        yield "legendary" if roll["outcome"] == "legendary" else "upgrade"
