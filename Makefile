PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo serve test test-all lint bench clean

demo: $(VENV)/has-library
	$(BIN)/ruleatlas check demo/opera-game.pgn demo/club-final.csv
	@echo "\nThis score sheet has one illegal event, so the check must refuse it:"
	$(BIN)/ruleatlas check demo/score-sheet.csv --game tennis --players Ana,Bea; test $$? -eq 1

serve: $(VENV)/has-server
	$(BIN)/ruleatlas serve

test: $(VENV)/has-tests
	$(BIN)/pytest --numprocesses auto -m "not slow" $(PYTEST_FLAGS)

test-all: $(VENV)/has-everything
	$(BIN)/pytest --numprocesses auto $(PYTEST_FLAGS)

lint: $(VENV)/has-everything
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-everything
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf $(VENV) build dist .coverage* .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

EXTRAS_library :=
EXTRAS_server := [server]
EXTRAS_tests := [server,test]
EXTRAS_everything := [server,postgres,xmpp,cluster,test,lint,browser,oracles]

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".$(EXTRAS_$*)"
	@touch $@
