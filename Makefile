# Each target sets up what it needs in .venv, given only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test long lint bench evenings reference wheel windows bytecode

demo: .venv/installed
	$(BIN)/journal demo

test: bytecode
	$(BIN)/python -m pytest -q -n auto

# The tests that take too long for every change: more seeds, fuzzing, other hosts and browsers.
long: bytecode
	$(BIN)/python -m pytest -q -n auto -m long

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench

# A thousand random evenings in each system, over all cores. A failure prints its shortest script.
evenings: .venv/installed-dev
	$(BIN)/python -m tests.hunt

reference: .venv/installed-dev
	$(BIN)/python -m tests.project.reference

# Installs a built wheel, with and without its extra, then the checkout by URL, and runs each.
wheel: .venv/installed-dev
	$(BIN)/python -m tests.project.installs

# The demo, the table's API and the file-handling tests, on a Windows Python under Wine.
windows: .venv/installed-dev
	$(BIN)/python -m tests.windows

# Where PYTHONDONTWRITEBYTECODE is set, each of the tests' processes would compile it all again.
bytecode: .venv/installed-dev
	$(BIN)/python -m compileall -q journal projections templates

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch .venv/installed $@
