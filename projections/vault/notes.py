"""The files of a vault. Each is made from one view, so it holds what that audience knows."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

import yaml
from markupsafe import Markup

from journal.campaign import Campaign
from journal.events import PLAYERS
from journal.messages import Text
from journal.table.album import Picture
from journal.view import View
from projections.annals import annals_of
from projections.narration import in_brief
from projections.recap import campaign_summary, session_recap
from projections.rendering import Links, Renderer
from projections.vault.paths import PICTURES, Paths, address, shelf_of
from projections.world import Mention, Subject, atlas_of, mentions_in
from projections.writing import markdown, prose

_SHELVES = ("character", "place", "faction", "quest", "page")


class Appearance(NamedTuple):
    session: int | None
    lines: list[Text]  # the entries whose words name the subject


class Vault:
    def __init__(self, campaign: Campaign, view: View) -> None:
        self._campaign, self._view, self._atlas = campaign, view, atlas_of(view)
        self._renderer = Renderer(view, campaign.folder, "obsidian")
        self._subjects = [*self._atlas.characters(), *self._atlas.pages()]
        self._paths = paths = Paths(view, self._subjects)
        self.home = paths.home
        self.files: dict[str, Callable[[], bytes]] = {paths.home: self._home}
        self.files |= {path: partial(self._session, n) for n, path in paths.sessions.items()}
        self.files |= {
            paths.subjects[one.id]: partial(self._subject, one) for one in self._subjects
        }
        self.files |= {
            f"{PICTURES}/{one.file_name}": partial(view.album.read, one) for one in view.album.all
        }

    def _home(self) -> bytes:
        shelves = {key: [one for one in self._subjects if shelf_of(one) == key] for key in _SHELVES}
        summary = campaign_summary(self._view)
        properties = {"type": "page", "secret": self._view.audience.is_gm}
        handouts = [one for one in self._view.album.all if one.subject is None]
        contents = {"summary": summary, "shelves": shelves, "handouts": handouts}
        return self._note("home", self.home, properties, **contents)

    def _session(self, number: int) -> bytes:
        recap = session_recap(self._view, self._view.session(number), log=False)
        properties = {"type": "session", "date": recap.date, "secret": self._view.audience.is_gm}
        named = self._named_in_sessions.get(number, [])
        path = self._paths.sessions[number]
        return self._note("session", path, properties, recap=recap, named=named)

    def _subject(self, subject: Subject) -> bytes:
        path, mentions = self._paths.subjects[subject.id], self._mentions.get(subject.id, [])
        is_renamed = posixpath.basename(path) != f"{subject.name}.md"
        properties = {
            "aliases": [subject.name] * is_renamed + list(subject.aliases),
            "type": subject.kind,
            "status": subject.state,
            "journal-name": is_renamed and subject.name,
        }
        pictures = self._view.album.of(subject.id)[::-1]  # the portrait first
        backlinks = dict.fromkeys(self._atlas.get(one.page) for one in mentions if one.page)
        return self._note(
            "subject",
            path,
            properties,
            dossier=self._atlas.dossier(subject.id),
            pictures=[one for one in pictures if not self._is_kept_back(one)],
            secret_pictures=list(filter(self._is_kept_back, pictures)),
            appearances=self._appearances([one for one in mentions if not one.page]),
            backlinks=[one for one in backlinks if one and one.id != subject.id],
        )

    def _is_kept_back(self, picture: Picture) -> bool:
        is_gm = self._view.audience.is_gm
        return is_gm and not picture.awaits and self._players.album.at(picture.entry) is None

    def _appearances(self, mentions: list[Mention]) -> list[Appearance]:
        def told(some: Iterable[Mention]) -> list[Text]:
            entries = annals_of(self._view).pick(one.entry for one in some if one.named)
            return list(filter(None, (in_brief(self._view, one.standing) for one in entries)))

        def session_of(mention: Mention) -> int:
            return mention.session if mention.session in self._paths.sessions else 0

        groups = groupby(sorted(mentions, key=session_of), session_of)
        found = (Appearance(session or None, told(some)) for session, some in groups)
        return [one for one in found if one.session or one.lines]

    def _note(
        self, template: str, path: str, properties: Mapping[str, object], **variables: object
    ) -> bytes:
        def to(target: str | None) -> str | None:
            return address(path, target) if target else None

        def locate(id: str) -> str | None:
            subject = self._atlas.get(id)
            return to(self._paths.subjects.get(subject.id)) if subject else None

        text = self._renderer.render(
            f"vault/{template}.md",
            links=Links(
                character=locate,
                session=lambda number: to(self._paths.sessions.get(number)),
                picture=lambda file: to(f"{PICTURES}/{file}"),
            ),
            format="md",
            is_gm=self._view.audience.is_gm,
            page=lambda source: Markup(self._page(source, locate)),
            **variables,
        )
        given = {key: value for key, value in properties.items() if value}
        front = yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=1000)
        body = re.sub(r"\n{3,}", "\n\n", text).strip()
        return f"---\n{front}---\n\n{body}\n".encode()

    def _page(self, source: str, locate: prose.Locate) -> str:
        """A page's text is the note itself, so its headings keep their rank."""
        tokens = prose.parse(self._view, source, locate)
        for token in tokens:
            if token.type == "heading_open":
                token.tag = f"h{max(2, token.markup.count('#'))}"
        return markdown.write(tokens, markdown.escape_obsidian)

    @cached_property
    def _players(self) -> View:
        return self._campaign.view(PLAYERS)

    @cached_property
    def _mentions(self) -> dict[str, list[Mention]]:
        return mentions_in(self._campaign, self._view).all()

    @cached_property
    def _named_in_sessions(self) -> dict[int | None, list[Subject]]:
        found = defaultdict(list)
        for subject in self._subjects:
            for session in {one.session for one in self._mentions.get(subject.id, ())}:
                found[session].append(subject)
        return found
