"""`make wheel`: the product works as users install it, far from this checkout."""

import subprocess
import sys
import tarfile
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]


def demo_runs(source, folder):
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    install = [scripts / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*install, source], check=True)
    for lang in ("en", "fr"):
        demo = [scripts / "journal", "demo", lang, "--lang", lang]
        subprocess.run(demo, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        assert (folder / lang / "site" / "index.html").is_file()
    print(f"journal demo runs, installed from {source}")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build = [sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(folder.glob("dist/*.tar.gz"))) as sdist:
            packed = [name for name in sdist.getnames() if "/campaigns/" in name]
        assert packed and all("/campaigns/examples/" in name for name in packed), packed
        demo_runs(next(folder.glob("dist/*.whl")), folder / "wheel")
        demo_runs(f"git+{ROOT.as_uri()}", folder / "url")


if __name__ == "__main__":
    main()
