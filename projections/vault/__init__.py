"""The campaign as linked Markdown files that Obsidian opens, for one audience."""

from projections.vault.folder import write_vault
from projections.vault.notes import Vault

__all__ = ["Vault", "write_vault"]
