"""Jinja, set up once for recaps and the site. A campaign's `templates/` can override any file.

Campaigns get passed around, so templates run in a sandbox. Give them plain data, never a `View`,
from which the unfiltered events can be reached. docs/templates.md lists the filters.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_tb
from typing import ClassVar, Literal, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateSyntaxError, pass_context
from jinja2.loaders import split_template_path
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape

from journal.errors import Refusal
from journal.messages import Message, known
from journal.rules import SYSTEMS
from journal.textfile import read_text
from journal.view import View
from projections import compiled
from projections.trusted import Trusted
from projections.writing import markdown, prose
from projections.writing.typography import capitalised, long_date, polished, typeset
from templates import FOLDER

Format = Literal["html", "md", "discord", "obsidian"]
BUILT_IN = "default/"  # `{% extends "default/recap/session.html" %}` reaches past an override
_ESCAPES = {
    "md": markdown.escape_markdown,
    "discord": markdown.escape_discord,
    "obsidian": markdown.escape_obsidian,
}


def nowhere(target: object) -> None:
    return None


class Links(NamedTuple):
    """Each gives an address, or None to leave plain text. A character is given by id."""

    entry: Callable[[int], str | None] = nowhere
    character: Callable[[str], str | None] = nowhere
    session: Callable[[int], str | None] = nowhere
    audit: Callable[[int], str | None] = nowhere  # of an entry
    picture: Callable[[str], str | None] = nowhere  # by the name of its file


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja's verdict on an attribute depends on its name and the object's type alone."""

    _verdicts: ClassVar[dict[tuple[type, str], bool]] = {}

    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        key = type(obj), attr
        if key not in self._verdicts:
            self._verdicts[key] = super().is_safe_attribute(obj, attr, value)
        return self._verdicts[key]


class Renderer:
    """Keep one for many pages: it compiles each template once. `folder` is the campaign's."""

    def __init__(self, view: View, folder: Path | None = None, format: Format = "html") -> None:
        self.view = view
        own = folder and folder / "templates"
        self._overrides = own if own and own.is_dir() else None
        self._escape = _ESCAPES.get(format)
        self._overridden: set[str] = set()
        self._phrases: dict[str, str] = {}
        is_own = self._overrides is not None  # their constants may name a secret
        kind = _Sandbox if is_own else Environment if self._escape else Trusted
        self.environment = kind(
            loader=FunctionLoader(self._load),
            autoescape=True,
            finalize=self._finalize,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=compiled.InMemory() if is_own else compiled.built_in(view.lang, format),
        )
        self.environment.globals.update(t=self._say, lang=view.lang, links=Links())
        self.environment.filters.update(
            text=lambda text: typeset(text, view.lang),
            capital=lambda text: capitalised(typeset(text, view.lang)),
            date=lambda iso, style="long": long_date(iso, view.lang, style),
            plain=lambda source: prose.as_plain(self.view, source),
            polished=polished,
            linking=self._linking,
            prose=self._prose,
        )
        # The same campaign gives the same bytes.
        del self.environment.filters["random"], self.environment.globals["lipsum"]

    def render(self, name: str, /, **variables: object) -> str:
        """Among the variables, `links` also serves the `prose` filter."""
        try:
            return self.environment.get_template(name).render(variables)
        except Refusal:
            raise
        except Exception as error:
            raise self._blame(error) or error from None

    @contextmanager
    def reading(self, view: View) -> Iterator[None]:
        """For a while, through a view that watches its own."""
        usual, self.view = self.view, view
        if self._overrides and self.environment.cache:
            self.environment.cache.clear()  # an imported template keeps what it has once read
        try:
            yield
        finally:
            self.view = usual

    def overrides(self) -> list[str]:
        found = self._overrides.rglob("*") if self._overrides else ()
        return [str(path) for path in found if path.is_file()]

    def locate(self, name: str) -> Path | None:
        """The file in force under a template's name, such as `recap/recap.css`."""
        parts = split_template_path(name.removeprefix(BUILT_IN))
        if self._overrides and not name.startswith(BUILT_IN):
            own = self._overrides.joinpath(*parts)
            if own.is_file():
                if not own.resolve().is_relative_to(self._overrides.parent.resolve()):
                    raise Refusal("recap.template-elsewhere", path=str(own))
                self._overridden.add(str(own))
                return own
        built_in = FOLDER.joinpath(*parts)
        return built_in if built_in.is_file() else None

    def _load(self, name: str) -> tuple[str, str, None] | None:
        path = self.locate(name)
        return (read_text(path), str(path), None) if path else None

    def _say(self, key: str, /, **values: object) -> str:
        """A campaign's own template may ask for a phrase that a rule system holds, or for one
        that only `released.json` keeps. Verbs agree with `n`, which it need not give.
        """
        if not values and key in self._phrases:
            return self._phrases[key]
        asked = key
        if not known(key):
            homes = ("released", self.view.system.name, *SYSTEMS)
            key = next(filter(known, (f"{topic}.{key}" for topic in homes)), key)
        said = typeset(Message(key, **{"n": 1, **values}), self.view.lang)
        return said if values else self._phrases.setdefault(asked, said)

    def _finalize(self, value: object) -> object:
        """Whatever a template prints is put into words, and escaped for the format."""
        if isinstance(value, Message):
            value = typeset(value, self.view.lang)
        if self._escape is None or isinstance(value, Markup):
            return value
        return Markup(self._escape(str(value)))

    @pass_context
    def _prose(self, context: Context, source: str) -> Markup:
        locate = context["links"].character
        if self._escape is None:
            return Markup(prose.as_html(self.view, source, locate))
        return Markup(markdown.write(prose.parse(self.view, source, locate), self._escape))

    @pass_context
    def _linking(self, context: Context, text: str, about: Iterable[tuple[str, str]]) -> Markup:
        """The text, in which each of these ids' names leads to its page, where it has one."""
        locate = context["links"].character
        addresses = {name.lower(): address for id, name in about if (address := locate(id))}
        names = "|".join(map(re.escape, sorted(addresses, key=len, reverse=True)))
        pieces = re.split(rf"(?<!\w)({names})(?!\w)", text, flags=re.I) if names else [text]
        link = Markup('<a href="{1}">{0}</a>' if self._escape is None else "[{0}]({1})")
        shown = [(self._finalize(piece), addresses.get(piece.lower())) for piece in pieces]
        return Markup().join(link.format(*one) if one[1] else escape(one[0]) for one in shown)

    def _blame(self, error: Exception) -> Refusal | None:
        """The last line of an override to have run. With no override, the fault is our own."""
        places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        detail = str(error)
        if isinstance(error, TemplateSyntaxError):
            places.append((error.filename or "", error.lineno))
            detail = error.message or detail
        elif isinstance(error, LookupError):
            detail = f"{type(error).__name__}: {error}"
        for path, line in reversed(places):
            if path in self._overridden:
                return Refusal("recap.broken-template", path=path, line=line, detail=detail)
        if self._overridden:
            return Refusal("recap.unfit-templates", paths=sorted(self._overridden), detail=detail)
        return None
