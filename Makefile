PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow test-lowest test-sdist lint guards checks bench tables docs trusted test-quick test-browser

demo: .venv/.product
	$(BIN)/minimax compare examples/data/umbrella.csv -n 1-6
	mkdir -p build
	$(BIN)/minimax seq examples/data/umbrella.csv -n 8 --html build/umbrella.html
	@echo "To play that game, open build/umbrella.html in a browser."

test: .venv/.dev
	$(BIN)/pytest -q -n 2

# The two main methods, and the tests that all methods share.
test-quick: .venv/.dev
	$(BIN)/pytest -q -n 2 tests/online/full_information tests/statistical/iid tests/api tests/certificates

test-browser: .venv/.dev
	$(BIN)/pytest -q -m browser tests/browser

test-slow: .venv/.dev
	$(BIN)/pytest -q -m slow

# Each dependency at the least version that pyproject.toml declares, in an environment of its own.
test-lowest:
	$(PYTHON) -m venv --clear build/lowest
	$(PYTHON) -m tools.lowest > build/lowest/constraints.txt
	build/lowest/bin/python -m pip install --quiet -c build/lowest/constraints.txt -e ".[dev]"
	build/lowest/bin/pytest -q -n 2

test-sdist: .venv/.dev
	rm -rf build/sdist
	$(BIN)/python -m build --sdist --outdir build/sdist
	tar -xzf build/sdist/*.tar.gz -C build/sdist --strip-components 1
	cd build/sdist && ../../$(BIN)/python -m pytest -q --collect-only

guards: .venv/.dev
	$(BIN)/python -m tools.guards

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.dev
	$(BIN)/sphinx-build -q -W --keep-going docs build/docs

trusted: .venv/.product
	$(BIN)/python -m tools.trusted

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
