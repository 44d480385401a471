"""The effects on a character, and what they do to a trait or a roll. No sheet moves for them."""

from collections.abc import Callable, Container, Iterator, Mapping
from typing import Literal, cast

from journal.events import GM, Event, on
from journal.events.combat import CombatEnded, RoundBegan, TurnBegan
from journal.events.effects import Effect, EffectBegan, EffectEnded, Ending, TimePassed
from journal.events.story import SceneBegan
from journal.messages import Message
from journal.table.evolve.effects import EXPIRED, RUNNING, Running
from journal.table.scribe import Scribe
from journal.table.state import Character, State

UNNAMED = "effect"  # what an open roll calls an effect that players do not know of
Part = tuple[str, int]  # an effect's name, and what it adds


def effects_on(state: State, character: Character, name: str | None = None) -> list[Running]:
    running, id = RUNNING.of(state), character.id
    return [one for one in running if one["who"] == id and name in (None, one["name"])]


def total(state: State, character: Character, key: Literal["defense", "actions"]) -> int:
    return sum(effect.get(key, 0) for effect in effects_on(state, character))


def written(character: Character, trait: str) -> int:
    """As the sheet or a counter has it. A trait that the table declared has its family in front."""
    for key, value in (character.sheet or {}).items():
        if trait in key and trait in (key, key.partition(":")[2]) and isinstance(value, int):
            return value
    return character.counters.get(trait, 0)


def shifts(
    state: State, character: Character, trait: str, low: int | None = None
) -> Iterator[tuple[Running, int]]:
    """What each effect adds to a trait, which none takes under `low`."""
    running = effects_on(state, character)
    value = written(character, trait) if running else 0
    # Gains come first, so that the floor does not depend on the order in which effects began.
    for effect in sorted(running, key=lambda one: one.get("traits", {}).get(trait, 0) <= 0):
        moved = effect.get("fixed", {}).get(trait, value + effect.get("traits", {}).get(trait, 0))
        moved = moved if low is None else max(moved, low)
        if moved != value:
            yield effect, moved - value
        value = moved


def score(state: State, character: Character, trait: str, low: int | None = None) -> int:
    """The trait as it stands."""
    moved = RUNNING.of(state) and sum(by for _, by in shifts(state, character, trait, low))
    return written(character, trait) + (moved or 0)


def in_play(state: State, character: Character, low: int | None = None) -> dict[str, int]:
    """The traits that effects have changed, as they stand."""
    running = effects_on(state, character)
    traits = (trait for one in running for trait in (*one.get("traits", ()), *one.get("fixed", ())))
    return {trait: score(state, character, trait, low) for trait in traits}


def trait_parts(scribe: Scribe, character: Character, trait: str) -> list[Part]:
    """For a roll's arithmetic, beside the trait as written."""
    found = shifts(scribe.state, character, trait, scribe.system.lowest_trait)
    return [(_label(scribe, effect), by) for effect, by in found]


def roll_parts(scribe: Scribe, character: Character, traits: Container[str]) -> list[Part]:
    """The modifiers that bear on a roll of these traits."""
    found = bearing_on(scribe, character, traits)
    return [(label, effect["modifier"]) for label, effect in found if "modifier" in effect]


def bearing_on(
    scribe: Scribe, character: Character, traits: Container[str]
) -> list[tuple[str, Running]]:
    """The effects that are not kept for other traits, each with its name in a roll."""
    running = effects_on(scribe.state, character)
    return [(_label(scribe, one), one) for one in running if "on" not in one or one["on"] in traits]


def _label(scribe: Scribe, effect: Running) -> str:
    """A secret effect counts like any other, but keeps its name to itself."""
    return effect["name"] if is_public(scribe, effect) else UNNAMED


def show_edge(edge: int) -> Message:
    return Message("effects.advantage" if edge > 0 else "effects.disadvantage")


def is_public(scribe: Scribe, effect: Running) -> bool:
    return not effect["private"] and scribe.veil_of(effect["entry"]) is None


def begin(
    scribe: Scribe, who: Character, effect: Effect, text: str = "", *, private: bool = False
) -> None:
    """`private` is for an effect that would give away an NPC's sheet."""
    audience = GM if private else ""
    scribe.emit(EffectBegan, audience=audience, who=who.id, effect=stated(effect), text=text)


def stated(effect: Effect) -> Effect:
    return cast(Effect, {key: value for key, value in effect.items() if value})


def end(scribe: Scribe, effect: Running, kind: type[Ending] = EffectEnded) -> None:
    audience, entry = GM if effect["private"] else "", effect["entry"]
    is_stance = effect.get("until") in ("action", "turn")  # which no secret act can prolong
    who, name = effect["who"], effect["name"]
    with scribe.following(entry):
        scribe.emit(kind, audience=audience, who=who, name=name, began=entry, witnessed=is_stance)


def record_endings(scribe: Scribe, event: Event) -> None:
    """A system's own reaction to one of the events below must call this."""
    for effect in EXPIRED.of(scribe.state):
        end(scribe, effect)


REACTIONS: Mapping[str, Callable[[Scribe, Event], None]] = dict(
    on(kind, record_endings)
    for kind in (TurnBegan, RoundBegan, CombatEnded, SceneBegan, TimePassed)
)
