PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed-requirements.txt

PYTEST := $(BIN)/python -m pytest -n auto --dist loadgroup --no-loadscope-reorder

.PHONY: run test pytest test-postgresql lint bench install

# For example: make run ARGS="--port 8080"
run: install
	$(BIN)/python manage.py serve $(ARGS)

# Lints and tests side by side. SLOW=1 adds the slow tests.
test: install
	@$(MAKE) --no-print-directory --jobs=2 --keep-going lint pytest

pytest: install
	$(PYTEST) $(if $(SLOW),,-m "not slow") $(ARGS)

# The tests that use a database, on a PostgreSQL server that they start.
test-postgresql: install
	JETDUEL_TEST_DATABASE=postgresql $(PYTEST) $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djade --check $$(find templates -type f)
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	@status=0; for file in benchmarks/[!_]*; do \
		echo "== $$file"; \
		$(BIN)/python -m "benchmarks.$$(basename "$$file" .py)" || status=1; \
	done; exit $$status

# Compares contents, because switching branches changes a file's date.
install: | $(BIN)/pip
	@cmp -s requirements.txt $(INSTALLED) || \
		{ $(BIN)/python -m pip install -r requirements.txt && cp requirements.txt $(INSTALLED); }

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Jet Duel needs Python 3.11 or later. Name one like this: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv
	@rm -f $(INSTALLED)
