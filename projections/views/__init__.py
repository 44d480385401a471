"""views.db: tables for Datasette, and the index behind `log` and `search`. It is only a cache."""

from projections.views.rebuild import rebuild
from projections.views.selection import Selection, select

__all__ = ["Selection", "rebuild", "select"]
