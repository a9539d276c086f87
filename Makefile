PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet
KERNEL_TYPES := $(wildcard src/gridescape/*/*.pxd)
KERNELS := $(KERNEL_TYPES) $(wildcard $(KERNEL_TYPES:.pxd=.py))

.PHONY: demo test lint build peers clean

demo: build
	$(BIN)/gridescape solve --show examples/dungeon.txt
	$(BIN)/gridescape solve --show examples/fire.txt

test: build $(VENV)/group-test
	$(BIN)/pytest

lint: build $(VENV)/group-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Everything depends on this, so an edited kernel never runs as its old binary.
build: $(VENV)/compiled

# What the benchmarks compare against.
peers: build $(VENV)/group-peers

clean:
	rm -rf $(VENV) build dist src/*.egg-info src/gridescape/*/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
	$(PIP) install 'pip>=25.1'

$(VENV)/group-%: pyproject.toml | $(BIN)/python
	$(PIP) install --group $*
	@touch $@

$(VENV)/installed: pyproject.toml $(VENV)/group-build
	$(PIP) install --no-build-isolation --editable '.[all]'
	@touch $@

$(VENV)/compiled: $(KERNELS) setup.py $(VENV)/installed
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@
