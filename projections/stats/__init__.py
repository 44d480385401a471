"""How the dice fell, and whether that looks like chance."""

from projections.stats.summary import Statistics, statistics, stats_json

__all__ = ["Statistics", "statistics", "stats_json"]
