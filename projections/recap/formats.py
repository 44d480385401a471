"""A recap or a summary as one file: Markdown, HTML, or messages for Discord."""

import re
from pathlib import Path

from journal.messages import say
from journal.view import View
from projections.recap import discord
from projections.recap.model import Recap, Summary
from projections.rendering import Format, Links, Renderer


def render_parts(
    view: View, story: Recap | Summary, format: Format, folder: Path | None = None
) -> list[str]:
    """The messages for Discord; in the other formats, one part. `folder` is the campaign's."""
    logged = set() if format == "discord" else {line.entry for line in story.log}
    links = Links(entry=lambda entry: f"#entry-{entry}" if entry in logged else None)
    page, variable = ("session", "recap") if isinstance(story, Recap) else ("summary", "summary")
    renderer = Renderer(view, folder, format)
    text = renderer.render(
        f"recap/{page}.{format}", links=links, format=format, **{variable: story}
    )
    if format != "html":
        # So that a template need not count its blank lines.
        text = re.sub(r"\n{3,}", "\n\n", text)
    return discord.messages(text) if format == "discord" else [text.strip()]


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
