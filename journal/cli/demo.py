"""journal demo: the bundled example, played, read and published."""

from pathlib import Path

import click

import journal
from journal.campaign import Campaign
from journal.cli.base import command
from journal.cli.commands import load_command
from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.errors import Refusal
from journal.events import PLAYERS
from journal.language.line import as_word
from journal.messages import LANGUAGES, say
from journal.script import play_script
from journal.store.files import is_campaign
from journal.textfile import read_text
from projections.site import publish

SYSTEM = "mahamoth"
_PACKAGE = Path(journal.__file__).parent
# In a wheel the examples lie inside the package; in a checkout, beside it.
EXAMPLES = next(
    filter(Path.is_dir, (_PACKAGE / "examples", _PACKAGE.parent / "campaigns/examples"))
)


@command("demo", help="cli.demo.help")
@click.argument(
    "directory", metavar="[DIR]", default="journal-demo", type=click.Path(path_type=Path)
)
def demo(settings: Settings, directory: Path) -> None:
    settings.folder = folder = directory
    _play_example(settings, folder)
    campaign, site = settings.campaign(), folder / "site"
    publish(campaign, PLAYERS, site)
    address = (site / "index.html").resolve().as_uri()
    if settings.json:
        show_json({"path": str(folder), "site": address})
        return
    reroll = next(one for one in campaign.view().events_of("roll.made") if "replaces" in one)
    for line in ("replay --session 1", f"audit {reroll['entry']}", "status"):
        name, *arguments = line.split()
        show(f"\n$ journal {line}", colour="cyan")
        reading = load_command(name)
        assert reading, name
        with reading.make_context(name, arguments, obj=settings) as context:
            reading.invoke(context)
    show("\n" + say(settings.lang, "cli.demo.done", site=address, folder=as_word(str(folder))))


def _play_example(settings: Settings, folder: Path) -> None:
    """Run again, it finds its own campaign and leaves it as it is. It writes in no other."""
    if is_campaign(folder):
        about = settings.campaign().about
        if about.title not in (say(lang, "cli.demo.title") for lang in LANGUAGES):
            raise Refusal("store.campaign-exists", path=str(folder))
    else:
        Campaign.create(folder, SYSTEM, settings.lang, say(settings.lang, "cli.demo.title")).close()
    if settings.campaign().view().head == 0:
        play_script(settings.campaign(), read_text(EXAMPLES / f"{SYSTEM}.{settings.lang}.txt"))


COMMAND = demo
