"""A game master's journal. Only the names below are public.

with Campaign.create("tungour", "mahamoth", lang="fr") as campaign:
    campaign.play("pc Ysa agilite=2")
    campaign.play("roll Ysa agilite").roll["outcome"]
"""

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.played import Played

__all__ = ["Campaign", "Played", "Refusal"]
