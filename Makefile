# Each target sets up .venv first, if it needs to. After that, only the last three need the network.
#
#   make run         serves the site      PORT=8001, LAN=1 (let phones in), ARGS=--no-browser
#   make test        runs the tests       DATABASE=postgresql, ARGS='-k backup'
#   make test-quick  runs those that are not marked slow (see tests/fixtures/pace.py)
#   make lint        ruff, mypy and import-linter
#   make setup       installs all that the other targets need, in one go
#   make bench       runs the benchmarks  ARGS=TOPIC
#   make lint-js     Biome, tsc and the JavaScript's unit tests (needs Node)
#   make wheels      checks that Windows and macOS need no compiler
#   make pins        rewrites requirements.txt and constraints.txt (needs uv)  ARGS=--upgrade

PYTHON ?= python3
VENV ?= .venv
DATABASE ?= sqlite
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-quick lint lint-js wheels setup bench pins

run: $(VENV)/has-site
	@exec $(BIN)/animayhem serve $(if $(PORT),--port $(PORT)) $(if $(LAN),--lan) $(ARGS)

# In folder order the slow files come first, so no worker is left with one at the end.
test: $(VENV)/has-test
	ANIMAYHEM_TEST_DATABASE=$(DATABASE) $(BIN)/pytest --numprocesses=3 --dist=loadfile --no-loadscope-reorder $(ARGS)

test-quick: $(VENV)/has-test
	$(BIN)/pytest --numprocesses=2 --dist=loadfile -m 'not slow' $(ARGS)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js:
	npm install --silent
	npm run --silent lint
	npm test --silent

wheels: $(VENV)/has-lint
	PATH="$(abspath $(BIN)):$$PATH" .ci/wheels

setup: | $(BIN)/pip
	$(INSTALL) '.[test,lint]'
	@touch $(VENV)/has-site $(VENV)/has-test $(VENV)/has-lint

bench: $(VENV)/has-test
	$(BIN)/python -m benchmarks $(ARGS)

pins:
	$(COMPILE) --group site --output-file requirements.txt $(ARGS)
	$(COMPILE) pyproject.toml --all-extras --output-file constraints.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "animayhem needs Python 3.11 or later. Name one like this: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-site: pyproject.toml requirements.txt constraints.txt | $(BIN)/pip
	@echo "Installing the dependencies. This takes a minute, once."
	@$(INSTALL) .
	@touch $@

$(VENV)/has-%: $(VENV)/has-site
	$(INSTALL) '.[$*]'
	@touch $@
