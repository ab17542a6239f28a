#!/usr/bin/env bats
# What the threads and memory checkers record for a picture, on the programs in memory/pictures.c.
# shellcheck disable=SC2016 # The variables are jq's.

load ../support/helpers
load ../support/recorded

export KIT=$ROOT PROGRAM=$BATS_TEST_DIRNAME/memory/pictures.c

setup_file() {
    export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$BATS_FILE_TMPDIR/cache}
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

FAULTS='[.events[] | select(.fault)]'

# One lock is held and released by turns, and a thread that waited gets it from the last release.
shows_one_lock() {
    shows '[.events[] | select(.key)] | [range(0; length; 2) as $i | .[$i:$i + 2] |
        map(.kind) + [.[0].lane == .[1].lane]] | unique' '[["hold","release",true]]'
    shows '[.events[] | select(.key)] | [range(length) as $i | select(.[$i].label | startswith("gets")) |
        .[$i].from == .[$i - 1].number] | unique' '[true]'
}

@test "a deadlock shows who holds each lock, and the cycle of waits" {
    draw 1 threads deadlock
    shows '[.events[] | select(.kind == "hold") | [lane, .label]] | sort' \
        '[["thread 1","lock forks[0]"],["thread 2","lock forks[1]"]]'
    shows "$FAULTS"' | map(at("lock(&forks[1 - id])") | [.kind, .lane, .peer, .label])' \
        '[["stuck",1,2,"stuck on forks[1]"],["stuck",2,1,"stuck on forks[0]"]]'

    # The report's table has the same calls in the same order. A thread's column is its lane.
    table=$(sed -n '/^How it came/,$s/^  \(\. *\)\(\. *\)\{0,1\}pictures.c:\([0-9]*\).*/\2:\3/p' <<<"$output" |
        sed 's/^\. *:/2:/; s/^:/1:/' | xargs)
    shows '[.events[] | select(.lane > 0 and (.kind | IN("hold", "wait"))) | "\(.lane):\(.line[1])"] |
        join(" ")' "\"$table\""
}

@test "both accesses of a race are marked where they happened, even in a folded run" {
    draw 1 threads late-race
    shows '.count > 8000 and (.events | length) < 700' true
    shows "$FAULTS"' | map(at("total") | [.lane, .label]) | sort' '[[1,"writes total"],[2,"reads total"]]'
    shows "$FAULTS"' | .[1].from == .[0].number' true
    shows "$FAULTS"'[0].lane as $lane | [.events[] | select(.lane == $lane)] | sort_by(.time)[-3:] |
        [.[0].kind, .[1].fault, .[2].label]' '["release",true,"ends"]'
}

@test "a failure is drawn in its own schedule, with the store that a load missed" {
    draw 1 threads stale
    [[ $output =~ --seed\ ([0-9]+) ]]
    [ "${BASH_REMATCH[1]}" -gt 1 ]
    shows '.subject | scan("[0-9]+") | tonumber' "${BASH_REMATCH[1]}"
    shows '.events[] | at("int seen") | [.label, tail.label]' '["load data = 0","store data = 7"]'
    shows "$FAULTS"' | map(at("assert(seen == 7)") | lane)' '["thread 2"]'
}

@test "a crash is marked at its line" {
    draw 1 threads crash
    shows "$FAULTS"' | map(at("*places[id] = 1") | [lane, .label])' '[["thread 2","crashes"]]'
}

@test "a wait on a condition variable releases the mutex, and a signal's arrow ends it" {
    draw 0 threads condition --schedules 20
    shows "[.fault, $FAULTS]" '[false,[]]'
    shows_one_lock
    shows '[.events[] | select(.label | test("(cond_wait|waits for) changed")) | .kind] | unique' '["release","wait"]'
    shows '[.events[] | select(.label == "wakes") | [tail.label, tail.lane != .lane]] | unique' \
        '[["signal changed",true]]'
    shows '[.events[] | select(.label | startswith("joins")) | tail | [.lane, .label]]' '[[1,"ends"],[2,"ends"]]'
}

@test "an OpenMP loop shows its chunks and its critical section" {
    draw 0 threads loop --schedules 20
    shows '[.events[].label | select(startswith("takes"))]' \
        '["takes 0 to 1","takes 2 to 3","takes 4 to 5","takes 6 to 7"]'
    shows_one_lock
}

@test "an arrow leads from where each task is made to where it runs" {
    draw 0 threads tasks --schedules 20
    shows '[.events[] | select(.label | startswith("runs task")) | "\(tail.label), \(.label)"] | sort' \
        '["makes task 1, runs task 1","makes task 2, runs task 2","makes task 3, runs task 3"]'
    shows 'all(.events[]; .line)' true
}

@test "a falsely shared line moves between its writers, and padded lines stay put" {
    draw 1 memory packed
    shows '[.events[] | at("counts[id * spacing]++") | [.lane, .memory, .addresses[0] % 64, .size]] | unique' \
        '[[1,"cache line",0,8],[2,"cache line",8,8]]'
    shows "$FAULTS"' | length > 50 and all(tail.lane != .lane)' true
    draw 0 memory padded
    shows '[.events[] | [.lane, .label, .from, .fault]] | unique' \
        '[[1,"writes counts",null,null],[2,"writes counts+64",null,null]]'
}
