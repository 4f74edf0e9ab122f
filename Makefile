PYTHON ?= python3
BIN := .venv/bin
# More arguments for `spacy project run all`, such as ARGS="--vars.repeats 1".
ARGS ?=
# `make run` ends by tagging these real abstracts, if they are at hand, or else the sample's.
ABSTRACTS ?= $(firstword $(wildcard ../shared/inputs/pubmed26n1335.xml.gz) assets/sample/pubmed.xml)

.PHONY: run test

# fetch_assets.py exits with 3 if the assets cannot be had, and with 1 if one is damaged.
run: .venv/installed
	@$(BIN)/python scripts/steps/fetch_assets.py; status=$$?; \
	if [ $$status -eq 3 ]; then \
		echo "The assets cannot be had. Running the demo instead: its results, in demo/, are of a small model-written sample."; \
		$(BIN)/python -m spacy project run demo; \
	elif [ $$status -eq 0 ]; then \
		$(BIN)/python -m spacy project run all . --vars.abstracts '$(ABSTRACTS)' $(ARGS); \
	else \
		exit $$status; \
	fi

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check components scripts tests
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev,crfsuite,dask,parquet]"
	touch $@ .venv/installed
