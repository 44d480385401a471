"""The rule systems. Each is a folder with a `SYSTEM`, loaded only when a campaign asks for it."""

from importlib import import_module

from journal.errors import Refusal
from journal.table.system import RuleSystem

SYSTEMS = ("generic", "mahamoth", "wod")


def load_system(name: str) -> RuleSystem:
    if name not in SYSTEMS:
        raise Refusal("table.unknown-system", name=str(name), choices=SYSTEMS)
    system: RuleSystem = import_module(f"{__name__}.{name}").SYSTEM
    return system
