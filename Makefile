PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := tests/node_modules/.bin
PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses 8 --dist worksteal

# The tests start many servers, and each would compile the app afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint format benchmark screenshots

run: .venv/ready
	@$(BIN)/python app.py $(ARGS)

test: .venv/ready-dev
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/ready-dev
	$(PYTEST) $(ARGS)

lint: .venv/ready-dev tests/node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/djlint --lint --check --quiet templates
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc -p jsconfig.json

format: .venv/ready-dev tests/node_modules/ready
	-$(BIN)/ruff check --fix --quiet .
	$(BIN)/ruff format --quiet .
	-$(BIN)/djlint --reformat --quiet templates
	$(NODE_BIN)/biome check --write

benchmark: .venv/ready-dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/ready-dev
	$(BIN)/python -m docs.screenshots

.venv/ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/ready-dev: .venv/ready pyproject.toml
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.txt -e ".[dev]"
	@touch $@

tests/node_modules/ready: tests/package.json
	cd tests && npm install --no-package-lock --no-audit --no-fund
	@touch $@
