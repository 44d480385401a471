"""A Windows Python under Wine, built once from Debian's packages and conda-forge's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PYTHON = "3.11"  # later ones crash Wine 8
_TOOLS = {
    "wine": "Debian's wine and wine64",
    "x86_64-w64-mingw32-ld": "Debian's binutils-mingw-w64-x86-64",
    "micromamba": "micromamba, which fetches the Windows Python from conda-forge",
}
# Rust's standard library, and so calamine, asks for a function that Wine 8 lacks.
_RANDOM_BYTES = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Windows:
    def __init__(self, folder):
        if missing := [source for tool, source in _TOOLS.items() if not shutil.which(tool)]:
            sys.exit(f"First install: {'; '.join(missing)}")
        self.folder, self.home = folder, folder / "python"
        self.environment = os.environ | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download them
            "WINEPATH": f"{on_drive_z(self.home)};{on_drive_z(self.home / 'Library/bin')}",
            "LC_ALL": "C.UTF-8",
            "JOURNAL_TEST_SHARE": r"\\nas\games",
        }
        self.environment.pop("PYTHONPATH", None)
        if not (built := folder / "built").exists():
            shutil.rmtree(folder, ignore_errors=True)
            self._build()
            built.touch()

    def install(self, *requirements):
        """With uv, since pip would read each requirement's markers for this system."""
        target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
        where = ["--only-binary", ":all:", "--target", self.home / "Lib/site-packages"]
        again = ["--reinstall-package", "campaign-journal", "--system-certs", "--quiet"]
        uv = [sys.executable, "-m", "uv", "pip", "install"]
        subprocess.run([*uv, *target, *where, *again, *requirements], check=True)

    def python(self, *arguments, cwd):
        """Through pipes: under Wine, Python cannot start with a file as a standard stream."""
        with subprocess.Popen(
            ["wine", self.home / "python.exe", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=cwd,
            env=self.environment,
        ) as process:
            process.stdin.close()
            for line in process.stdout:
                print(line.decode("cp1252", "replace").rstrip(), flush=True)
        if process.returncode:
            sys.exit(process.returncode)

    def shut_down(self):
        subprocess.run(["wineserver", "--kill"], env=self.environment, check=False)

    def _build(self):
        self.folder.mkdir(parents=True)
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", self.home]
        packages = ["--channel", "conda-forge", "--platform", "win-64", f"python={PYTHON}"]
        subprocess.run([*create, *packages], check=True, stdout=subprocess.DEVNULL)
        (exports := self.folder / "bcryptprimitives.def").write_text(_RANDOM_BYTES)
        link = ["x86_64-w64-mingw32-ld", "--shared", "--entry=0", exports, "-o"]
        subprocess.run([*link, self.home / "bcryptprimitives.dll"], check=True)
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=self.environment, check=True)
        (self.folder / "prefix/dosdevices/unc/nas/games").mkdir(parents=True)


def on_drive_z(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")
