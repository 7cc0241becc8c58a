# Each target sets up its own environment, with the tested versions in constraints*.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# The tests make and free many tensors, which is quicker when glibc keeps the memory that they free.
TEST_ENV := OMP_NUM_THREADS=1 MALLOC_TRIM_THRESHOLD_=1000000000 MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TOP_PAD_=64000000

.PHONY: demo test test-oldest lint docs reference

demo: .venv/.base
	$(BIN)/hf-srl label "Mina lent Omar a ladder, and he picked it up on Friday."

test: .venv/.extras
	$(TEST_ENV) $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

test-oldest: .venv-oldest/.extras
	$(TEST_ENV) .venv-oldest/bin/python -m pytest --numprocesses 2 --dist loadfile

lint: .venv/.extras
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: .venv/.extras
	rm -rf build/site
	$(BIN)/sphinx-build --quiet --fail-on-warning --conf-dir docs . build/site
	@echo "Open build/site/docs/index.html"

reference: .venv/.extras
	$(BIN)/python scripts/release/write_reference.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.extras: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev,chinese,documents,lora,plots,serve,soap,spacy,tensorboard]"
	touch $@ .venv/.base

.venv-oldest/.extras: pyproject.toml constraints-oldest.txt
	$(PYTHON) -m venv .venv-oldest
	.venv-oldest/bin/python -m pip install --quiet --constraint constraints-oldest.txt \
		--editable ".[dev,chinese,documents,lora,plots,serve,soap,spacy,tensorboard]"
	touch $@
