"""The one error that users see: a cause, and a hint of what to type next."""

from journal.messages import Message, known, say


class Refusal(Exception):
    """Raised before anything is written.

    `key` names the cause in the catalogues, and `KEY.hint` the hint. When `suggestions` is among
    the values, the hint opens with "Did you mean…?"; `nearest` is a whole line that would work.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.cause = Message(key, **values)
        self.lang = "en"
        self.readings: list[str] = []  # the exact lines that an `ambiguous` one may stand for

    @property
    def code(self) -> str:
        """A stable English name for the cause, such as `unknown-name`."""
        return self.cause.code

    @property
    def is_of_the_store(self) -> bool:
        """The files are at fault and not the line, so no other line or reading would do better."""
        return self.cause.key.startswith("store.")

    @property
    def message(self) -> str:
        return self.cause.say(self.lang)

    @property
    def hint(self) -> str:
        return self.hint_from(f"{self.cause.key}.hint")

    def hint_from(self, key: str) -> str:
        """For a door with advice of its own."""
        values = self.cause.values
        keys = ["errors.did-you-mean"] if values.get("suggestions") else []
        keys += ["errors.nearest"] if values.get("nearest") else []
        return " ".join(say(self.lang, one, **values) for one in (*keys, key) if known(one))

    def as_json(self) -> dict[str, object]:
        readings = {"readings": self.readings} if self.code == "ambiguous" else {}
        asked = {"command": self.cause.values["command"]} if self.code == "reading-command" else {}
        return {"code": self.code, "message": self.message, "hint": self.hint, **readings, **asked}

    def __str__(self) -> str:
        return self.message


class Misfit(Refusal):
    """The dice that were thrown do not fit the line: only the GM can settle that."""


class Breach(Refusal):
    """A line that the rules forbid, and that `overrule` would record all the same."""

    @property
    def hint(self) -> str:
        return f"{super().hint} {say(self.lang, 'errors.overrule')}".strip()
