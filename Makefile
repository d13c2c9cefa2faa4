PYTHON ?= python3
BIN := .venv/bin

# Without a GPU, take a CPU build of PyTorch: on Linux the default one brings gigabytes of CUDA.
# Where pip is not set up to find that build, uv knows where PyTorch keeps it.
CPU_TORCH := torch==2.13.0+cpu
NEEDS_CPU_TORCH := $(shell [ "$$(uname)" = Linux ] && ! nvidia-smi -L >/dev/null 2>&1 && echo yes)

.PHONY: demo setup test lint

demo: .venv/base.stamp
	mkdir -p demo
	$(BIN)/python examples/synthetic_circles.py > demo/synthetic.fa
	$(BIN)/rbpkit scan demo/synthetic.fa --circular -o demo
	@echo; echo "The input is synthetic. Each name says what was planted; the best protein found:"
	@awk -F '\t' '$$3 == 1 || NR == 1 {printf "%-36s %-8s %s\n", $$1, $$4, $$5}' demo/summary.tsv

setup: .venv/all.stamp

test: lint
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/all.stamp: pyproject.toml | $(BIN)/python
ifeq ($(NEEDS_CPU_TORCH),yes)
	$(BIN)/pip install --quiet $(CPU_TORCH) 2>/dev/null || \
		($(BIN)/pip install --quiet uv && \
		$(BIN)/uv pip install --quiet --python $(BIN)/python --torch-backend cpu $(CPU_TORCH))
endif
	$(BIN)/pip install --quiet -e ".[all,dev]"
	touch $@
