"""`make windows`: the built wheel, on a Windows Python under Wine. Arguments go to pytest."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.windows.wine import Windows

ROOT = Path(__file__).parents[2]
TESTS = (
    "tests/windows",
    "tests/store",
    "tests/evidence/test_commands.py",
    "tests/importers/test_textfile.py",
    "tests/importers/test_spreadsheet.py",
    "tests/importers/test_leveldb.py",
    "tests/reading/test_index.py",
    "tests/site/test_folder.py",
    "tests/web/test_api.py",
    "tests/web/test_processes.py",
)


def main(windows, folder):
    build = [sys.executable, "-m", "uv", "build", "--wheel", "--system-certs", "--quiet"]
    subprocess.run([*build, "--out-dir", folder, ROOT], check=True)
    windows.install(next(folder.glob("*.whl")), "pytest", "pytest-xdist", "hypothesis")
    # Away from the source, so that the tests meet what was installed.
    shutil.copytree(ROOT / "tests", folder / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    windows.python("-m", "journal", "demo", "démo", "--lang", "fr", cwd=folder)
    assert (folder / "démo/site/index.html").is_file()
    windows.python("-m", "pytest", "-q", *(sys.argv[1:] or ("-n", "auto", *TESTS)), cwd=folder)


if __name__ == "__main__":
    machine = Windows(Path(sys.prefix) / "windows")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            main(machine, Path(scratch))
    finally:
        machine.shut_down()
