"""views.db: tables for Datasette, and the index behind `log`, `search` and `about`. A cache."""

from projections.index.query import Selection, said_of, select
from projections.index.rebuild import mend, rebuild

__all__ = ["Selection", "mend", "rebuild", "said_of", "select"]
