"""What a request holds, checked. Anything of the wrong shape is `malformed`."""

import json
import re
from collections.abc import Mapping

from flask import request

from journal.errors import Refusal
from journal.language.line import clean

_LARGEST = 10**15


def body() -> Mapping[str, object]:
    try:
        sent = json.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise Refusal("web.malformed") from error
    if not isinstance(sent, dict):
        raise Refusal("web.malformed")
    return sent


def maybe_text(sent: Mapping[str, object], name: str, longest: int | None = None) -> str | None:
    value = sent.get(name)
    if value is None or (isinstance(value, str) and len(value) <= (longest or len(value))):
        return value
    raise bad(name)


def text(sent: Mapping[str, object], name: str, longest: int | None = None) -> str:
    if (value := maybe_text(sent, name, longest)) is None:
        raise bad(name)
    return value


def one_line(typed: str) -> str:
    return " ".join(clean(typed).split())


def whole_number(sent: Mapping[str, object], name: str) -> int:
    value = sent.get(name)
    if type(value) is not int or not 0 <= value < _LARGEST:
        raise bad(name)
    return value


def query_number(name: str) -> int | None:
    given = request.args.getlist(name)
    if not given:
        return None
    if len(given) > 1 or not re.fullmatch("[0-9]{1,15}", given[0]):
        raise bad(name)
    return int(given[0])


def bad(name: str) -> Refusal:
    return Refusal("web.malformed-field", name=name)
