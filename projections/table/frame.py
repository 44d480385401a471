"""Rendering the table's pages. They write to the campaign, so no campaign may override them."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from journal.messages import Message
from journal.table.links import unlinked
from projections.rendering import Links
from projections.writing.typography import capitalised, typeset
from templates import FOLDER

ASSETS = {
    **{name: FOLDER / "site" / name for name in ("site.css", "board.css", "icon.svg", "morph.js")},
    **{path.name: path for kind in ("css", "js") for path in (FOLDER / "table").glob(f"*.{kind}")},
}


def render_page(lang: str, name: str, /, **variables: object) -> str:
    return _environment(lang).get_template(f"table/{name}.html").render(variables)


@cache
def _environment(lang: str) -> Environment:
    def say(key: str, /, **values: object) -> str:
        return typeset(Message(key, **values), lang)

    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        finalize=lambda value: typeset(value, lang) if isinstance(value, Message) else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(t=say, lang=lang, links=Links())
    environment.filters.update(
        text=lambda text: typeset(text, lang),
        capital=lambda text: capitalised(typeset(text, lang)),
        unlinked=unlinked,
    )
    return environment
