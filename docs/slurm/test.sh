#!/usr/bin/env bash
# Runs submit.sh on a real Slurm of its own, with one task cancelled and requeued
# in mid-run, and requires the bytes of an unsharded run. "make test-slurm" calls it.
#
# It needs root and Debian's slurm-wlm and munge. The daemons listen on loopback
# only, keep everything in a temporary directory, and are stopped on exit.
set -euo pipefail

# Slurm can bind only to every address or to the host name's, so the test takes a host name of its own.
if [[ $(hostname) != localhost ]]; then
	# shellcheck disable=SC2016
	exec unshare --uts sh -c 'hostname localhost && exec "$0" "$@"' "$0" "$@"
fi

program=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
request=(--profile quick --seed 1 --only "mala-complexity,pooling")
work=$(mktemp -d)
chmod 755 "$work" # munged insists that its socket can be reached
cd "$work"
export SLURM_CONF=$work/slurm.conf
daemons=()

# await WHAT COMMAND... waits up to two minutes for the command to succeed.
await() {
	for _ in {1..600}; do
		if "${@:2}" >/dev/null 2>&1; then return; fi
		sleep 0.2
	done
	echo "gave up waiting for $1" >&2
	return 1
}
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
task_is_pending() { [[ $(squeue --noheader --jobs="$1" --format=%T) == PENDING ]]; }

stop() {
	local status=$?
	if ((status != 0)); then tail -n 15 ./*.log merged.shards/*.log >&2 || true; fi
	if ((${#daemons[@]} == 3)); then
		scancel --user="$(id -un)" && await "the jobs to end" queue_is_empty || status=1
	fi
	if ((${#daemons[@]} > 0)); then kill "${daemons[@]}" || true; fi
	wait
	rm -rf "$work"
	exit "$status"
}
trap stop EXIT

port=$((20000 + RANDOM % 10000))
cat >slurm.conf <<CONF
ClusterName=mixbound
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3 RealMemory=4096
PartitionName=test Nodes=localhost Default=YES State=UP
CONF
mkdir state spool
mungekey --create --keyfile="$work/munge.key"
munged --foreground --socket="$work/munge.socket" --key-file="$work/munge.key" \
	--pid-file="$work/munged.pid" --seed-file="$work/munged.seed" 2>munged.log &
daemons+=($!)
await munged test -S munge.socket
slurmctld -D 2>slurmctld.log &
daemons+=($!)
slurmd -D -N localhost 2>slurmd.log &
daemons+=($!)
await "the node" node_is_idle
for p in "$port" $((port + 1)); do
	grep -q "0100007F:$(printf %04X "$p") 00000000:0000 0A" /proc/net/tcp # listening on 127.0.0.1
done

# The first attempt at shard 1 freezes after its first task, so that Slurm cancels it half done.
cat >mixbound <<WRAPPER
#!/usr/bin/env bash
[[ \${SLURM_ARRAY_TASK_ID:-} == 1 && -z \${SLURM_RESTART_COUNT:-} ]] || exec "$program" "\$@"
nice "$program" "\$@" &
until compgen -G '1/raw/*/*.counts' >/dev/null; do sleep 0.01; done
kill -STOP \$!
touch "$work/frozen"
wait
WRAPPER
chmod +x mixbound

MIXBOUND=./mixbound "$here/submit.sh" 3 merged "${request[@]}" | tee submit.log
task=$(grep -oE '[0-9]+' submit.log | sed -n 1p)_1
await "shard 1 to begin" test -e frozen
test ! -e merged.shards/1/SHA256SUMS
scontrol requeue "$task"
await "shard 1 to be requeued" task_is_pending "$task"
await "the jobs to end" queue_is_empty

cat merged.shards/shard-1.log
grep -q 'CANCELLED .* DUE TO JOB REQUEUE' merged.shards/shard-1.log
grep -qE 'of which [1-9][0-9]* were there already' merged.shards/shard-1.log
"$program" reproduce "${request[@]}" --out whole >whole.log
diff -r whole merged
echo "PASS: Slurm gave the same $(wc -l <merged/SHA256SUMS) files as one machine."
