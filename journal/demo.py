"""The bundled example, played into a campaign."""

from pathlib import Path

from journal.campaign import Campaign
from journal.errors import Refusal
from journal.messages import LANGUAGES, say
from journal.script import play_script
from journal.store.files import is_campaign
from journal.textfile import read_text

SYSTEM = "mahamoth"
FOLDER = "journal-demo"
_PACKAGE = Path(__file__).parent
# In a wheel the examples lie inside the package; in a checkout, beside it.
EXAMPLES = next(
    filter(Path.is_dir, (_PACKAGE / "examples", _PACKAGE.parent / "campaigns/examples"))
)


def make_demo(folder: Path, lang: str | None, default_lang: str) -> None:
    """Run again, it finds its own campaign and leaves it as it is. It writes in no other."""
    if not is_campaign(folder):
        first = lang or default_lang
        Campaign.create(folder, SYSTEM, first, say(first, "cli.demo.title")).close()
    with Campaign.open(folder, lang) as campaign:
        if campaign.about.title not in (say(one, "cli.demo.title") for one in LANGUAGES):
            raise Refusal("store.campaign-exists", path=str(folder))
        if campaign.view().head == 0:
            script = read_text(EXAMPLES / f"{SYSTEM}.{campaign.lang}.txt")
            play_script(campaign, script, files=EXAMPLES)
