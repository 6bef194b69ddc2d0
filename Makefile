PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo check bench docs

demo: .venv/.installed
	$(BIN)/segue demo $(SYSTEM)

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(SYSTEM)

docs: .venv/.dev
	$(BIN)/python docs/make.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Segue needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q rules saves tui
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@$(BIN)/python -m compileall -q rules saves tui
	@touch $@ .venv/.installed
