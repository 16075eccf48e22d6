PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup

.PHONY: lab install test test-slow lint notebooks site bench constraints

lab: .venv/has-course  ## Open the course in JupyterLab. ARGS="--edition live" passes options on.
	$(BIN)/regression-course start $(ARGS)

install: .venv/has-tools  ## Set up .venv with the development tools too.

test: install  ## The unit tests, and every notebook by strict nbval.
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: install  ## The browser, the site, the editions and the rebuild.
	$(PYTEST) -m slow $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/has-course  ## Rebuild notebooks/ from source. ARGS=02 rebuilds one lesson.
	$(BIN)/regression-course build $(ARGS)

site: install  ## The course as a static site, in build/site.
	$(BIN)/regression-course site build/site

bench: install  ## Accuracy and speed beside other tools.
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.fit_speed
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.explorer_speed

constraints: $(BIN)/uv  ## Record versions for every platform. ARGS=--upgrade moves to the newest.
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The course needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/has-course: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	touch $@

.venv/has-tools: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable '.[dev]'
	touch $@ .venv/has-course
