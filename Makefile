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
	$(BIN)/pytest -n auto

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev,server]"
	touch $@ .venv/installed
