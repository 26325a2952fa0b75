PYTHON ?= python3
BIN := .venv/bin
# The engine is compiled in place afterwards, where an edit rebuilds it quickly.
INSTALL := SPIELTISCH_INTERPRETED=1 $(BIN)/python -m pip install -q --disable-pip-version-check -c constraints.txt
COMPILE := $(BIN)/python scripts/locked.py .venv/compile.lock $(MAKE) -s .venv/compiled
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal --ignore tests/web/other_browsers --ignore tests/training
ENGINE := $(shell grep -rl --include='*.py' '^. mypyc: compiled' src)

.PHONY: run play test test-browser test-other-browsers test-training test-one lint setup compile compile-meanwhile engine catalogues clean

run: compile-meanwhile
	@$(BIN)/spieltisch

play: compile-meanwhile
	@$(BIN)/spieltisch play

test: setup
	@scripts/liblouis.sh
	$(PYTEST) -m "not browser"

# Whole games and every screen size in Chromium, which take as long as all the others together.
test-browser: setup
	@scripts/chromium.sh
	@scripts/liblouis.sh
	$(PYTEST) -m browser

# The end of each game, a lesson and a review in Firefox and WebKit.
test-other-browsers: setup
	@scripts/other_browsers.sh
	$(BIN)/pytest -q tests/web/other_browsers

# Needs PyTorch, which is too large for the other targets.
test-training: setup .venv/train
	$(BIN)/pytest -q tests/training

# Does not compile: a missing or outdated engine runs from source.
test-one: .venv/checks
	$(BIN)/pytest -q $(or $(TEST),$(error Name a test, as in: make test-one TEST=tests/core/test_record.py))

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry src
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings
	scripts/compat/check.mjs

catalogues: .venv/installed
	$(BIN)/python scripts/catalogues.py

setup: compile .venv/checks

compile: .venv/installed
	@$(COMPILE)

# It goes on after the program ends, so that a short first game does not undo it.
compile-meanwhile: .venv/installed
	@$(MAKE) -sq .venv/compiled || { \
		echo "The engine is compiling in the background. The bots play better once it is done; see .venv/compile.log."; \
		nohup nice $(COMPILE) </dev/null >>.venv/compile.log 2>&1 & }

engine: .venv/installed
	@rm -f .venv/compiled
	@$(COMPILE)

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Spieltisch needs Python 3.11 or newer: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	@echo "Installing into .venv. The first time, this takes about half a minute."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(INSTALL) --no-compile "setuptools>=77"
	@$(INSTALL) --no-compile --no-build-isolation -e ".[print]"
	@touch $@

.venv/compiler: .venv/installed
	@$(INSTALL) "pip>=25.1"
	@$(INSTALL) --group compile
	@touch $@

.venv/checks: .venv/compiler
	@echo "Installing the extras and the checking tools."
	@$(INSTALL) --no-build-isolation -e ".[all]" --group checks
	@touch $@

.venv/train: .venv/checks
	@echo "Installing PyTorch."
	@$(INSTALL) torch==2.13.0
	@touch $@

.venv/compiled: .venv/compiler setup.py $(ENGINE)
	@echo "Compiling the engine, which takes a few minutes."
	@$(BIN)/python setup.py -q build_ext --inplace
	@touch $@

clean:
	rm -rf .venv build dist src/*.egg-info
	find src \( -name '*.so' -o -name '*.stamp' \) -delete
