#!/usr/bin/env bash
#SBATCH --job-name=mixbound-shard
#SBATCH --output=shard-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --cpus-per-task=1
#SBATCH --mem=1G
#SBATCH --time=4:00:00
#
# One task of the array that submit.sh starts. A requeued task resumes its shard.
# Arguments: PROGRAM SHARDS [FLAGS OF REPRODUCE...]
set -euo pipefail

program=$1 count=$2
shift 2
exec "$program" reproduce --workers "${SLURM_CPUS_PER_TASK:-1}" "$@" \
	--shard "$SLURM_ARRAY_TASK_ID/$count" --out "$SLURM_ARRAY_TASK_ID"
