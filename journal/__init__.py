"""A game master's journal. Only the names in `__all__` are public; docs/scripting.md shows them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from journal.campaign import Campaign
    from journal.errors import Refusal
    from journal.played import Played

__all__ = ["Campaign", "Played", "Refusal"]
_MODULES = {"Campaign": "campaign", "Played": "played", "Refusal": "errors"}


def __getattr__(name: str) -> object:
    """Loaded on first use, so that the command can tune the interpreter before any import."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
