PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
VENDOR := supervisor/web/static/vendor
# The install compiles nothing ahead, so without bytecode each process would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run setup servers test lint lint-web format format-web vendor constraints

run: setup  ## Serve the sample shop
	$(BIN)/supervisor serve $(ARGS)

setup: .venv/.installed  ## Make .venv and cache the encoder
	@$(BIN)/python -m supervisor.encoder

servers:  ## Install what the tests run against
	@scripts/install-test-servers

test:  ## Lint and test
	@$(MAKE) --no-print-directory -j 3 setup servers lint
	$(BIN)/pytest -n 3 --dist loadfile $(ARGS)

lint: .venv/.installed lint-web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: node_modules/.installed  ## Lint the pages and check their types
	@$(NODE_BIN)/biome check --error-on-warnings
	@$(NODE_BIN)/tsc

format-web: node_modules/.installed
	@$(NODE_BIN)/biome check --write

format: .venv/.installed format-web
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/python -m supervisor.workspace.sample

vendor: node_modules/.installed  ## Copy in the Preact and htm that package.json names
	sed '/^\/\/# sourceMappingURL/d' node_modules/preact/dist/preact.mjs > $(VENDOR)/preact.js
	sed '/^\/\/# sourceMappingURL/d; s|from"preact"|from"./preact.js"|' node_modules/preact/hooks/dist/hooks.mjs > $(VENDOR)/hooks.js
	cp node_modules/htm/dist/htm.mjs $(VENDOR)/htm.js
	cp node_modules/preact/LICENSE $(VENDOR)/preact.LICENSE
	cp node_modules/htm/LICENSE $(VENDOR)/htm.LICENSE

constraints:  ## Pin what .venv now holds
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python scripts/install.py '.[dev]' --editable
	@touch $@

node_modules/.installed: package-lock.json | $(if $(shell command -v npm),,servers)
	npm ci
	@touch $@

-include benchmarks/targets.mk
