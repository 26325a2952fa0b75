PYTHON ?= python3
BIN := .venv/bin
ENGINE := $(shell grep -rl --include='*.py' '^. mypyc: compiled' src)

.PHONY: run test lint setup catalogues clean

run: setup
	@$(BIN)/spieltisch play

test: setup
	$(BIN)/pytest -q -n auto

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

catalogues: setup
	$(BIN)/python scripts/catalogues.py

setup: .venv/compiled

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Spieltisch needs Python 3.11 or newer: make PYTHON=python3.11")'
	@echo "Installing into .venv and compiling the engine. This takes a minute or two, once."
	@$(PYTHON) -m venv .venv
	@SPIELTISCH_INTERPRETED=1 $(BIN)/python -m pip install -q --disable-pip-version-check -c constraints.txt -e ".[all,dev]"
	@touch $@

.venv/compiled: .venv/installed setup.py $(ENGINE)
	@echo "Compiling the engine."
	@$(BIN)/python setup.py -q build_ext --inplace
	@touch $@

clean:
	rm -rf .venv build dist src/*.egg-info
	find src \( -name '*.so' -o -name '*.stamp' \) -delete
