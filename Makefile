PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: demo install test

demo: .venv/installed
	$(BIN)/nextrung serve --demo --port $(PORT)

install: .venv/installed
	$(BIN)/nextrung fetch_models

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
ifeq ($(and $(TEST_DATABASE_URL),$(TEST_REDIS_URL)),)
	$(BIN)/pytest -n auto
else
	TEST_ROUND=embedded $(BIN)/pytest -n auto -p tests.rounds
	TEST_ROUND=servers $(BIN)/pytest -n auto -p tests.rounds
endif

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev,server]"
	touch $@ .venv/installed
