import pytest
from PIL import Image

from journal.cli import main
from tests.discord.mock import Mock


@pytest.fixture
def mock(monkeypatch):
    mock = Mock()
    monkeypatch.setenv("JOURNAL_DISCORD_WEBHOOK", mock.address)
    yield mock
    mock.stop()


@pytest.fixture
def command(capsys):
    """Runs `journal` in this process, and gives all that it printed."""

    def run(table, *arguments, code=0):
        with pytest.raises(SystemExit) as ended:
            main(["-c", str(table.folder), *map(str, arguments)])
        printed = "".join(capsys.readouterr())
        assert ended.value.code == code, printed
        return printed

    return run


@pytest.fixture
def add_picture(tmp_path):
    def add(table, line, colour):
        Image.new("RGB", (40, 30), colour).save(tmp_path / "a.png")
        return table.campaign.play(line.replace(" : ", " file=a.png : "), files=tmp_path).entry

    return add
