"""A campaign's own copies of the first release's templates, kept in `released/`, still render."""

import json
import shutil
from pathlib import Path

import pytest

from journal.rules import SYSTEMS
from journal.script import play_script
from projections.rendering import Renderer

HERE = Path(__file__).parent
EXAMPLE = HERE.parents[1] / "campaigns/examples/mahamoth.en.txt"
TEMPLATES = sorted((HERE / "released").iterdir())
PHRASES = json.loads((HERE / "released-phrases.json").read_bytes())  # by the values that they take
NUMBERS = ("count", "by", "value")


def test_all_of_them_together_and_the_macros_alone(new_table, reader_of):
    table = new_table("mahamoth")
    play_script(table.campaign, EXAMPLE.read_text("utf-8"), files=EXAMPLE.parent)
    read, own = reader_of(table), table.folder / "templates/recap"
    for copies in (TEMPLATES, *([one] for one in TEMPLATES if one.stem == "parts")):
        shutil.rmtree(own, ignore_errors=True)
        own.mkdir(parents=True)
        for copy in copies:
            shutil.copy(copy, own)
        formats = {one.suffix[1:] for one in copies} & {"md", "html"}
        for format in formats:
            assert "The Ringer turns out to be Maëlle." in read.text(format), copies
            assert "The sweepers" in read.text(format, whole=True), copies


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_released_phrase_resolves_in_every_system(new_table, system, lang):
    say = Renderer(new_table(system, lang).view()).environment.globals["t"]
    for fields, keys in PHRASES.items():
        values = {name: 2 if name in NUMBERS else ["x"] for name in fields.split()}
        assert all(say(f"recap.{key}", **values) for key in keys.split())
    heroic = {"en": "pulls off a heroic success", "fr": "signe un succès héroïque"}
    assert say("recap.result.heroic") == heroic[lang]
