"""Why an entry came out as it did, and how a number reached its value.

Call `audit_entry` with one view for as many entries as needed: what they share is read once.
"""

from projections.audit.entry import Audit, audit_entry, audit_json
from projections.audit.line import Line

__all__ = ["Audit", "Line", "audit_entry", "audit_json"]
