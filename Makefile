PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin

.PHONY: run test test-integration install check bench stress docs migrations messages check-messages prerequisites

run: install
	@$(BIN)/python manage.py serve

# The tests start many processes, and without cached bytecode each would compile the project anew.
test test-integration: export PYTHONDONTWRITEBYTECODE :=
test: install
	node --test --test-reporter=dot tests/js/*.test.mjs
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

# With nginx, Firefox and LibreOffice. The tests behind nginx also need DATABASE_URL to name a PostgreSQL superuser.
test-integration: install
	$(BIN)/python -m pytest tests/integration

install: .venv/.installed node_modules/.installed
	@$(BIN)/python -m scripts.build_assets

# The checks load the settings, which would otherwise create the real data folder.
check migrations messages check-messages: export SHOPSMITH_HOME := $(CURDIR)/.cache/home
check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc
	$(BIN)/djlint templates
	$(BIN)/python manage.py makemigrations --check --dry-run

bench: install
	$(BIN)/python -m bench $(ONLY)

stress: install
	$(BIN)/python -m bench.stress $(OPTIONS)

docs: install
	$(BIN)/python -m scripts.build_docs

migrations: install
	$(BIN)/python manage.py makemigrations
	$(BIN)/ruff check --quiet --select I --fix shop/migrations
	$(BIN)/ruff format --quiet shop/migrations

messages: install
	$(BIN)/python manage.py makemessages

check-messages: install
	$(BIN)/python -m scripts.check_messages

prerequisites:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "shopsmith needs Python 3.11 or later as '$(PYTHON)' (or pass PYTHON=/path/to/python)."; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null \
		|| { echo "shopsmith needs Python's venv module (Debian and Ubuntu: apt install python3-venv)."; exit 1; }
	@node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null && command -v npm >/dev/null \
		|| { echo "shopsmith needs Node.js 20 or later, with npm."; exit 1; }

.venv/.installed: requirements.txt | prerequisites
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	@touch $@

node_modules/.installed: package-lock.json | prerequisites
	npm ci --ignore-scripts
	@touch $@
