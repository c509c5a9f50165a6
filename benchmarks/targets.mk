PEERS := .venv-peers

.PHONY: bench

bench: setup $(PEERS)/.installed  ## Measure beside the peers. ARGS="--help" lists the options
	@$(PEERS)/bin/python -m benchmarks.bench $(ARGS)

# semantic-router needs an older openai than the others do, so it has an environment inside theirs.
$(PEERS)/.installed: benchmarks/bench/requirements.txt benchmarks/bench/requirements-semantic-router.txt
	$(PYTHON) -m venv $(PEERS) $(PEERS)/semantic-router
	$(PEERS)/bin/pip install --quiet -r benchmarks/bench/requirements.txt
	$(PEERS)/semantic-router/bin/pip install --quiet -r benchmarks/bench/requirements-semantic-router.txt
	@touch $@

-include benchmarks/load/targets.mk
