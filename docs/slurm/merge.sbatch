#!/usr/bin/env bash
#SBATCH --job-name=mixbound-merge
#SBATCH --output=merge.log
#SBATCH --requeue
#SBATCH --kill-on-invalid-dep=yes
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=1:00:00
#
# The job that submit.sh starts once every shard has succeeded.
# Arguments: PROGRAM SHARDS OUT
set -euo pipefail

program=$1 count=$2 out=$3
mapfile -t shards < <(seq 0 $((count - 1)))
exec "$program" merge --workers "${SLURM_CPUS_PER_TASK:-1}" --out "$out" "${shards[@]}"
