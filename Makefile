PYTHON ?= python3
BIN := .venv/bin
WINDOWS := build/windows

.PHONY: demo chromium check check-windows bench docs

demo: .venv/.installed
	$(BIN)/segue demo $(SYSTEM)

# The players' page is tested in Debian's Chromium. Only root can install it.
chromium:
	@command -v chromium >/dev/null \
		|| { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes chromium; } >/dev/null 2>&1 \
		|| echo "The page is not tested: apt-get, which needs root, could not install chromium."

check: .venv/.dev chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q

# Needs wine and micromamba. pip cannot tell that Windows wants colorama, so it is named.
# Python under Wine does not start unless its three streams are pipes or a terminal.
check-windows: .venv/.dev | $(WINDOWS)/python.exe
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir $(WINDOWS)/wheel .
	$(BIN)/pip install --quiet --upgrade --target $(WINDOWS)/Lib/site-packages \
		--platform win_amd64 --python-version 3.11 --only-binary :all: \
		"$$(echo $(WINDOWS)/wheel/*.whl)[dev]" colorama
	true | WINEPREFIX=$(CURDIR)/$(WINDOWS)/wine WINEDEBUG=-all bash -o pipefail -c \
		'wine $(WINDOWS)/python.exe -m pytest -q $(TESTS) 2>&1 | cat'

$(WINDOWS)/python.exe:
	micromamba create --yes --quiet --prefix $(CURDIR)/$(WINDOWS) --platform win-64 \
		--channel conda-forge python=3.11

bench: .venv/.dev
	@$(BIN)/python -m compileall -q rules saves tui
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
