"""What an audience knows of the world: its characters and pages, and what is said of each."""

from projections.world.atlas import Atlas, atlas_of
from projections.world.mentions import Mentions, mentions_in
from projections.world.model import Dossier, Mention, Passage, Subject

__all__ = [
    "Atlas",
    "Dossier",
    "Mention",
    "Mentions",
    "Passage",
    "Subject",
    "atlas_of",
    "mentions_in",
]
