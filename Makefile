# Needs only Python 3.11+ and make. Where uv is missing it is fetched into .tools/.
PYTHON ?= python3
LOCAL_UV := .tools/bin/uv
UV := $(or $(shell command -v uv 2>/dev/null),$(LOCAL_UV))
RUN := $(UV) run --frozen
# Containers often forbid it, and then every start compiles for several seconds.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow lint bench pictures

run: | $(UV)
	$(RUN) --no-dev floorcall serve $(ARGS)

test: | $(UV)
	$(RUN) pytest -n auto --dist worksteal -m "not slow" $(ARGS)

test-slow: node_modules | $(UV)
	$(RUN) pytest -n auto --dist worksteal -m slow $(ARGS)

lint: node_modules | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	npm run --silent check

bench: | $(UV)
	$(RUN) --group bench python benchmarks/engine_speed.py
	$(RUN) --group bench python benchmarks/odds_speed.py
	$(RUN) python benchmarks/tournament_scale.py

pictures: | $(UV)
	$(RUN) python -m docs.take_pictures

$(LOCAL_UV):
	$(PYTHON) -m pip install --quiet --target .tools uv 2>/dev/null \
	  || { $(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv; }

node_modules: package-lock.json
	npm ci
	touch node_modules
