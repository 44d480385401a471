"""One random evening: played, then read in every way by everyone."""

import json
import os
import re
import tempfile
import traceback
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from random import Random
from unittest.mock import patch

from jinja2 import Environment

from journal import Campaign, Refusal
from journal.cli.commands import COMMANDS, load_command
from journal.cli.group import run
from journal.cli.settings import Settings
from projections.echo import echo
from tests.conftest import Table
from tests.hunt.lines import PREFIX, WATCHER, Writer
from tests.hunt.oracle import ALL, Oracle, canaries
from tests.table.test_carried import check_a_fix_ends_as_the_right_line_would

LENGTH = 30, 50  # lines after the opening
SNAPSHOT_EVERY = 16  # entries, so that corrections reach behind snapshots
PRIVATE_SITES = 4  # one evening in this many is published for the GM, and one for the character
_COMPILED = {}
_compile = Environment.compile


class Failure(Exception):
    """Its first argument is its kind, which must survive as the script is cut down."""


class Evening:
    def __init__(self, folder, system, seed):
        self.folder, self._seed = folder, seed
        self.campaign = Campaign.create(folder / "campaign", system, ("en", "fr")[seed % 2], "Soir")
        self.campaign.stream.database.all("PRAGMA synchronous = OFF")
        self.campaign.entropy = Random(seed).randbytes
        self.oracle = Oracle()
        self.steps, self.script = [], []
        self.entries = {}  # by the step that made each
        self._watcher = None

    def improvise(self):
        random = Random(f"{self.campaign.system.name} {self._seed}")
        writer = Writer(random, self)
        for step in writer.opening():
            self.play(step)
        for _ in range(random.randint(*LENGTH)):
            self.play(writer.next())

    def play(self, step):
        if step.about is not None and step.about not in self.entries:
            return
        line = step.line.replace("{entry}", str(self.entries.get(step.about)))
        if line.startswith("reveal"):  # which may come to excuse a leak
            self._check_entries()
        before = self.campaign.view().now
        self.steps.append(step)
        self.script.append(line + f"    (as {step.player})" * bool(step.player))
        try:
            played = self.campaign.play(line, player=step.player)
        except Refusal as refusal:
            for refusal.lang in ("fr", "en"):
                assert refusal.message and refusal.hint
            del self.steps[-1], self.script[-1]
            return
        self.entries[step.id] = played.entry
        said, now = echo(played), self.campaign.view().now
        json.dumps(played.as_json())
        self._watcher = self._watcher or (now.named(WATCHER) and now.named(WATCHER).id)

        def id_of(name):
            return (now.named(name.strip('"')) or before.named(name.strip('"')) or now.party).id

        private = re.match(r"(?:rename|set) (\S+)", line)
        subject = private and before.named(private[1])
        is_masked = subject and subject.id in before.concealed and "=" not in line
        author = step.player and played.view.audience.name
        self.oracle.note(line, played, said, id_of, is_masked, author)
        if author:
            self._require_discreet("\n".join(said), author, "an echo")

    def read(self):
        random, state = Random(self._seed), self.campaign.view().now
        watcher = state.find(self._watcher)
        for reader in ["gm", ALL, *([watcher.id] if watcher else ())]:
            word = watcher.name if reader not in ("gm", ALL) else reader
            for command in _readings(random, self.campaign.view(word)):
                output = self._run(word, *command, codes=(0, 1))
                self._require_discreet(output, reader, command[0])
            self._export(reader, word)
            if reader == ALL or random.randrange(PRIVATE_SITES) == 0:
                self._publish(reader, word)
        self._run(None, "verify")
        self._restore()

    def _export(self, reader, word):
        export = self.folder / f"{reader}.jsonl"
        self._run(word, "export", "-o", export)
        self._require_discreet(export.read_text("utf-8"), reader, "export")
        if reader != "gm":  # whose export `restore` verifies
            self._run(None, "verify", export)

    def _publish(self, reader, word):
        site = self.folder / f"site-{reader}"
        self._run(word, "publish", site)
        for path in site.rglob("*"):
            text = path.read_bytes().decode(errors="replace") if path.is_file() else ""
            self._require_discreet(path.name + text, reader, "publish")

    def _restore(self):
        folder = self.folder / "restored"
        self._run(None, "restore", self.folder / "gm.jsonl", folder)
        with Campaign.open(folder) as restored:
            same = restored.stream.head() == self.campaign.stream.head()
            for reader in ("gm", ALL):
                same &= restored.view(reader).now == self.campaign.view(reader).now
        if not same:
            raise Failure("restored otherwise")

    def _check_entries(self):
        history = self.campaign.view(ALL).history
        self._require_discreet(str(list(history.recorded(1, len(self.entries)))), ALL, "events")

    def _require_discreet(self, output, reader, where):
        if reader == "gm" or PREFIX not in output.lower():
            return
        state = self.campaign.view().now
        selves = [id for id in state.characters if state.find(id) == state.find(reader)]
        if leaked := canaries(output) - self.oracle.known_to(selves):
            raise Failure("leak", f"{reader} got {', '.join(sorted(leaked))} from {where}")

    def _run(self, audience, name, *arguments, codes=(0,)):
        """As the prompt runs a command: on the open campaign."""
        settings, arguments = Settings(), list(map(str, arguments))
        settings.folder, settings._campaign = self.campaign.folder, self.campaign
        settings.audience = audience
        stream = TextIOWrapper(BytesIO(), "utf-8", write_through=True)
        with redirect_stdout(stream), redirect_stderr(stream):
            code = run(load_command(name), name, arguments, settings)
        output = stream.buffer.getvalue().decode()
        if code not in codes:
            raise Failure(f"{name} failed", f"{' '.join(arguments)}, as {audience}\n{output}")
        return output


def _readings(random, view):
    """Every reading command, each in one of its ways, about what this reader knows."""
    entry, name = random.randint(1, view.head), random.choice([*view.now.names] or ["Ysa"])
    session = ["--session", random.choice([*view.now.sessions] or [1])]
    ways = {
        "status": [[], [name], ["--at", entry], ["--at", entry, "--corrected"]],
        "about": [["--json"], [name, "--all"], *([one, "--all"] for one in view.now.page_names)],
        "log": [[], [], ["--who", name], session],
        "search": [[PREFIX]],
        "audit": [[entry], [entry], [name, random.choice([*view.system.sheet_keys])]],
        "stats": [[], [name]],
        "odds": [["2d6"]],
        "recap": [["--all"], *([*session, "--format", one] for one in ("md", "html", "discord"))],
        "export": [["--format", "csv"]],
    }
    for command in (*COMMANDS["read"], "about", "about", "audit", "recap", "receipt", "export"):
        as_json = command != "export" and random.random() < 0.25
        yield [command, *random.choice(ways.get(command, [[]])), *["--json"] * as_json]


def _compile_once(environment, source, *arguments, **options):
    kind = type(environment), environment.globals.get("lang")
    key = kind, source, repr(arguments), repr(options)
    if key not in _COMPILED:
        _COMPILED[key] = _compile(environment, source, *arguments, **options)
    return _COMPILED[key]


@contextmanager
def evening(system, seed):
    """Faults come through as exceptions, and a template is compiled once for all evenings."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, JOURNAL_DEBUG="1"),
        patch.object(Environment, "compile", _compile_once),
        patch("journal.campaign.SNAPSHOT_EVERY", SNAPSHOT_EVERY),
    ):
        played = Evening(Path(folder), system, seed)
        with played.campaign:
            yield played


def compare_a_fix(system, seed):
    """Whether a fix could be held against the right line typed at first. Raises if they differ."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as tables:

        def new_table(system):
            table = Table(Path(tempfile.mkdtemp(dir=folder)) / "campaign", system, "en", None)
            tables.enter_context(table.campaign)
            return table

        return check_a_fix_ends_as_the_right_line_would(new_table, system, seed)


def attempt(system, seed, steps=None):
    """Gives the evening and its failure, if any. With no `steps`, the seed chooses them."""
    with evening(system, seed) as played:
        try:
            if steps is None:
                played.improvise()
            for step in steps or ():
                played.play(step)
            played.read()
        except Failure as failure:
            return played, failure
        except Exception as fault:
            place = traceback.extract_tb(fault.__traceback__)[-1]
            kind = f"{type(fault).__name__} in {place.name}"
            return played, Failure(kind, traceback.format_exc(-6))
    return played, None


def report(system, seed, played, failure):
    """With the failing script, cut until no line can go: runs of lines first, then single ones."""
    for size in (8, 3, 1):
        end = len(played.steps)
        while end > 0:
            steps = played.steps[: max(0, end - size)] + played.steps[end:]
            shorter, found = attempt(system, seed, steps)
            if found and found.args[0] == failure.args[0]:
                played, failure = shorter, found
            end = min(end - size, len(played.steps))
    script = (f"  {number:3} {line}" for number, line in enumerate(played.script, 1))
    return "\n".join([f"{system}, seed {seed}: {': '.join(failure.args)}", *script])
