"""One chat message of Foundry, from 0.6 to 13."""

from collections.abc import Iterator, Mapping

from journal.importers.foundry.cards import Card, read_card
from journal.importers.foundry.dice import read_roll
from journal.importers.foundry.drawn import not_among
from journal.importers.foundry.own_markup import has_number
from journal.importers.records import Record, Roll, Unreadable
from journal.importers.values import clean, instant, items, loads, mapping, number
from journal.messages import Message

_MAX_DEPTH = 12
_PROGRAMS = ("Foundry Virtual Tabletop", "Dice So Nice!")  # they greet each new user


def is_message(data: Mapping[str, object]) -> bool:
    return "timestamp" in data and not {"speaker", "whisper", "rolls", "roll"}.isdisjoint(data)


def read_message(identifier: str, data: Mapping[str, object], users: Mapping[str, str]) -> Record:
    stored = _stored_rolls(data)
    flavor = read_card(data.get("flavor"), has_roll=False)
    content = read_card(data.get("content"), has_roll=bool(stored), titled=not flavor.text)
    rolls, secret_rolls = _rolls(stored, flavor, content)
    if not any(roll.dice for roll in rolls + secret_rolls):
        rolls += content.open.own
        secret_rolls += content.secret.own
    label = flavor.text or content.title
    text = "" if any(_repeats(content.text, roll) for roll in stored) else content.text
    return Record(
        id=f"foundry:{identifier}",
        time=instant(data.get("timestamp")),
        speaker=_speaker(data, users),
        private=bool(data.get("whisper") or data.get("blind")),
        text=text if rolls or text.startswith(label) else _join(label, text),
        label=label if rolls else "",
        rolls=tuple(rolls),
        aside=_join(flavor.aside, content.aside),
        secret_rolls=tuple(secret_rolls),
        unread=tuple(_unread(data, stored, rolls + secret_rolls, flavor, content)),
    )


def _speaker(data: Mapping[str, object], users: Mapping[str, str]) -> str:
    alias = clean(mapping(data.get("speaker")).get("alias"))
    author = clean(data.get("author") or data.get("user"))
    return "" if alias in _PROGRAMS else alias or users.get(author, "")


def _stored_rolls(data: Mapping[str, object]) -> list[Roll]:
    stored = [item for item in items(data.get("rolls")) or [data.get("roll")] if item]
    parsed = [mapping(item) for item in stored if item not in ("null", "{}")]
    if not all(parsed):
        raise Unreadable("import.bad-roll")
    return [roll for roll in map(read_roll, parsed) if roll]


def _rolls(stored: list[Roll], *cards: Card) -> tuple[list[Roll], list[Roll]]:
    """Those that all saw, and those that the card shows to the GM alone."""
    shown, kept = [card.open for card in cards], [card.secret for card in cards]
    inline, kept_inline = (
        [roll for part in parts for roll in part.inline if roll not in stored]
        for parts in (shown, kept)
    )
    drawn, kept_drawn = ([roll for one in parts for roll in one.drawn] for parts in (shown, kept))
    in_open = [roll.dice for part in shown for roll in (*part.inline, *part.drawn)]
    in_secret = [roll.dice for part in kept for roll in (*part.inline, *part.drawn)]
    is_blind = any(card.is_blind for card in cards)
    stored = [_settled(roll, drawn + kept_drawn) for roll in stored]
    veiled = [r for r in stored if (is_blind or r.dice in in_secret) and r.dice not in in_open]
    rolls = [*(roll for roll in stored if roll not in veiled), *inline]
    secret = [*veiled, *(roll for roll in kept_inline if roll not in inline)]
    added = list(not_among(drawn, rolls + secret))
    # A module that draws its own cards stores a roll of 0, to have Foundry play a sound.
    real = (one for one in rolls if one.dice or one.total or not (added or one.formula == "0"))
    rolls = [*real, *added]
    return rolls, secret + list(not_among(kept_drawn, rolls + secret))


def _settled(roll: Roll, drawn: list[Roll]) -> Roll:
    """Only the card may say which of several percentile dice was kept."""
    faces = [die.face for die in roll.dice] if roll.total is None else None
    return next((one for one in drawn if [die.face for die in one.dice] == faces), roll)


def _unread(
    data: Mapping[str, object], stored: list[Roll], read: list[Roll], *cards: Card
) -> list[Message]:
    """A module's own data may copy another message's roll, or hold one that nobody was shown."""
    unread = []
    if not any(roll.dice for roll in stored):
        illegible = sum(card.open.illegible + card.secret.illegible for card in cards)
        unread += [Message("import.illegible-dice")] * illegible
    apart = dict.fromkeys(_rolls_within([data.get("flags"), data.get("system")], 0))
    for roll in not_among([roll for roll in apart if roll.dice], read):
        unread.append(Message("import.in-module-data", formula=roll.formula[:40] or "?"))
    if read or unread:
        return unread
    return [Message("import.own-markup")] * _seeming_rolls(data, *cards)


def _seeming_rolls(data: Mapping[str, object], *cards: Card) -> int:
    """A card with no markup that tells may still play the sound of dice, and word a result."""
    results = sum(card.open.own_results + card.secret.own_results for card in cards)
    rattles = "dice" in clean(data.get("sound")) and "dice-roll" not in str(data.get("content"))
    is_worded = any(has_number(card.text) and " " in card.text for card in cards)
    return results or int(rattles and is_worded)


def _rolls_within(value: object, depth: int) -> Iterator[Roll]:
    if isinstance(value, str) and '"terms"' in value:
        value = loads(value)
    if isinstance(value, dict) and "terms" in value and "formula" in value:
        yield from filter(None, [read_roll(value)])
    elif isinstance(value, dict | list) and depth < _MAX_DEPTH:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _rolls_within(inner, depth + 1)


def _repeats(text: str, roll: Roll) -> bool:
    """A bare roll's content is its total or, in 0.6, its formula."""
    return number(text) is not None or text.replace(" ", "") == roll.formula.replace(" ", "")


def _join(*parts: str) -> str:
    return " · ".join(filter(None, parts))
