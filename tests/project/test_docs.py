"""The examples in the docs are run, so that they cannot go stale."""

import re
import shlex
from pathlib import Path

import pytest

from journal.language.line import is_comment
from journal.rules import SYSTEMS, load_system
from journal.table.grammars import grammar_of
from tests.pictures.files import plain
from tests.project import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RANDOM = "…"  # in a transcript, stands for what differs from run to run


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def assert_shows(shown, expected):
    pattern = ".*?".join(map(re.escape, expected.strip().split(RANDOM)))
    assert re.fullmatch(pattern, shown.strip(), re.S), shown


@pages_with("journal")
def test_lines_of_the_table_language_play(new_table, page):
    table = new_table(page.stem if page.stem in SYSTEMS else "mahamoth")
    lines = [line for block in blocks(page, "journal") for line in block.splitlines()]
    played = [table.play(line) for line in lines if not is_comment(line)]
    assert played[-1].entry == len(played)


@pages_with("transcript")
def test_transcripts_are_what_the_command_prints(journal, tmp_path, page):
    """`$` starts a command, and `>` a line at the prompt."""
    for block in blocks(page, "transcript"):
        for mark, typed, expected in re.findall(r"^([$>]) (.*)\n((?:(?![$>] ).*\n)*)", block, re.M):
            words = shlex.split(typed) if mark == "$" else ["journal", "play"]
            if words[0] == "cd":
                tmp_path = tmp_path / words[1]
                continue
            for name in re.findall(r"\bfile=(\w+\.(?:png|jpg))", typed):
                (tmp_path / name).write_bytes(plain("red"))
            run = journal(*words[1:], cwd=tmp_path, input=typed * (mark == ">"), code=None)
            if expected.strip():
                assert_shows(re.sub(r"^(line 1:|ligne 1 :) ", "", run.out + run.err), expected)
            else:
                assert run.code == 0, run.err


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(blocks(ROOT / "docs/scripting.md", "python")[0], {})
    assert capsys.readouterr().out.startswith("unknown-name Aucun personnage")


def test_the_reference_is_current():
    written = reference.PAGE.read_text("utf-8").partition(reference.MARK)[2]
    assert written == reference.generated(), "run: make reference"


def test_the_reference_lists_each_trait_once_on_lines_that_can_be_read():
    written = reference.generated()
    assert max(map(len, written.splitlines())) <= 100
    assert [written.count(word) for word in ("/agilite", "/astuce", "/furtivite")] == [1, 1, 1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_reference_leaves_out_no_word_of_any_verb(system):
    written = reference.generated()
    for verb in grammar_of(load_system(system)).verbs.values():
        for word in (*verb.terms, *verb.keys):
            assert re.search(f"`{re.escape(word)}[`/=]", written), (verb.name, word)


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
    slugs = [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
    repeats = [f"{slug}-{n}" for slug in set(slugs) for n in range(1, slugs.count(slug))]
    return anchor in slugs + repeats


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([\w./#-]+)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_each_verb_has_help_and_an_example(system, lang):
    grammar = grammar_of(load_system(system))
    for verb in grammar.verbs.values():
        spoken = {grammar.lexicon.exact(example.split()[0]) for example in verb.examples(lang)}
        assert None not in spoken
        assert verb.name in spoken or (verb.name, lang, spoken) == ("void", "fr", {"undo"})
        assert verb.help(lang)
