# Every target with a "##" comment is listed by "make help".

GO ?= go
PYTHON ?= python3
PROFILE ?= standard
# The standard profile writes to results, and any other to results-PROFILE.
out = $(patsubst results-standard,results,results-$(1))
OUT ?= $(call out,$(PROFILE))
PROFILES ?= quick standard
DIST ?= dist
export PYTHON

.DEFAULT_GOAL := help
.PHONY: help build reproduce archive renew-fixtures proofs calibrate lint generate bench bench-samplers bench-distances bench-commands bench-library
.PHONY: test test-browser test-latex test-coq test-peers test-platforms test-slurm test-archive

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/mixbound
	CGO_ENABLED=0 $(GO) build -trimpath -o bin/ ./cmd/mixbound

reproduce: build ## Check every claim and write results/report.html (PROFILE=quick|standard|full, OUT=DIR)
	bin/mixbound reproduce --profile "$(PROFILE)" --out "$(OUT)"

archive: build ## Bag the source, binaries and the results in OUT as one tarball in dist/ (runs them if OUT is absent)
	test -e "$(OUT)" || bin/mixbound reproduce --profile "$(PROFILE)" --out "$(OUT)"
	CGO_ENABLED=0 $(GO) run -trimpath ./internal/archive "$(OUT)" "$(DIST)"

renew-fixtures: ## Archive the default seed's results in fixtures/ (PROFILES="quick standard")
	$(foreach p,$(PROFILES),CGO_ENABLED=0 $(GO) run -trimpath ./internal/baseline/renew $(p) $(call out,$(p)) &&) true

test: ## Run the tests that need only Go
	$(GO) test ./...

test-browser: ## Test the report in a browser (needs Chromium)
	$(GO) test -count=1 -tags browser -run Browser ./internal/report/...

test-latex: ## Compile the report's LaTeX tables (needs pdflatex)
	$(GO) test -count=1 -tags latex -run LaTeX ./internal/report/...

proofs: ## Build, check and audit the Coq proofs (needs Coq)
	$(MAKE) -C proofs

test-coq: ## Test the proof audit and the Coq certificate checker (needs Coq)
	$(GO) test -count=1 -tags coq -run Coq ./proofs/... ./internal/proof/...

test-peers: ## Test against other people's libraries (needs R with mcmc, and PYTHON with NumPy, SciPy, POT, pandas)
	$(GO) test -count=1 -tags peers -run Peer ./...

calibrate: build ## Count the false alarms of the quick profile on 100 fresh seeds
	.ci/calibrate.sh 100 --profile quick

test-platforms: ## Require the same bits on amd64 v1 and v3, without AVX2 and FMA, and on arm64 (needs qemu-user)
	CGO_ENABLED=0 $(GO) test -trimpath -count=1 -tags platforms -run Platforms ./internal/pipeline

test-slurm: build ## Run the job array on a local Slurm (needs root, slurm-wlm, munge)
	docs/slurm/test.sh bin/mixbound

test-archive: ## Build the archive twice, validate it, and reproduce from it offline (needs cffconvert, and PYTHON with bagit)
	internal/archive/test.sh

lint: ## Lint the Go code and the scripts (needs golangci-lint, ruff, mypy, shellcheck)
	for module in $$(git ls-files '*go.mod'); do (cd "$$(dirname "$$module")" && golangci-lint run ./...) || exit; done
	git ls-files '*.py' | xargs -r ruff check
	git ls-files '*.py' | grep -v -e /test_ -e /testdata/ | xargs -r -n 1 mypy --strict --ignore-missing-imports --allow-untyped-decorators
	git ls-files '*.sh' '*.sbatch' .ci/run | xargs -r shellcheck

generate: ## Regenerate the assembly and other generated files
	$(GO) generate ./...

bench: bench-samplers bench-distances bench-commands bench-library ## Time mixbound beside its peers (see docs/performance.md)

bench-samplers: build ## Time measure beside a Numba loop
	$(GO) run ./internal/bench/samplers

bench-distances: build ## Time the distances beside POT, LEMON, networkx and QSopt_ex
	$(GO) run ./internal/bench/distances

bench-commands: build ## Time every command on a tiny, a usual and a large input
	internal/bench/commands.sh

bench-library: ## Time every exported entry point on a tiny, a usual and a large input
	$(GO) run ./internal/bench/library
