"""A picture that the GM hands over as bytes, where a typed line would name a file."""

from journal.events import GM
from journal.hosting.table import Answer, HostedTable
from journal.language.line import clean
from journal.pictures import MAP, PORTRAIT, prepare
from journal.table.command import Command
from journal.table.state import Character, Page
from projections.table.buttons import Maker

_FILE = "upload"  # what the line calls the file, whose own name is not kept


def picture_of(subject: Character | Page | None, caption: str, secrecy: str) -> Command:
    """`secrecy` is `none`, `secret` or `prep`."""
    ids, is_page = (subject.id,) if subject else (), isinstance(subject, Page)
    return Command(
        "picture",
        who=() if is_page else ids,
        pages=ids if is_page else (),
        options=(("file", _FILE),),
        text=" ".join(clean(caption).split()),
        secret=secrecy != "none",
        prep=secrecy == "prep",
    )


def add_picture(
    table: HostedTable, command: Command, data: bytes, name: str, key: str | None
) -> Answer:
    """It is decoded before the campaign is locked, so no roll waits."""
    picture = prepare(data, name, PORTRAIT if command.who else MAP)
    with table.view(GM) as view:
        return table.play(GM, Maker(view).line(command), key, {_FILE: picture})[0]
