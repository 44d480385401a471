"""A session told as a story, and the campaign in brief."""

from projections.recap.model import Recap, Summary
from projections.recap.session import session_recap
from projections.recap.summary import campaign_summary, in_date_order

__all__ = ["Recap", "Summary", "campaign_summary", "in_date_order", "session_recap"]
