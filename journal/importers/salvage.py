"""What is still whole in JSON that was cut short or damaged."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


def objects_at(text: str, depth: int) -> Iterator[tuple[str, str]]:
    """The source of each object that closes inside `depth` brackets, after its key if any."""
    level, start, key = 0, None, ""
    for token in _TOKEN.finditer(text):
        if token[0] in ("[", "{"):
            if level == depth and token[0] == "{":
                start = token.start()
            level += 1
        elif token[0] in ("]", "}"):
            level -= 1
            if level == depth and start is not None:
                yield key, text[start : token.end()]
                start, key = None, ""
        elif level == depth:
            key = token[0].strip('"')
