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
	local sizes="${*:3}"
	printf '| %s | %s |' "$1" "${sizes// /, }"
	for size in "${@:3}"; do
		# shellcheck disable=SC2086 # the template is split into words, and its patterns are expanded
		cell ${2//@/$size}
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

# square ROWS ENTRY prints a matrix, given an awk expression in i, j and n.
square() {
	awk -v n="$1" 'BEGIN { for (i = 0; i < n; i++) for (j = 0; j < n; j++) printf "%.10g%s", ('"$2"'), j < n - 1 ? "," : "\n" }'
}

for side in 1 2; do
	for n in 2 70001 700001; do points "$n" 1 "$side" >"line$n-$side.csv"; done
	for n in 2 701 7001; do points "$n" 3 "$side" >"cloud$n-$side.csv"; done
	for n in 2 101 1009; do points "$n" 0 "$side" >"weights$n-$side.csv"; done
done
for n in 2 101 1009; do square "$n" 'sqrt(i > j ? i - j : j - i) / 7' >"metric$n.csv"; done
square 31 'j == i ? 0.3 : j == (i + 1) % n ? 0.5 : j == (i + n - 1) % n ? 0.2 : 0' >walk.csv # a lazy walk with drift on a cycle
for n in 2 199 1999; do square "$n" '(j == i) / 2 + (1 + (i * 7 + j) % n) / (n * (n + 1))' >"dense$n.csv"; done
"$mixbound" reproduce --profile quick --out quick >output
for n in 1 7 67; do
	for ((i = 0; i < n; i++)); do "$mixbound" reproduce --profile quick --shard "$i/$n" --out "shards$n/$i" >output; done
done
cp "$root"/checks/guard/adapters/*.py .
python=${PYTHON:-python3}

echo '| Command | Sizes | Tiny | Usual | Ten times |'
echo '|---|---|--:|--:|--:|'
row 'distance on the line: atoms' 'distance line@-1.csv line@-2.csv' 2 70001 700001
row 'the same, exactly' 'distance --exact line@-1.csv line@-2.csv' 2 70001 700001
row 'distance in 3 dimensions: atoms' 'distance cloud@-1.csv cloud@-2.csv' 2 701 7001
row 'the same, with a certificate' 'distance --certificate proof@.json cloud@-1.csv cloud@-2.csv' 2 701 7001
row 'verify of that certificate' 'verify proof@.json' 2 701 7001
row 'distance under a matrix: points' 'distance --matrix metric@.csv weights@-1.csv weights@-2.csv' 2 101 1009
row 'chain, dense, for 5 steps: states' 'chain dense@.csv --steps 5' 2 199 1999
row 'chain of 31 states: steps' 'chain walk.csv --steps @' 1 1000 10000
row 'the same, exactly' 'chain walk.csv --exact --steps @' 1 50 500
row 'check: cases' 'check --cases @' 30 100 1000
row 'measure, reduced RWM: d' 'measure --dim @' 7 30011 300007
row 'measure, MALA on t5: d' 'measure --sampler mala --target t5 --dim @' 3 131 1301
row 'guard distance on SciPy: most atoms' "guard distance --kind w1 --max-atoms @ -- $python scipy_w1.py" 10 2500 25000
row 'guard kernel on NumPy: budget' "guard kernel --sampler mala --budget @ -- $python numpy_mala.py" 1 2 20
row 'merge of the quick profile, with its report: shards' 'merge --out merged@ shards@/*' 1 7 67
row 'verify of that, simulating again: tasks' 'verify quick --sample @ --seed 1' 1 31 307

echo
echo '| Sampler and target, d = 37 | ns of CPU for an update |'
echo '|---|--:|'
for pair in rwm/normal rwm/logistic rwm/t5 mala/normal mala/logistic mala/t5 rwm-uniform/normal rwm-partial/normal mala-partial/normal \
	barker/normal hmc/normal rwm/unequal rwm/narrow rwm/ball rwm-short/cube flip/bernoulli rwm/normal-mode mala-cold/normal-mode; do
	cell measure --sampler "${pair%/*}" --target "${pair#*/}" --dim 37 --direct --workers 1 --json >/dev/null
	awk -v pair="$pair" 'FILENAME == "usage" { cpu = $1 + $2 } $1 == "\"updates\":" { printf "| %s | %.1f |\n", pair, 1e9 * cpu / $2 }' usage output
done
