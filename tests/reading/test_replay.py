import json
import os
import sys

import pytest


def test_it_shows_what_each_entry_changed_as_played(evening, read):
    shown = read(evening, "replay --session 1").out
    assert shown.startswith(" #5 Session 1")
    assert (
        """
#10 Ysa −5 hit points (wound) · fall [fixed by #11]
      → Ysa: hit points 10 → 5
#11 fixes #10 · Ysa −3 hit points (wound) · fall
      → Ysa: hit points 5 → 7

#12 A fight begins
#13 Ysa initiative 10 · Garde1 initiative 7 · Assassin initiative 5 · Noé initiative 3
      → order: Ysa 10, Garde1 7, Assassin 5, Noé 3

    Round 1 · Ysa's turn
#14 Ysa → Garde1 · attack"""
        in shown
    )


def test_json_holds_the_changes(evening, read):
    healed = json.loads(read(evening, "replay --json").lines[8])
    assert healed["changes"] == [{"name": "Ysa", "stat": "hp", "before": 9, "after": 10}]


def test_step_does_not_wait_on_a_pipe(evening, read):
    assert evening.run("replay", "--step").out == read(evening, "replay").out


def on_a_terminal(table, *arguments, **environment):
    pexpect = pytest.importorskip("pexpect")
    plain = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    return pexpect.spawn(
        sys.executable,
        ["-m", "journal", "-c", str(table.folder), *arguments],
        env=plain | {"PYTHONUTF8": "1"} | environment,
        encoding="utf-8",
    )


def test_step_waits_for_a_key_on_a_terminal(evening):
    terminal = on_a_terminal(evening, "replay", "--step")
    for entry, key in (("A pilot", " "), ("Noé", "q")):
        terminal.expect(entry)
        terminal.waitnoecho()
        terminal.send(key)
    assert "Garde" not in terminal.read()
    assert terminal.wait() == 0


def test_a_terminal_strikes_through_unless_colour_is_refused(evening):
    assert "\x1b[9mNoé −2" in on_a_terminal(evening, "log").read()
    plain = on_a_terminal(evening, "log", NO_COLOR="1").read()
    assert "~~Noé −2" in plain and "\x1b" not in plain
