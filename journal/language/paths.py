"""A picture's path as a terminal pastes it: bare, in single quotes or with backslashes."""

import re

from journal.language.line import quote

# These are compiled on first use.
_ENDING = r"\.(?:png|jpe?g|jfif|webp)"
_TO_THE_END = rf"""[^"]{{0,400}}?{_ENDING}'?(?!\S)"""
_KEY = r"(?i)(?<!\S)(?:file|fichier)=\s*"
_AFTER_THE_KEY = rf"""{_KEY}(?:(?=["“«])|({_TO_THE_END}|'[^'"]*'))"""
_ROOT = r"['/~]|\.\.?/|[a-z]:\\|file://"
_ALONE = rf'(?i)(?<!\S)(?:"([^"]*{_ENDING})"|((?:{_ROOT}){_TO_THE_END}|[^\s"=]+{_ENDING}(?!\S)))'


def with_path_quoted(rest: str) -> str:
    """The words after a verb, with their path as `file="…"`, whether or not it had its key."""
    masked = re.sub(r'"[^"]*"', lambda quoted: "_" * len(quoted[0]), rest)
    words = rest[: len(re.split(r"\s:|:\s|:$", masked, maxsplit=1)[0])]
    found = re.search(_AFTER_THE_KEY if re.search(_KEY, words) else _ALONE, words)
    if found is None:
        return rest
    path = quote(found[found.lastindex]) if found.lastindex else ""
    return f"{rest[: found.start()]}file={path}{rest[found.end() :]}"
