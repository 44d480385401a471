import re
from pathlib import Path

import pytest
from jinja2.defaults import DEFAULT_FILTERS, DEFAULT_NAMESPACE

from journal import Refusal
from projections.recap import model
from projections.rendering import Renderer
from templates import FOLDER

PAGE = (Path(__file__).parents[2] / "docs/templates.md").read_text("utf-8")
RECORDS = [one for one in vars(model).values() if hasattr(one, "_fields")]


def first_column(heading):
    section = PAGE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {name for cell in cells for name in re.findall("`(.*?)`", cell)}


@pytest.fixture
def override(table):
    table.play("pc Ysa", "session start : <Dusk> *", "roll Ysa 1d6")

    def write(name, text, encoding="utf-8"):
        path = table.folder / "templates/recap" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding)
        return path

    return write


@pytest.mark.parametrize("record", RECORDS)
def test_the_page_lists_every_field(record):
    assert first_column(record.__name__) == set(record._fields)


def test_the_page_lists_every_variable_filter_and_template(table):
    environment = Renderer(table.view()).environment
    own = {*environment.filters, *environment.globals} - {*DEFAULT_FILTERS, *DEFAULT_NAMESPACE}
    assert first_column("Variables and filters") == own | {
        "recap",
        "summary",
        "book",
        "previously",
        "format",
    }
    assert first_column("Overriding a template") == {one.name for one in FOLDER.glob("recap/*")}


def test_the_pages_example_works(read, override):
    override("session.html", re.search("```jinja\n(.*?)```", PAGE, re.DOTALL)[1])
    html = read.text("html")
    assert "teal" in html and "Rolls made: 1" in html and "<h1>&lt;Dusk&gt; *</h1>" in html


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_an_override_is_escaped_for_its_format_however_it_was_saved(read, override, encoding):
    override("session.md", "# Été {{ recap.title }}", encoding)
    assert read.text() == r"# Été &lt;Dusk> \*"


@pytest.mark.parametrize(
    "mistake",
    [
        "{% if %}",
        "{{ recap.tilte }}",
        "{{ 1 / 0 }}",
        "{{ t('recap.nothing') }}",
        "{{ recap.title|shout }}",
        "{{ recap.__class__.__mro__ }}",
        "{{ t.__self__._view }}",
        "{% include '../../journal.db' %}",
    ],
)
def test_a_broken_override_is_refused_with_its_file_and_line(read, override, mistake):
    path = override("session_body.html", f"fine\n{mistake}\n")
    with pytest.raises(Refusal) as caught:
        read.text("html")
    assert caught.value.message.startswith(f"{path}, line 2: ")


def test_an_override_that_lacks_a_macro_is_named(read, override):
    path = override("parts.md", "")
    with pytest.raises(Refusal, match=re.escape(str(path))):
        read.text()


def test_an_override_cannot_be_a_link_to_a_file_elsewhere(read, override, tmp_path):
    path = override("session.md", "")
    path.rename(tmp_path / "diary")
    path.symlink_to(tmp_path / "diary")
    with pytest.raises(Refusal, match="outside the campaign"):
        read.text()
