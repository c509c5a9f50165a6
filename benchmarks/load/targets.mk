.PHONY: load

load: setup .venv-load/.installed  ## Run the load tests. ARGS="--help" lists the options
	@scripts/install-test-servers
	@$(BIN)/python -m benchmarks.load $(ARGS)

.venv-load/.installed: benchmarks/load/requirements.txt
	$(PYTHON) -m venv .venv-load
	.venv-load/bin/pip install --quiet -r benchmarks/load/requirements.txt
	@touch $@
