#!/usr/bin/env bash
# Submits a reproduction to Slurm: a job array of shards, and a job that merges them.
#
#   submit.sh SHARDS OUT [FLAGS OF REPRODUCE...]
#   submit.sh 64 results-full --profile full
#
# The shards and the logs go to OUT.shards. The same command resumes after a failure.
# MIXBOUND names the program. SBATCH_PARTITION, SBATCH_ACCOUNT and the like reach sbatch.
set -euo pipefail

if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ || -z $2 ]]; then
	echo "usage: $0 SHARDS OUT [FLAGS OF REPRODUCE...]" >&2
	exit 2
fi
here=$(dirname "$0")
count=$1 out=$(realpath -m -- "$2")
shift 2
if ! program=$(command -v "${MIXBOUND:-$here/../../bin/mixbound}"); then
	echo "$0: run make build first, or set MIXBOUND to the program's path" >&2
	exit 2
fi
program=$(realpath -- "$program")
shards=$out.shards
mkdir -p "$shards"

array=$(sbatch --parsable --chdir="$shards" --array="0-$((count - 1))" "$here/shard.sbatch" "$program" "$count" "$@")
array=${array%%;*} # a cluster's name may follow
merge=$(sbatch --parsable --chdir="$shards" --dependency="afterok:$array" "$here/merge.sbatch" "$program" "$count" "$out")
echo "Submitted the shards as job $array, and their merge as job ${merge%%;*}."
echo "The verdicts will be in $shards/merge.log, and the report in $out."
