#!/usr/bin/env bash
# Times every command on a tiny, a usual and a ten times larger input, and prints
# a Markdown table. "make bench-commands" calls it. It needs GNU time, and NumPy in $PYTHON.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mixbound=$root/bin/mixbound

# cell ARGUMENT... prints the CPU time and peak memory of one run, children included.
cell() {
	env time --format '%U %S %M' --output usage "$mixbound" "$@" >output
	awk '{ printf " %.2f s, %d MB |", $1 + $2, $3 / 1024 }' usage
}

# row TITLE TEMPLATE SIZE... runs the template once for each size, which replaces every @.
row() {
	local words sizes="${*:3}"
	printf '| %s | %s |' "$1" "${sizes// /, }"
	for size in "${@:3}"; do
		read -ra words <<<"${2//@/$size}"
		cell "${words[@]}"
	done
	echo
}

# points ROWS COLUMNS SEED prints a table of heavy-tailed, weighted points.
points() {
	awk -v rows="$1" -v columns="$2" -v seed="$3" 'BEGIN {
		srand(seed)
		for (j = 1; j <= columns; j++) printf "x%d,", j
		print "weight"
		for (i = 0; i < rows; i++) {
			for (j = 1; j <= columns; j++) printf "%.6f,", log(1 / (1.0001 - rand())) * (rand() < 0.5 ? 1 : -1)
			printf "%.4f\n", 0.1 + rand()
		}
	}'
}
for side in 1 2; do
	for n in 2 70001 700001; do points "$n" 1 "$side" >"line$n-$side.csv"; done
	for n in 2 701 7001; do points "$n" 3 "$side" >"cloud$n-$side.csv"; done
done
awk 'BEGIN { # a lazy walk with drift on a cycle of 31 states
	for (i = 0; i < 31; i++) for (j = 0; j < 31; j++)
		printf "%s%s", j == i ? 0.3 : j == (i + 1) % 31 ? 0.5 : j == (i + 30) % 31 ? 0.2 : 0, j < 30 ? "," : "\n"
}' >walk.csv
cp "$root"/checks/guard/adapters/*.py .
python=${PYTHON:-python3}

echo '| Command | Sizes | Tiny | Usual | Ten times |'
echo '|---|---|--:|--:|--:|'
row 'distance on the line: atoms' 'distance line@-1.csv line@-2.csv' 2 70001 700001
row 'the same, exactly' 'distance --exact line@-1.csv line@-2.csv' 2 70001 700001
row 'distance in 3 dimensions: atoms' 'distance cloud@-1.csv cloud@-2.csv' 2 701 7001
row 'the same, with a certificate' 'distance --certificate proof@.json cloud@-1.csv cloud@-2.csv' 2 701 7001
row 'verify of that certificate' 'verify proof@.json' 2 701 7001
row 'chain of 31 states: steps' 'chain walk.csv --steps @' 1 1000 10000
row 'the same, exactly' 'chain walk.csv --exact --steps @' 1 50 500
row 'check: cases' 'check --cases @' 30 100 1000
row 'measure, reduced RWM: d' 'measure --dim @' 7 30011 300007
row 'measure, MALA on t5: d' 'measure --sampler mala --target t5 --dim @' 3 131 1301
row 'guard distance on SciPy: most atoms' "guard distance --kind w1 --max-atoms @ -- $python scipy_w1.py" 10 2500 25000
row 'guard kernel on NumPy: budget' "guard kernel --sampler mala --budget @ -- $python numpy_mala.py" 1 2 20

echo
echo '| Sampler and target, d = 37 | ns of CPU for an update |'
echo '|---|--:|'
for pair in rwm/normal rwm/logistic rwm/t5 mala/normal mala/logistic mala/t5 rwm-uniform/normal rwm-partial/normal mala-partial/normal \
	barker/normal hmc/normal rwm/unequal rwm/narrow rwm/ball rwm-short/cube flip/bernoulli rwm/normal-mode mala-cold/normal-mode; do
	cell measure --sampler "${pair%/*}" --target "${pair#*/}" --dim 37 --direct --workers 1 --json >/dev/null
	awk -v pair="$pair" 'FILENAME == "usage" { cpu = $1 + $2 } $1 == "\"updates\":" { printf "| %s | %.1f |\n", pair, 1e9 * cpu / $2 }' usage output
done
