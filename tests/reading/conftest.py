"""The reading commands, run in this process as the table prompt runs them."""

import json
import shlex
from typing import NamedTuple

import pytest

from journal.cli.group import journal as group
from journal.cli.group import run
from journal.cli.settings import Settings


class Output(NamedTuple):
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def entries(self):
        return [json.loads(line)["entry"] for line in self.lines]


@pytest.fixture
def read(capsys, monkeypatch):
    monkeypatch.setenv("JOURNAL_DEBUG", "1")

    def read(table, line, code=0):
        settings = Settings()
        arguments = shlex.split(line) if isinstance(line, str) else line
        try:
            found = run(group, "journal", ["-c", str(table.folder), *arguments], settings)
        finally:
            settings.close()
        output = Output(*capsys.readouterr())
        assert found == code, output
        return output

    return read


@pytest.fixture
def evening(table):
    table.play(
        "pc Ysa hp=10 force=2 : A pilot",  # 1
        "pc Noé hp=8",
        "npc Garde count=2 hp=6",
        "secret npc Assassin hp=9",
        "session start date=2026-03-14 : Les soutes",  # 5
        "scene Le cœur de Gaïa",
        "roll Ysa 3d6kh2+1 dice=4,1,3 : climbing",
        "wound Ysa 1 : scratch",
        "heal Ysa 4",
        "wound Ysa 5 : fall",  # 10
        "fix 10 wound Ysa 3 : fall",
        "combat start",
        "initiative Ysa 10 Garde1 7 Assassin 5 Noé 3",
        "attack Ysa Garde1 1d20+2 dice=15",
        "damage Garde1 7",  # 15
        "next",
        "secret to=Ysa note D'Arç watches the half-orc",
        "wound Noé 2",
        "undo",
        "spend Ysa item=rope overrule",  # 20
    )
    return table


@pytest.fixture
def import_rolls(read, tmp_path):
    def import_rolls(table, *rows):
        sheet = tmp_path / "rolls.csv"
        sheet.write_text("\n".join(["date,character,label,formula,faces,total", *rows]))
        read(table, ["import", str(sheet)])

    return import_rolls
