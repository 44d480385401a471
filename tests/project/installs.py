"""`make wheel`: the product works as users install it, far from this checkout."""

import json
import re
import subprocess
import sys
import tarfile
import tempfile
import venv
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).parents[2]


def works(source, folder, *, has_bot=False):
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    install = [scripts / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*install, source], check=True)
    for lang in ("en", "fr"):
        demo = [scripts / "journal", "demo", lang, "--lang", lang]
        subprocess.run(demo, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        assert (folder / lang / "site" / "index.html").is_file()
    the_console_opens([scripts / "journal", "-c", folder / "fr"])
    build_bot = [scripts / "python", "-c", "import journal.discord as it; it.make_bot('fr')"]
    built = subprocess.run(build_bot, cwd=folder, capture_output=True, check=False)
    assert (built.returncode == 0) == has_bot, built.stderr.decode()
    print(f"journal demo and journal table run, installed from {source}")


def the_console_opens(journal):
    """With every script and style sheet that it asks for."""
    command = [*journal, "table", "--json", "--no-open", "--port", "0"]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with subprocess.Popen(command, stdout=subprocess.PIPE) as table:
        try:
            address = json.loads(table.stdout.readline())["gm_url"]
            console = browser.open(address).read().decode()
            assets = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))\b', console)
            assert 'id="line"' in console and assets
            assert all(browser.open(urljoin(address, asset)).read() for asset in assets)
        finally:
            table.terminate()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build = [sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(folder.glob("dist/*.tar.gz"))) as sdist:
            packed = [name for name in sdist.getnames() if "/campaigns/" in name]
        assert packed and all("/campaigns/examples/" in name for name in packed), packed
        wheel = next(folder.glob("dist/*.whl"))
        works(wheel, folder / "wheel")
        works(f"{wheel}[discord]", folder / "extra", has_bot=True)
        works(f"git+{ROOT.as_uri()}", folder / "url")


if __name__ == "__main__":
    main()
