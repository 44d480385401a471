"""Every roll as a row of CSV, which opens rightly in Excel and imports again."""

import csv
import io
from collections.abc import Iterator
from itertools import groupby

from journal.events import PLAYERS, Roll, each, formula_of, has_unknown_roller, result_of
from journal.events.story import RollMade
from journal.messages import render, say
from journal.table.secrecy.audience import Audience
from journal.textfile import FORMULA_STARTS
from journal.view import View

_COLUMNS = (
    *("entry", "session", "date", "character", "label", "formula", "die", "faces", "total"),
    *("outcome", "origin", "secret", "id"),
)
# Excel splits on the list separator of the computer's language.
_DELIMITERS = {"en": ",", "fr": ";"}


def rolls_csv(view: View) -> bytes:
    """The rolls that stand. Without its byte-order mark, Excel would misread every accent."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=_DELIMITERS[view.lang])
    writer.writerow(say(view.lang, f"import.column.{column}") for column in _COLUMNS)
    writer.writerows(_rows(view))
    return out.getvalue().encode("utf-8-sig")


def _rows(view: View) -> Iterator[list[object]]:
    players = Audience(PLAYERS, view.now)
    for entry in view.entries():
        for rank, event in enumerate(each(RollMade, entry.standing), 1):
            roll = event["roll"]
            outcome = roll.get("outcome")
            yield [
                entry.number,
                entry.session,
                view.played_at(entry)[:19].replace("T", " "),
                _text(_roller(view, event)),
                _text(event.get("text", "")),
                _text(formula_of(roll) or ""),
                _sizes(roll),
                _faces(roll),
                _number(result_of(roll), view.lang),
                _text(render(view.system.word(outcome), view.lang)) if outcome else "",
                render(view.system.word(roll["origin"]), view.lang),
                say(view.lang, "import.yes") if not players.sees(event) else "",
                f"{view.about.id}-{entry.number}-{rank}",
            ]


def _roller(view: View, event: RollMade) -> str:
    return "" if has_unknown_roller(event) else render(view.name(event.get("who")), view.lang)


def _text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running what looks like a formula."""
    line = " ".join(text.split())
    return f"'{line}" if line.startswith(FORMULA_STARTS) else line


def _sizes(roll: Roll) -> str:
    return " ".join(f"{len(list(run))}d{sides or '?'}" for sides, run in groupby(roll["sides"]))


def _faces(roll: Roll) -> str:
    """In square brackets, or Excel would take 4,5 for a decimal and 4-5 for a date."""
    dropped = set(roll["dropped"])
    faces = [f"({face})" if at in dropped else str(face) for at, face in enumerate(roll["faces"])]
    return f"[{' '.join(faces)}]" if faces else ""


def _number(value: float | None, lang: str) -> str:
    return "" if value is None else str(value).replace(".", "," if lang == "fr" else ".")
