"""How long work says where it has got to, without knowing who watches."""

from collections.abc import Callable

Advance = Callable[[int], None]
"""Called with each amount of work done."""


def unwatched(amount: int) -> None:
    """Progress that nobody is shown."""
