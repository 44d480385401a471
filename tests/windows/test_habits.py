"""What Windows does in its own way. `make windows` runs those that only it can."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from journal import Refusal
from journal.evidence.export import export_lines
from journal.evidence.receipt import receipt
from journal.evidence.restore import restore

windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows: see `make windows`")

_CONSOLE_MODE = """
import ctypes, msvcrt, pathlib, sys
from journal.cli.output import prepare_streams

handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(1)), ctypes.c_ulong()
ctypes.windll.kernel32.SetConsoleMode(handle, 3)  # as the classic console starts
prepare_streams()
ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
pathlib.Path(sys.argv[1]).write_text(str(mode.value))
"""
_READS_COLOUR_CODES = 4


@pytest.mark.parametrize("command", [["log"], ["log", "--json"], ["export"], ["recap"]])
def test_a_reader_that_leaves_early_is_no_failure(table, command):
    table.play("session start", *[f"note {'mot ' * 2000}"] * 30)
    journal = [sys.executable, "-m", "journal", "-c", table.folder, *command]
    with subprocess.Popen(journal, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def redirected_by_powershell(table, path, code_page, encoding="utf-16"):
    table.play("pc Éloïse", "note « Déjà ½ lune » à Łódź : 5 ¢ ou 3 ¥ 🎲")
    text = b"".join(export_lines(table.campaign, "gm")).decode(code_page)
    path.write_text(text, encoding, newline="\r\n")
    return path


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
@pytest.mark.parametrize("code_page", ["cp850", "cp437", "cp852"])
def test_an_export_that_powershell_garbled_is_restored(table, tmp_path, code_page, encoding):
    export = redirected_by_powershell(table, tmp_path / "full.jsonl", code_page, encoding)
    with restore(export, tmp_path / "again") as again:
        assert (receipt(again), again.status()) == (receipt(table.campaign), table.status())


def test_a_garbled_export_that_was_also_altered_is_refused(table, tmp_path):
    export = redirected_by_powershell(table, tmp_path / "full.jsonl", "cp850")
    export.write_text(export.read_text("utf-16").replace("lune", "luge"), "utf-16")
    with pytest.raises(Refusal) as refused:
        restore(export, tmp_path / "again")
    assert refused.value.code == "faulty-export"


@windows
def test_the_classic_console_is_asked_for_colour(tmp_path):
    probe = [sys.executable, "-c", _CONSOLE_MODE, tmp_path / "mode"]
    subprocess.run(probe, creationflags=subprocess.CREATE_NO_WINDOW, check=True)
    assert int((tmp_path / "mode").read_text()) & _READS_COLOUR_CODES


@pytest.mark.skipif("JOURNAL_TEST_SHARE" not in os.environ, reason="needs `make windows`")
def test_a_campaign_on_a_network_share_plays_and_publishes(journal):
    with tempfile.TemporaryDirectory(dir=os.environ["JOURNAL_TEST_SHARE"]) as folder:
        assert folder.startswith("\\\\")
        journal("new", folder, "--system", "generic")
        journal("-c", folder, "play", input="pc Ysa\nroll Ysa 2d6 : la porte\nsession end\n")
        assert journal("-c", folder, "search", "porte", "--json").json["entry"] == 2
        assert journal("-c", folder, "verify", "--json").json["ok"]
        journal("-c", folder, "publish", Path(folder, "site"))
        assert {"backups", "site", "views.db"} < {one.name for one in Path(folder).iterdir()}
