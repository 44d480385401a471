"""Vaults on disk, and the real command run in this process."""

import json
from io import BytesIO

import pytest
from PIL import Image

from journal.cli import main
from projections.world import atlas_of


class Desk:
    """A campaign, and a vault beside it."""

    def __init__(self, table, vault, capsys):
        self.table, self.vault, self._capsys = table, vault, capsys
        self.play = table.play

    def write(self, files):
        """A picture is given as its colour."""
        for name, content in files.items():
            path = self.vault / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, tuple):
                Image.new("RGB", (8, 8), content).save(path)
            else:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def run(self, *arguments, code=0):
        with pytest.raises(SystemExit) as ended:
            main(["-c", str(self.table.folder), *map(str, arguments)])
        out, err = self._capsys.readouterr()
        assert (ended.value.code or 0) == code, out + err
        return out if "--json" in arguments and out else out + err

    def take(self, files=None, *options):
        """Writes the files, imports the vault, and gives the report."""
        self.write(files or {})
        return json.loads(self.run("import", self.vault, "--json", *options))

    def page(self, name, audience="gm"):
        atlas = atlas_of(self.table.view(audience))
        return atlas.dossier(atlas.look_up(name).id)

    def notes(self, name):
        return "\n".join(note.text for note in self.page(name).notes)

    def names(self, audience="gm"):
        return {page.name for page in atlas_of(self.table.view(audience)).pages()}

    def colours(self, name, audience="gm"):
        """Of a page's pictures: which of red, green and blue, from the portrait back."""
        album = self.table.view(audience).album
        pictures = album.of(self.page(name, audience).subject.id)[::-1]
        pixels = (Image.open(BytesIO(album.read(one))).getpixel((0, 0)) for one in pictures)
        return "".join("rgb"[pixel.index(max(pixel[:3]))] for pixel in pixels)

    def publish(self, folder, *options):
        """Gives each file's content, by its path."""
        self.run("publish", folder, "--format", "markdown", *options)
        files = (path for path in folder.rglob("*") if path.is_file())
        return {
            path.relative_to(folder).as_posix(): path.read_bytes().decode(errors="replace")
            for path in files
        }


@pytest.fixture
def new_desk(new_table, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("JOURNAL_DEBUG", "1")

    def new(lang="en"):
        table = new_table("generic", lang, "Tungour")
        return Desk(table, tmp_path / f"vault-{table.folder.name}", capsys)

    return new


@pytest.fixture
def desk(new_desk):
    return new_desk()
