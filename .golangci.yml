version: "2"
run:
  build-tags: [browser, latex, peers, coq, slurm, platforms]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam]
  settings:
    errcheck:
      # Writes to terminals, builders and tab writers have no error worth handling.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    generated: strict
formatters:
  enable: [gofmt]
