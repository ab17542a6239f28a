#!/usr/bin/env bats
# What the mpi checker records for the picture of a run.

load ../support/helpers
load ../support/recorded

# shellcheck disable=SC2034 # for draw
PROGRAM=$BATS_TEST_DIRNAME/mpi/pictures.c

# Each message as its round, its sender and its receiver.
MESSAGES='[.events[] | select(.from) | [(.time | floor), (tail | .lane), .lane]]'

setup_file() {
    copy_kit
}

setup() {
    command -v mpiexec.mpich >/dev/null || skip 'mpich is not installed'
    export MPICC=mpicc.mpich MPIEXEC=mpiexec.mpich XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache
    cd "$BATS_TEST_TMPDIR" || return
}

@test "a binomial broadcast has an arrow for each message, in its round" {
    draw 0 mpi binomial
    shows "$MESSAGES" '[[1,0,1],[2,0,2],[2,1,3]]'
    shows '[.events[] | at("/* down */") | .label]' '["send to 1","send to 2","send to 3"]'
    shows '[.events[] | select(.kind == "wait") | [lane, .label]]' '[["rank 2","wait for 0"],["rank 3","wait for 1"]]'
}

@test "a deadlock ends with each stuck call, and the rank that it waits for" {
    draw 1 mpi cycle
    shows '[.events[] | select(.fault) | at("MPI_Send") | [.kind, .lane, .peer]]' \
        '[["stuck",0,1],["stuck",1,2],["stuck",2,3],["stuck",3,0]]'
    shows "$MESSAGES" '[]'
}

@test "a collective is a step on each member's lane, with world numbers" {
    draw 0 mpi collectives
    shows '[.events[] | at("broadcast") | select(.kind == "step") | [.lane, .label]] | sort' \
        '[[0,"Bcast root 1"],[1,"Bcast root 1"],[2,"Bcast root 3"],[3,"Bcast root 3"]]'
    shows "$MESSAGES" '[[1,0,1]]'
}

@test "a mismatch marks both calls, and a crash marks its line" {
    draw 1 mpi mismatch
    shows '[.events[] | select(.fault) | [.lane, (at("MPI_FLOAT") | "float"), (at("MPI_INT") | "int")]]' \
        '[[2,"float"],[3,"int"]]'
    draw 1 mpi crash
    shows '[.events[] | select(.fault) | at("/* crash */") | [.lane, .label]]' '[[2,"crashes"]]'
    shows "$MESSAGES" '[[1,0,2]]'
}

@test "a rank that computes until the time is up is shown at its line" {
    run -0 labkit check mpi --seconds 2 --trace page.html "$PROGRAM" -- computes
    read_picture page.html
    shows '[.events[] | at("spins") | [.lane, .label]]' '[[1,"out of time"]]'
}

@test "the order of arrival that failed is the one drawn" {
    draw 1 mpi second_order
    shows '.subject' '"On 4 ranks, in order of arrival 2"'
    shows "$MESSAGES"' | map(.[1]) | . == [1, 2, 3][:length]' false
}

@test "a long run keeps every round while its log is trimmed" {
    run -0 labkit check mpi --seed 1 --seconds 300 --trace page.html "$PROGRAM" -- long_ring
    read_picture page.html
    shows "$MESSAGES"'[-3:]' '[[20000,1,2],[20001,2,3],[20002,3,0]]'
    shows '[.count > 120000, (.events | length) < 1000]' '[true,true]'
}

@test "a test's picture has its largest world if it passes, and else the one that failed" {
    LAB_DIR=$KIT/labs/relay
    lab_make trace FROM=solution
    read_picture "$LAB_DIR/trace.html"
    shows '[.fault, .subject]' '[false,"On 8 ranks, relaying 42"]'
    shows "$MESSAGES"' == [range(7) | [. + 1, ., . + 1]]' true
    mkdir wrong
    sed 's/rank + 1 < size/& \&\& rank < 1/' "$KIT/solutions/relay/relay.c" >wrong/relay.c
    lab_make trace FROM="$PWD/wrong"
    read_picture "$LAB_DIR/trace.html"
    shows '[.fault, .subject]' '[true,"On 3 ranks, relaying 42"]'
    shows '[.events[] | select(.fault) | at("MPI_Recv") | [.kind, .lane, .peer]]' '[["stuck",2,1]]'
}
