"""Jinja templates, styles, scripts and the two message catalogues."""

from pathlib import Path

FOLDER = Path(__file__).parent
