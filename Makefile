# Every target with a "##" comment is listed by "make help".

GO ?= go
PYTHON ?= python3
PROFILE ?= standard
OUT ?= results
export PYTHON

.DEFAULT_GOAL := help
.PHONY: help build reproduce test test-browser test-latex test-coq test-peers proofs calibrate lint generate bench bench-samplers bench-distances

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/mixbound
	CGO_ENABLED=0 $(GO) build -trimpath -o bin/ ./cmd/mixbound

reproduce: build ## Check every claim and write results/report.html (PROFILE=quick|standard|full, OUT=DIR)
	bin/mixbound reproduce --profile "$(PROFILE)" --out "$(OUT)"

test: ## Run the tests that need only Go
	$(GO) test ./...

test-browser: ## Test the report in a browser (needs Chromium)
	$(GO) test -count=1 -tags browser -run Browser ./internal/report/...

test-latex: ## Compile the report's LaTeX tables (needs pdflatex)
	$(GO) test -count=1 -tags latex -run LaTeX ./internal/report/...

proofs: ## Build, check and audit the Coq proofs (needs Coq)
	$(MAKE) -C proofs

test-coq: ## Test the proof audit and the Coq certificate checker (needs Coq; after make proofs)
	$(GO) test -count=1 -tags coq -run Coq ./proofs/...

test-peers: ## Test against other people's libraries (needs R with mcmc, and PYTHON with NumPy, SciPy, POT, pandas)
	$(GO) test -count=1 -tags peers -run Peer ./...

calibrate: build ## Count the false alarms of the quick profile on 100 fresh seeds
	.ci/calibrate.sh 100 --profile quick

lint: ## Lint the Go code and the scripts (needs golangci-lint, ruff, mypy, shellcheck)
	golangci-lint run ./...
	git ls-files '*.py' | xargs -r ruff check
	git ls-files '*.py' | grep -v -e /test_ -e /testdata/ | xargs -r -n 1 mypy --strict --ignore-missing-imports --allow-untyped-decorators
	git ls-files '*.sh' '*.sbatch' .ci/run | xargs -r shellcheck

generate: ## Regenerate the assembly and other generated files
	$(GO) generate ./...

bench: bench-samplers bench-distances ## Time mixbound beside its peers (see docs/performance.md)

bench-samplers: build ## Time measure beside a Numba loop
	$(GO) run ./internal/bench/samplers

bench-distances: build ## Time the distances beside POT, LEMON, networkx and QSopt_ex
	$(GO) run ./internal/bench/distances
