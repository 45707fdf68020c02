# Each target sets up what it needs in .venv, at the versions in requirements/dev.txt.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: demo test e2e-kind lint generate bench soak lock

demo: .venv/has-local
	$(BIN)/fleethub demo

# Three files run side by side. They start hundreds of our processes, and GOGC saves the API servers time.
test: .venv/has-dev
	$(BIN)/python -m compileall -q apis kube hub member_agent fleethub
	GOGC=400 $(BIN)/pytest --numprocesses 3 --dist loadgroup --no-loadscope-reorder

# Needs Docker and kind.
e2e-kind: .venv/has-dev
	FLEETHUB_E2E_PROVIDER=kind $(BIN)/pytest e2e -rs

# Rewrites the charts' CRDs, admission policies, RBAC rules and values tables. Run it after changing apis/.
generate: .venv/has-local
	$(BIN)/python -m fleethub.charts

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-local
	$(BIN)/python -m bench.scheduling
	$(BIN)/python -m bench.agent
	$(BIN)/python -m bench

# 500 faults. `make soak SOAK="--seed 7 --faults 100"` draws the same ones again, and fewer.
soak: .venv/has-local
	$(BIN)/python -m soak $(SOAK)

# Keeps the pins that still fit pyproject.toml. `make lock UPGRADE=--upgrade` moves them all.
lock: $(BIN)/pip
	$(INSTALL) uv==0.13.15
	$(COMPILE) $(UPGRADE) --all-extras --output-file requirements/dev.txt
	$(COMPILE) --constraint requirements/dev.txt --output-file requirements/runtime.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-local: pyproject.toml requirements/dev.txt | $(BIN)/pip
	$(INSTALL) --constraint requirements/dev.txt --editable '.[local]'
	@touch $@

.venv/has-dev: pyproject.toml requirements/dev.txt | $(BIN)/pip
	$(INSTALL) --constraint requirements/dev.txt --editable '.[local,dev]'
	@touch $@ .venv/has-local
