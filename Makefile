PYTHON ?= python3
BIN := .venv/bin

.PHONY: run setup servers test lint format constraints

run: setup  ## Serve the sample shop
	$(BIN)/supervisor serve $(ARGS)

setup: .venv/.installed  ## Make .venv and cache the encoder
	@$(BIN)/python -m supervisor.encoder

servers:  ## Install what the tests run against
	@scripts/install-test-servers

test:  ## Lint and test
	@$(MAKE) --no-print-directory -j 3 setup servers lint
	$(BIN)/pytest -n 3 --dist loadfile $(ARGS)

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/python -m supervisor.workspace.sample

constraints:  ## Pin what .venv now holds
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python scripts/install.py '.[dev]' --editable
	@touch $@

-include benchmarks/targets.mk
