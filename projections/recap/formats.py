"""A recap, a summary or a book as one file: Markdown, HTML, or messages for Discord."""

import re
from base64 import b64encode
from functools import partial
from pathlib import Path

from journal.messages import say
from journal.table.album import MEDIA_TYPE
from journal.view import View
from projections.recap import discord
from projections.recap.model import Book, Previously, Recap, Story, Summary
from projections.rendering import Format, Links, Renderer, nowhere

_PAGES = {  # each with its template's name, and its own name there
    Recap: ("session", "recap"),
    Summary: ("summary", "summary"),
    Book: ("book", "book"),
    Previously: ("previously", "previously"),
}


def render_parts(view: View, story: Story, format: Format, folder: Path | None = None) -> list[str]:
    """The messages for Discord; in the other formats, one part. `folder` is the campaign's."""
    page, variable = _PAGES[type(story)]
    links = Links() if format == "discord" else _links_within(view, story, format)
    renderer = Renderer(view, folder, format)
    text = renderer.render(
        f"recap/{page}.{format}", links=links, format=format, **{variable: story}
    )
    if format != "html":
        # So that a template need not count its blank lines.
        text = re.sub(r"\n{3,}", "\n\n", text)
    return discord.messages(text) if format == "discord" else [text.strip()]


def _links_within(view: View, story: Story, format: Format) -> Links:
    """The file is whole in itself: it holds its log, its audits and, in HTML, its pictures."""
    parts = story.recaps if isinstance(story, Book) else [story]
    logged = {line.entry for part in parts for line in part.log}
    audited = {audit.entry for part in parts for audit in part.audits}
    return Links(
        entry=lambda entry: f"#entry-{entry}" if entry in logged else None,
        audit=lambda entry: f"#audit-{entry}" if entry in audited else None,
        picture=partial(_embedded, view) if format == "html" else nowhere,
    )


def _embedded(view: View, file: str) -> str | None:
    picture = view.album.named(file)
    return picture and f"data:{MEDIA_TYPE};base64,{b64encode(view.album.read(picture)).decode()}"


def as_file(parts: list[str], lang: str) -> str:
    """Several messages are set apart by lines that are not meant to be copied."""
    if len(parts) == 1:
        return f"{parts[0]}\n"
    labels = (
        say(lang, "recap.part", rank=rank + 1, count=len(parts)) for rank in range(len(parts))
    )
    return "\n".join(
        f"----- {label} -----\n\n{part}\n" for label, part in zip(labels, parts, strict=True)
    )
