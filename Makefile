PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint

demo: .venv/has-test
	$(BIN)/boughs demo

test: .venv/has-test
	$(BIN)/boughs compile
	$(BIN)/pytest -q -n auto

# Needs Chromium and g++ on the PATH.
test-slow: .venv/has-dev
	$(BIN)/pytest -q -n auto -m slow

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Boughs, installed in place with the named extra.
.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
