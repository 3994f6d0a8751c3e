PYTHON ?= python3
BIN = .venv/bin
# Tests start many processes, each of which would compile the whole kiosk again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test photos lint browser integrations bench soak hardware chroots vm windows lowest screenshots models

demo: .venv/has-test
	$(BIN)/dicecup demo

test: .venv/has-test
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadgroup

photos: .venv/has-test
	$(BIN)/pytest -q -n auto --maxprocesses 4 tests/real_photos/test_*.py

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

browser: .venv/has-test .venv/has-browser
	$(BIN)/pytest -q -n 2 tests/browser/test_*.py

# The Foundry module's types are fetched and checked while Chromium runs it and the overlay.
integrations: .venv/has-test .venv/has-browser
	npm --prefix integrations/foundry run --silent check & \
	$(BIN)/pytest -q tests/integrations/test_*.py && wait $$!

bench: .venv/has-test
	$(BIN)/python -m tests.benchmarks $(PART)

soak: .venv/has-test .venv/has-soak
	$(BIN)/pytest -q -s tests/soak/test_*.py

hardware: .venv/has-test .venv/has-hardware
	$(MAKE) -C hardware
	$(BIN)/pytest -q tests/hardware/built

chroots: .venv/has-test
	$(BIN)/pytest -v tests/appliance/test_installed.py

vm: .venv/has-test
	$(BIN)/pytest -v -k '$(ONLY)' tests/vm/test_*.py

windows: | $(BIN)/pip
	tests/windows/wine.sh -q tests/windows/test_*.py tests/kiosk/storage/test_backups.py \
		-k 'test_commands or damage'

lowest:
	tests/lowest.sh

screenshots: .venv/has-test
	$(BIN)/python -m tests.tour
	DICECUP_SCREENSHOTS=docs/screens $(MAKE) browser integrations

models: .venv/has-train
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m training

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
