PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint checks bench tables

demo: .venv/.product
	$(BIN)/minimax compare examples/data/umbrella.csv -n 1-6

test: .venv/.dev
	$(BIN)/pytest -q -n 2

test-slow: .venv/.dev
	$(BIN)/pytest -q -m slow

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

checks: .venv/.product
	$(BIN)/python -m paper_checks

bench: .venv/.dev
	$(BIN)/python -m benchmarks

tables: .venv/.product
	$(BIN)/python -m benchmarks.tables

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@ .venv/.product
