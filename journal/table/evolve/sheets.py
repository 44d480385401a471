"""Events that change one character."""

from collections.abc import Callable, Mapping

from journal.events import Event
from journal.table.state import Character
from journal.table.system import RuleSystem


def _set_sheet(character: Character, event: Event, system: RuleSystem) -> Character:
    values = event["values"]
    before = {} if character.sheet is None else system.pools(character)
    pools = system.pools(character._replace(sheet={**(character.sheet or {}), **values}))
    current = {}
    for name, pool in pools.items():
        value = character.pools.get(name, pool.start)
        # Whoever was unhurt stays so when a trait moves the maximum.
        if name in before and value == before[name].high and f"{name}.max" not in values:
            value = pool.high
        value = values.get(name, value)
        current[name] = pool.clamp((pool.high or 0) if value is None else value)
    traits = {key: value for key, value in values.items() if key not in pools}
    return character._replace(sheet={**(character.sheet or {}), **traits}, pools=current)


def _change_pool(character: Character, event: Event, system: RuleSystem) -> Character:
    name = event["pool"]
    if name not in character.pools:
        return character
    value = system.pools(character)[name].clamp(character.pools[name] + event["by"])
    return character._replace(pools={**character.pools, name: value})


def _change_item(character: Character, event: Event, system: RuleSystem) -> Character:
    items = added(character.items, event["item"], event["by"])
    return character._replace(items={name: count for name, count in items.items() if count > 0})


def added(amounts: Mapping[str, int], name: str, by: int) -> dict[str, int]:
    return {**amounts, name: amounts.get(name, 0) + by}


OF_CHARACTER: Mapping[str, Callable[[Character, Event, RuleSystem], Character]] = {
    "character.described": lambda one, event, _: one._replace(description=event["description"]),
    "character.renamed": lambda one, event, _: one._replace(name=event["name"]),
    "character.retired": lambda one, event, _: one._replace(retired=True),
    "character.returned": lambda one, event, _: one._replace(retired=False),
    "character.seen": lambda one, event, _: one._replace(seen=event["condition"]),
    "sheet.set": _set_sheet,
    "pool.changed": _change_pool,
    "item.changed": _change_item,
    "counter.changed": lambda one, event, _: one._replace(
        counters=added(one.counters, event["counter"], event["by"])
    ),
    "counter.set": lambda one, event, _: one._replace(
        counters={**one.counters, event["counter"]: event["value"]}
    ),
}
