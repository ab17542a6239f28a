#!/usr/bin/env bats
# What the threads and memory checkers record for a picture, on the programs in threads/pictures.c.

load ../support/helpers

KIT=$ROOT
SOURCE=$BATS_TEST_DIRNAME/threads/pictures.c

setup_file() {
    export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$BATS_FILE_TMPDIR/cache}
}

# draw STATUS CHECKER PROGRAM: the report must be the one that comes without a picture.
draw() {
    local options=("$2") page=$BATS_TEST_TMPDIR/page.html
    [ "$2" = memory ] || options+=(--schedules 50)
    run "-$1" labkit check "${options[@]}" "$SOURCE" -- "$3" </dev/null
    local plain=${output%$'\n'Picture: *}
    run "-$1" labkit check "${options[@]}" --trace "$page" "$SOURCE" -- "$3" </dev/null
    [ "${output%$'\n'Open *}" = "$plain" ]
    sed -n '/^<script id=picture/{n;p}' "$page" >"$BATS_TEST_TMPDIR/picture.json"
    shows ".fault == ($1 == 1) and any(.events[]; .fault) == .fault"
}

# shows FILTER: it is true of the picture. Of an event, `code` is its line's text, and `cause` is the
# event from which its arrow leads.
shows() {
    jq -e '. as $picture |
        def code: .line as [$file, $line] | $picture.files[$file].text | split("\n")[$line - 1] | sub("^ +"; "");
        def cause: .from as $from | $picture.events[] | select(.number == $from);
        def named($start): [$picture.events[] | select(.label | startswith($start))];
        def faults: [$picture.events[] | select(.fault)];
        '"$1" "$BATS_TEST_TMPDIR/picture.json"
}

# One lock is held and released by turns, and a thread that waited gets it from the last release.
shows_one_lock() {
    shows '[.events[] | select(.key)] | length > 0 and all(range(0; length; 2) as $i | .[$i:$i + 2];
        map(.kind) == ["hold", "release"] and .[0].lane == .[1].lane)'
    shows '[.events[] | select(.key)] as $all | [range($all | length) | select($all[.].label | startswith("gets"))] |
        length > 0 and all($all[.].from == $all[. - 1].number)'
}

@test "a deadlock shows who holds each lock, and the cycle of waits" {
    draw 1 threads deadlock
    shows '.lanes == ["main", "thread 1", "thread 2"]'
    shows '[.events[] | select(.kind == "hold") | [.lane, .label]] | sort == [[1, "lock forks[0]"], [2, "lock forks[1]"]]'
    shows 'faults | map([.kind, .lane, .peer, .label]) ==
        [["stuck", 1, 2, "stuck on forks[1]"], ["stuck", 2, 1, "stuck on forks[0]"]]'
    shows 'faults | all(code == "pthread_mutex_lock(&forks[1 - id]);")'

    # The report's table has the same calls in the same order. A thread's column is its lane.
    table=$(sed -n '/^How it came/,$s/^  \(\. *\)\(\. *\)\{0,1\}pictures.c:\([0-9]*\).*/\2:\3/p' <<<"$output" |
        sed 's/^\. *:/2:/; s/^:/1:/' | xargs)
    shows '[.events[] | select(.lane > 0 and (.kind | IN("hold", "wait"))) | "\(.lane):\(.line[1])"] | join(" ") == "'"$table"'"'
}

@test "both accesses of a race are marked where they happened, even in a folded run" {
    draw 1 threads late-race
    shows '.count > 8000 and (.events | length) < 700'
    shows 'faults | map([.lane, .label, code]) | sort == [[1, "writes total", "total = 1;"], [2, "reads total", "slot = total;"]]'
    shows 'faults as [$first, $second] | $second.from == $first.number and
        ([.events[] | select(.lane == $first.lane)] | sort_by(.time)[-3:] | map(.label[:6])) == ["unlock", $first.label[:6], "ends"]'
}

@test "a failure is drawn in its own schedule, with the store that a load missed" {
    draw 1 threads stale
    [[ $output =~ --seed\ ([0-9]+) ]]
    [ "${BASH_REMATCH[1]}" -gt 1 ]
    shows ".subject | test(\"^Schedule ${BASH_REMATCH[1]}\\\\b\")"
    shows 'named("load data") | map([.label, (cause | .label)]) == [["load data = 0", "store data = 7"]]'
    shows 'faults | map([.lane, code]) == [[2, "assert(seen == 7);"]]'
}

@test "a crash is marked at its line" {
    draw 1 threads crash
    shows 'faults | map([.lane, .label, code]) == [[2, "crashes", "*places[id] = 1;"]]'
}

@test "a wait on a condition variable releases the mutex, and a signal's arrow ends it" {
    draw 0 threads condition
    shows_one_lock
    shows 'named("cond_wait") | length > 0 and all(.kind == "release")'
    shows 'named("waits for changed") | length > 0 and all(.kind == "wait")'
    shows '[.events[] | select(.label == "wakes")] | length > 0 and all(.lane as $lane | cause | .label == "signal changed" and .lane != $lane)'
    shows 'named("joins") | map(cause | [.lane, .label]) == [[1, "ends"], [2, "ends"]]'
}

@test "an OpenMP loop shows its chunks and its critical section" {
    draw 0 threads loop
    shows 'named("takes") | map(.label) == ["takes 0 to 1", "takes 2 to 3", "takes 4 to 5", "takes 6 to 7"]'
    shows_one_lock
}

@test "an arrow leads from where each task is made to where it runs" {
    draw 0 threads tasks
    shows 'named("runs task") | map(cause.label) | sort == ["makes task 1", "makes task 2", "makes task 3"]'
    shows 'all(.events[]; .line)'
}

@test "a falsely shared line moves between its writers, and padded lines stay put" {
    draw 1 memory packed
    shows 'all(.events[]; .memory == "cache line" and .size == 8 and code == "counts[id * spacing]++;")'
    shows '[.events[] | [.lane, .addresses[0] % 64]] | unique == [[1, 0], [2, 8]]'
    shows 'faults | length > 50 and all(cause.lane != .lane)'
    draw 0 memory padded
    shows '[.events[] | [.lane, .label]] | unique == [[1, "writes counts"], [2, "writes counts+64"]]'
    shows 'all(.events[]; .from | not)'
}
