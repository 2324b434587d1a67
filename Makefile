PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint notebooks bench

lab: .venv/installed  ## Copy the course to my-course/ and open it
	$(BIN)/gnb-course start my-course

test: .venv/installed  ## Run the tests, and every notebook under strict nbval
	$(BIN)/python -m pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/installed  ## Run the notebooks and save their outputs
	$(BIN)/python tools/build_notebooks.py

# These two settings hold OpenBLAS to slower routines on some machines.
bench: .venv/installed
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/python benchmarks/models.py

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The course needs Python 3.11 or newer. Try: make PYTHON=python3.12 $(MAKECMDGOALS)")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@
