PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
SAMPLE := --config tests/sample_photos/photogrove.toml

.PHONY: demo test lint sample-site pictures bench

demo: .venv/.product  ## Build the sample photos, or the folder in PHOTOS=, and open the site
	$(BIN)/photogrove build $(if $(PHOTOS),"$(PHOTOS)",$(SAMPLE)) --output demo-site --open

test: .venv/.test
	$(BIN)/python -m tests.install_chromium
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile

lint: .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run lint
	npm run types

sample-site: .venv/.product  ## Make sample_site/ again, from nothing
	$(BIN)/photogrove clean sample_site
	rm -rf sample_site
	$(BIN)/photogrove build $(SAMPLE) --output sample_site

pictures: .venv/.test  ## Make the README's pictures again
	$(BIN)/python -m docs.pictures.make

bench: .venv/.bench  ## CAMERA= a folder of camera JPEGs, SMALL= a folder of small photos
	$(BIN)/python -m tests.install_chromium
	$(BIN)/python -m benchmarks.all "$(CAMERA)" "$(SMALL)"

.venv/.product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: .venv/.product
	$(BIN)/python -m pip install --quiet --editable ".[semantic,raw,cluster]" --group $*
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci
