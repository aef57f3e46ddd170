# The first run of any target sets up .venv. It needs Python 3.11 or newer.
ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

NEW_ENOUGH := sys.version_info >= (3, 11)
TOO_OLD := FUSS needs Python 3.11 or newer, and this one is older. Name one, as in: make play PYTHON=python3.13
DEVICE_OPTION = $(if $(DEVICE),--device "$(DEVICE)")
COMPILER_OPTION = $(if $(MPY_CROSS),--mpy-cross "$(MPY_CROSS)")
JS_BIN := .ci/js/node_modules/.bin
JAVASCRIPT := tools/fuss_tools/web/shell tools/fuss_tools/web/hosted

.PHONY: play flash test test-full lint gif screenshots device-test web-benchmark release

play: .venv/installed
	$(BIN)/fuss play $(DEVICE_OPTION)

flash: .venv/installed
	$(BIN)/fuss flash $(DEVICE_OPTION) $(COMPILER_OPTION)

test: .venv/installed-dev
	$(BIN)/python -m fuss_tools.web.runtime
	$(BIN)/pytest -n auto

test-full: .venv/installed-dev
	$(BIN)/pytest -n auto --full -rP -k "random_presses or random_taps or test_power_cuts or test_drive_cuts or a_mangled_file"

lint: .venv/installed-dev .ci/js/node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(JS_BIN)/eslint --config .ci/js/eslint.config.js --max-warnings 0 $(JAVASCRIPT)
	$(JS_BIN)/tsc --project .ci/js
	$(JS_BIN)/tsc --project .ci/js/tsconfig.worker.json
	$(JS_BIN)/prettier --print-width 100 --check $(JAVASCRIPT)

web-benchmark: .venv/installed-dev
	cd host_tests && ../$(BIN)/python -m tools.web.benchmark

gif: screenshots

screenshots: .venv/installed
	$(BIN)/python -m fuss_tools.playing.screenshots

release: .venv/installed-dev
	$(BIN)/python -m fuss_tools.releasing $(UF2:%=--uf2 "%") $(COMPILER_OPTION) $(if $(OFFLINE),--offline)

device-test: .venv/installed-emulator
	$(if $(UF2),,$(error Name a CircuitPython file from circuitpython.org: make device-test UF2=path))
	$(BIN)/python -m fuss_tools.emulator --uf2 "$(UF2)" $(DEVICE_OPTION) $(COMPILER_OPTION)

# A .venv is made anew if it was never finished, or if its Python is too old or has gone.
ifneq ($(shell "$(BIN)/python" -c "import pip, sys; print($(NEW_ENOUGH))" 2>&1 || echo broken),True)
.PHONY: .venv/pyvenv.cfg
endif

.venv/pyvenv.cfg:
	@$(PYTHON) -c "import sys; $(NEW_ENOUGH) or sys.exit('$(TOO_OLD)')"
	$(PYTHON) -m venv --clear .venv

.venv/installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@echo done > $@

.venv/installed-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@echo done > $@

.ci/js/node_modules/installed: .ci/js/package-lock.json
	npm ci --prefix .ci/js --ignore-scripts --no-audit --no-fund
	@echo done > $@
