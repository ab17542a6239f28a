#!/usr/bin/env bats
# labkit grade --slurm under submit limits. Those need Slurm's accounting database, so its commands
# are stand-ins here, which refuse as sbatch does. The file "queue" has the user's other jobs.
# shellcheck disable=SC2016 # for the stand-ins to expand

load ../support/helpers
load ../support/classes

setup_file() {
    prepare_kit
}

setup() {
    prepare_class
    cd "$BATS_TEST_TMPDIR" || return
    export STATE=$PWD REASON=QOSMaxSubmitJobPerUserLimit
    unset SLURM_JOB_ID
    touch queue
    PATH=$(path_with_fake scontrol 'echo "MaxArraySize = 1001"')
    PATH=$(path_with_fake scancel true)
    PATH=$(path_with_fake squeue 'case $* in *--name=*) ;; *) cat "$STATE/queue" ;; esac')
    PATH=$(path_with_fake sbatch 'last=0
        while [ "${1#--}" != "$1" ]; do
            case $1 in --array=0-*) last=${1##*-} ;; esac
            shift
        done
        echo $((last + 1)) >>"$STATE/offers"
        if [ $(($(wc -l <"$STATE/queue") + last + 1)) -gt "$LIMIT" ]; then
            echo "sbatch: error: $REASON" >&2
            echo "sbatch: error: Batch job submission failed: Job violates accounting/QOS policy" \
                "(job submit limit, user'"'"'s size and/or time limits)" >&2
            exit 1
        fi
        echo "Submitted batch job 7"
        for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task sh "$@"; done')
    hand_in "$CLASS/s1"
}

@test "an array that is over the limit, with the jobs already queued, is made smaller" {
    for number in $(seq 2 31); do hand_in "$CLASS/s$number"; done
    seq 3 >queue
    LIMIT=5 REASON=AssocMaxSubmitJobLimit run -0 grade --slurm
    [ "$(xargs <offers)" = '4 2' ]
    [ "$(grep -c ',adder,100,' "$OUT/grades.csv")" -eq 31 ]
}

@test "with no room at all, it waits for a job of the user's to end" {
    seq 2 >queue
    LIMIT=2 grade --slurm >said 2>&1 3>&- &
    eventually grep -q 'waiting for one to end' said
    seq 1 >queue
    wait $!
    grep -q '^s1,adder,100,' "$OUT/grades.csv"
}

@test "a refusal that waiting cannot cure is shown, and gives no score" {
    seq 1 >queue
    LIMIT=0 REASON=QOSMaxWallDurationPerJobLimit run -1 grade --slurm
    says QOSMaxWallDurationPerJobLimit
    LIMIT=1 SLURM_JOB_ID=1 run -1 grade --slurm
    says QOSMaxSubmitJobPerUserLimit
    [ "$(xargs <offers)" = '1 1' ]
    grep -q '^s1,adder,,100,' "$OUT/grades.csv"
}
