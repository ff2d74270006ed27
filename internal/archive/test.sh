#!/usr/bin/env bash
# Builds the archive twice, and uses it as someone would years later, offline.
# "make test-archive" calls it. It needs bagit in $PYTHON, and cffconvert.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python=${PYTHON:-python3}

"${CFFCONVERT:-cffconvert}" --validate

make --silent archive PROFILE=quick OUT="$work/results" DIST="$work/first" | tail -n 2
(umask 077 && TZ=Asia/Tokyo make --silent archive OUT="$work/results" DIST="$work/second")
cmp "$work"/first/*.tar.gz "$work"/second/*.tar.gz

cp -r "$work/results" "$work/edited"
sed -i 's/supported/proved/' "$work/edited/tables/claims.csv"
if make --silent archive OUT="$work/edited" DIST="$work/third" 2>"$work/refusal"; then exit 1; fi
grep 'tables/claims.csv: changed' "$work/refusal"

mkdir "$work/elsewhere"
tar -xzf "$work"/first/*.tar.gz -C "$work/elsewhere" --strip-components=1
cd "$work/elsewhere"
"$python" -m bagit --quiet --validate .
sha256sum --check --quiet manifest-sha256.txt

cd data
ls bin/{linux,darwin}-{amd64,arm64}/mixbound bin/windows-{amd64,arm64}/mixbound.exe
grep -rlq 'SIL OPEN FONT LICENSE' licences/codeberg.org/go-fonts/liberation
grep -rlq Bitstream licences/codeberg.org/go-fonts/dejavu
install "bin/linux-$(go env GOHOSTARCH)/mixbound" "$work/mixbound"
"$work/mixbound" verify results --sample 20
(cd "$work" && ./mixbound reproduce --profile quick --only mala-complexity --out alone | tail -n 1)

GOMODCACHE=$work/no-modules GOPROXY=off make --silent -C source reproduce PROFILE=quick | tail -n 1
test ! -e "$work/no-modules/cache/download/gonum.org"
diff -r results source/results-quick

if "$python" -m bagit --quiet --validate .. 2>/dev/null; then exit 1; fi # that run added files
echo "PASS: the archive is reproducible and valid, and reproduces its results offline."
