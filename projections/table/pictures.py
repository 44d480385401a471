"""Pictures on the console and the seats, with what the GM may do about each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from journal.events import PLAYERS
from journal.messages import Message, Text
from journal.pictures import MAX_BYTES, MAX_MEGABYTES
from journal.table.album import Album, Picture
from journal.table.command import Command
from journal.table.secrecy.audience import Audience
from journal.view import View
from projections.narration import title_of
from projections.table.buttons import Button, Maker
from projections.table.frame import render_page
from projections.world import atlas_of

_AT_HAND = 4


class Tile(NamedTuple):
    picture: Picture
    title: Text
    is_secret: bool = False
    show: Button | None = None


class Wall(NamedTuple):
    """What a page says of pictures, beyond its feed."""

    shown: Tile | None
    since: int  # the entry that put it on the screens
    told: list[Text]  # on the console, to whom alone it is shown
    take_down: Button | None = None
    latest: tuple[Tile, ...] = ()
    total: int = 0


def wall(maker: Maker) -> Wall:
    view = maker.view
    event, picture = view.album.on_screen or (None, None)
    shown, since = picture and tile(view, picture), event["entry"] if event else 0
    if not view.audience.is_gm:
        return Wall(shown, since, [])
    told = list(map(view.name, event.get("to", ()))) if event else []
    off = Button(Message("pictures.take-down"), maker.line(Command("screen", terms=("off",))))
    latest = tuple(offered(maker, view.album.all[: -_AT_HAND - 1 : -1]))
    return Wall(shown, since, told, off, latest, len(view.album.all))


def tile(view: View, picture: Picture) -> Tile:
    return Tile(picture, title_of(view, picture) or Message("pictures.handout"))


def offered(maker: Maker, pictures: Iterable[Picture]) -> Iterator[Tile]:
    """The GM may show them, and is asked first about a secret one."""
    view = maker.view
    if not view.audience.is_gm:
        yield from (tile(view, picture) for picture in pictures)
        return
    theirs = Album(view.history.seen_by(Audience(PLAYERS, view.now)), view.now, view.head)
    for picture in pictures:
        is_secret = theirs.at(picture.entry) is None
        sure = Message("pictures.show.sure", entry=picture.entry) if is_secret else None
        line = maker.line(Command("screen", entry=picture.entry))
        show = Button(Message("pictures.show"), line, sure=sure)
        yield tile(view, picture)._replace(is_secret=is_secret, show=show)


def form(view: View, chosen: str | None) -> str:
    cast = [one for one in view.now.cast() if one.kind in ("pc", "npc")]
    subjects = [(Message("pages.cast"), cast), (Message("pictures.pages"), atlas_of(view).pages())]
    unfit = Message("pictures.not-a-picture", name="%s")
    too_large = Message("pictures.file-too-large", name="%s", limit=MAX_MEGABYTES)
    return render_page(
        view.lang,
        "picture",
        subjects=subjects,
        chosen=chosen,
        most=MAX_BYTES,
        too_large=too_large,
        unfit=unfit,
    )


def gallery(maker: Maker) -> str:
    tiles = list(offered(maker, maker.view.album.all[::-1]))
    return render_page(maker.view.lang, "gallery", tiles=tiles)
