#!/usr/bin/env bats
# A fault of the machine, at any step of a build or a run, is never the student's failure, and is
# never remembered.
# shellcheck disable=SC2016 # the scripts are for the stand-ins to expand

load ../support/helpers

setup_file() {
    copy_kit
}

setup() {
    COUNT=$BATS_TEST_TMPDIR/count
}

# use_lab NAME: its reference has just scored 100, and its files are now to be built afresh.
use_lab() {
    LAB_DIR=$KIT/labs/$1
    lab_make test FROM=solution
    rm -r "$LAB_DIR/build/checked"
}

result_has() {
    jq -e "$1" "$LAB_DIR/build/result.json" || {
        cat "$LAB_DIR/build/result.json"
        return 1
    }
}

nothing_failed() {
    never_says FAIL
    [ ! -e "$LAB_DIR/build/result.json" ] || result_has 'all(.tests[]; .outcome != "failed")'
}

recovers() {
    run -0 lab_make test FROM=solution "$@"
}

# path_that_kills FIRST LAST TOOL...: a PATH in which those calls, counted over all the tools, die.
path_that_kills() {
    local folder tool
    folder=$(mktemp -d "$BATS_TEST_TMPDIR/tools.XXXXXX")
    : >"$COUNT"
    for tool in "${@:3}"; do
        printf '%s\n' '#!/bin/sh' "echo $tool >>'$COUNT'; n=0" \
            "while read -r _; do n=\$((n + 1)); done <'$COUNT'" \
            "[ \$n -lt $1 ] || [ \$n -gt $2 ] || kill -KILL \$\$" \
            "exec $(command -v "$tool") \"\$@\"" >"$folder/$tool"
    done
    chmod +x "$folder"/*
    echo "$folder:$PATH"
}

# kill_each_call LAB TEST: one run for each call of any tool, in which that call dies.
kill_each_call() {
    local tools=(cc g++ as ld objcopy objdump gcc-ar ar sed nproc valgrind) call
    use_lab "$1"
    for ((call = 1; ; call++)); do
        rm -rf "$LAB_DIR"/build/{checked,result.json}
        PATH=$(path_that_kills $call $call "${tools[@]}") run lab_make -j1 test FROM=solution ONLY="$2"
        [ "$(wc -l <"$COUNT")" -ge $call ] || break
        echo "call $call, of $(sed -n "${call}p" "$COUNT"), was killed"
        nothing_failed
        [ "$status" -eq 0 ] || recovers ONLY="$2"
    done
    [ $call -gt 10 ]
}

@test "whichever call of a tool is killed, nothing fails, and the next run is whole" {
    kill_each_call adder add_small
}

@test "a compiler that is killed once is started again" {
    use_lab adder
    PATH=$(path_that_kills 2 2 as) recovers
    says 'Score: 100/100'
}

@test "a tool that is always killed leaves each checker's tests not run, until it works" {
    local pair
    for pair in adder:as adder:ld tally:objcopy tally:objdump relay:as; do
        use_lab "${pair%:*}"
        PATH=$(path_that_kills 1 999 "${pair#*:}") run -2 lab_make test FROM=solution
        nothing_failed
        says 'points not run'
        says 'found no error in it'
        recovers
    done
}

@test "a full disk is named, though the compiler blames a line of the student's" {
    use_lab adder
    PATH=$(path_with_fake cc 'case "$*" in *student/add.c*)
        echo "build/student/add.c:7:1: fatal error: error writing to /tmp/c.s: No space left on device"
        exit 1; esac; exec '"$(command -v cc)"' "$@"') run -2 lab_make test FROM=solution
    says 'Make room on the disk'
    says 'Score: 40/100 (60 points not run)'
    recovers
}

@test "a disk that fills at any point of the build fails nothing" {
    unshare -m true || skip 'this needs a mount namespace'
    use_lab adder
    local size statuses=
    for size in $(seq 4 24 460); do
        run unshare -m sh -c 'cd "$0" && mkdir -p build/small && mount -t tmpfs -o size=$1k none build/small &&
            TMPDIR=$PWD/build/small make test FROM=solution BUILD=build/small; first=$?
            mount -o remount,size=9m build/small && make test FROM=solution BUILD=build/small &&
            exit $first; exit 9' "$LAB_DIR" "$size"
        never_says FAIL
        statuses+=$status
    done
    [[ $statuses =~ ^2[02]*0$ ]]
}

@test "a fault in one file's build is not blamed on an error in another" {
    hand_in "$BATS_TEST_TMPDIR/work" 'this is not C'
    use_lab adder
    PATH=$(path_that_kills 1 999 ld) run -2 lab_make test FROM="$BATS_TEST_TMPDIR/work" ONLY=twice
    nothing_failed
}

# killed_while_running TIMES: make test, during which add_small is killed that many times.
killed_while_running() {
    local notes=$BATS_TEST_TMPDIR/notes-$1
    mkdir "$notes"
    hand_in "$BATS_TEST_TMPDIR/work" "for (int i = 1; i <= $1; i++) { char path[999];
        sprintf(path, \"$notes/%d\", i); FILE *note = fopen(path, \"wx\");
        if (note) { fprintf(note, \"%d\", getpid()); fclose(note); sleep(99); } }"
    for time in $(seq "$1"); do
        eventually test -s "$notes/$time" && kill -KILL "$(cat "$notes/$time")"
    done 3>&- &
    run lab_make test FROM="$BATS_TEST_TMPDIR/work" TIMEOUT=99
    wait $!
}

@test "a test that is killed is run again, and then is not run" {
    killed_while_running 1
    says 'Score: 100/100'
    killed_while_running 2
    says 'Something else on this machine ended the test (Killed)'
    says 'Score: 70/100 (30 points not run)'
}

@test "a thread or memory that the machine refuses is not run, and one that it would give fails" {
    local threads='void *idle(void *); pthread_t thread;
        for (int i = 0; i < 200; i++) if (pthread_create(&thread, NULL, idle, NULL)) return 0;'
    local code
    for code in "$threads" 'if (!malloc(1500 << 20)) { perror("malloc"); exit(1); }' \
        'memset(malloc(1500 << 20), 0, 9);'; do
        hand_in "$BATS_TEST_TMPDIR/work" "$code"
        echo 'void *idle(void *unused) { pause(); return unused; }' >>"$BATS_TEST_TMPDIR/work/add.c"
        run -0 lab_make test FROM="$BATS_TEST_TMPDIR/work"
        run -2 prlimit --as=1000000000 make -C "$LAB_DIR" test FROM="$BATS_TEST_TMPDIR/work"
        says 'Score: 70/100 (30 points not run)'
        says ulimit
    done
    hand_in "$BATS_TEST_TMPDIR/work" 'if (!malloc((size_t)1 << 60)) { perror("malloc"); exit(1); }'
    run -2 lab_make test FROM="$BATS_TEST_TMPDIR/work"
    [[ $output == *'FAIL  add_small'*'Score: 70/100'$'\n'* ]]
}

@test "a Valgrind that hangs as it starts is not run, and debuginfod is never asked" {
    use_lab producer-consumer
    PATH=$(path_with_fake valgrind 'exec sleep 99') run -2 lab_make test FROM=solution ONLY=tally_helgrind TIMEOUT=1
    nothing_failed
    says 'were still starting after 1 s'
    PATH=$(path_with_fake valgrind '[ -z "$DEBUGINFOD_URLS" ] && exec '"$(command -v valgrind)"' "$@"') \
        DEBUGINFOD_URLS=file:///none recovers ONLY=tally_helgrind
}

@test "a Helgrind that does not follow semaphores is not trusted" {
    use_lab producer-consumer
    PATH=$(path_with_fake valgrind 'for word; do case $word in --log-fd=*) log=${word#*=}; esac; done
        echo "ERROR SUMMARY: 2 errors" >&$log; case "$*" in *checked*) : >/dev/fd/$log; esac') \
        run -2 lab_make test FROM=solution ONLY=tally_helgrind
    nothing_failed
    says 'Helgrind does not work here: it finds faults in right code'
}

@test "without the C library's debugging files, Helgrind still tells right from wrong" {
    { [ -d /usr/lib/debug ] && unshare -m true; } || skip 'this needs a mount namespace'
    stripped() {
        unshare -m sh -c 'mount -t tmpfs none /usr/lib/debug && make -C "$@"' - "$KIT/labs/producer-consumer" "$@"
    }
    run -0 stripped helgrind FROM=solution
    run -2 stripped test ONLY=tally_helgrind
    says 'Helgrind found a data race'
}

@test "within a scheduler's job, the ranks start on this machine" {
    LAB_DIR=$KIT/labs/relay
    rm -f "$LAB_DIR"/build/harness/mpi-works-*
    PATH=$(path_with_fake srun "touch '$COUNT'; exit 1") SLURM_JOBID=1 SLURM_JOB_ID=1 SLURM_NNODES=1 \
        SLURM_NODELIST=localhost SLURM_TASKS_PER_NODE=1 recovers
    [ ! -e "$COUNT" ]
}

@test "an mpiexec that hangs is not run" {
    LAB_DIR=$KIT/labs/relay
    PATH=$(path_with_fake hangs 'exec sleep 99') run -2 lab_make test FROM=solution MPIEXEC=hangs TIMEOUT=1
    nothing_failed
    says 'The tools of the mpi checker were still starting'
}
