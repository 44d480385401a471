"""Receipts, exports, backups and `verify`: what lets someone else check a campaign, or keep it."""
