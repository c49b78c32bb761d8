# Paths are relative, so that the checkout may have spaces in its name.
# The system's own Python is preferred: it is built with optimisations, which pyenv's builds leave out.
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
PYTHON ?= $(shell /usr/bin/python3 $(NEW_ENOUGH) 2>/dev/null && echo /usr/bin/python3 || echo python3)
BIN := .venv/bin
UV := $(if $(shell command -v uv),uv,.tools/bin/uv)
# Without bytecode, each of the tests' many processes would compile what it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run up setup test testbed lint soak oldest bench docs golden lock

run: setup
	@$(BIN)/python -m puzzles nightly

up: setup
	@exec $(BIN)/python -m puzzles up

setup: .venv/compiled

test: .venv/installed
	$(MAKE) --no-print-directory --jobs=2 testbed lint
	$(BIN)/python -m pytest -n 2 --dist loadgroup

testbed: .venv/installed
	$(BIN)/python -m tools.testbed

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/lint-imports

soak: testbed oldest
	$(BIN)/python -m pytest -n auto -m soak -rP

# The tests again, on the lowest version of each dependency that pyproject.toml allows.
# It has a cache of its own, since two versions of numba would keep replacing each other's kernels.
oldest: export PUZZLES_CACHE := $(CURDIR)/.venv-oldest/cache
oldest: .venv-oldest/installed
	.venv-oldest/bin/python -m tools.testbed
	.venv-oldest/bin/python -m pytest -n 2 --dist loadgroup

# Peers and files from outside the project are named in ARGS: see docs/performance.md.
bench: setup | $(filter .tools/%,$(UV))
	@$(UV) pip install --quiet --python .venv --group bench --constraint requirements.lock
	@$(BIN)/python -m benchmarks $(ARGS)

docs: setup
	$(BIN)/python -m tools.reference

golden: setup
	$(BIN)/python -m tests.games.golden

lock: | $(filter .tools/%,$(UV))
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --all-extras --group dev -o requirements.lock

.venv/installed: pyproject.toml requirements.lock | $(filter .tools/%,$(UV))
	@$(PYTHON) $(NEW_ENOUGH)
	@echo "Installing into .venv" >&2
	@$(UV) venv --quiet --allow-existing --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')" .venv
	@$(UV) pip sync --quiet --python .venv requirements.lock
	@$(UV) pip install --quiet --python .venv --no-deps --editable .
	@touch $@

.venv-oldest/installed: pyproject.toml | $(filter .tools/%,$(UV))
	$(UV) venv --quiet --clear --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')" .venv-oldest
	$(UV) pip compile --quiet --python .venv-oldest --resolution lowest-direct --no-header --no-annotate \
		pyproject.toml --all-extras -o .venv-oldest/lowest.txt
	$(UV) pip install --quiet --python .venv-oldest --requirement .venv-oldest/lowest.txt --group dev --editable .
	@touch $@

# This dependency's file is for Python 3.12 and later, and 3.11 cannot compile it.
LATER_SYNTAX := whenever/_typing_312\.py

# For commands that are run without make, where Python may be told not to keep its bytecode.
.venv/compiled: .venv/installed
	@$(BIN)/python -m compileall -q -j0 -x '$(LATER_SYNTAX)' .venv/lib puzzles flows
	@touch $@

# Some systems ship Python without pip, and others without venv's bootstrap: either is enough.
.tools/bin/uv:
	@echo "Fetching uv" >&2
	@for python in python3 $(PYTHON); do \
		$$python -m pip install --quiet --disable-pip-version-check --target .tools uv && exit; \
		$$python -m venv .tools && .tools/bin/python -m pip install --quiet uv && exit; \
	done; exit 1
