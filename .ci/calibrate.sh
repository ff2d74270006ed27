#!/usr/bin/env bash
# Counts the false alarms of "mixbound reproduce" on fresh seeds.
# Usage: calibrate.sh RUNS [FLAGS FOR REPRODUCE...]
set -euo pipefail

runs=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

failed=0
for ((run = 1; run <= runs; run++)); do
  seed=$(od -An -N4 -tu4 /dev/urandom | tr -d ' ')
  if bin/mixbound reproduce "$@" --seed "$seed" --out "$scratch/results" >"$scratch/log"; then
    echo "seed $seed: $(grep ' claims: ' "$scratch/log")"
  else
    failed=$((failed + 1))
    echo "seed $seed: $(grep '^FAILED' "$scratch/log" || echo 'FAILED to run')"
  fi
  rm -rf "$scratch/results"
done
echo "$failed of $runs runs failed"
((failed == 0))
