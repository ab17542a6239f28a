#!/bin/sh
# Runs every lab's benchmark on its reference, then times the kit itself against its targets.
set -eu
. autograder/tools/variants.sh
labs=$(list_labs)
unset MAKEFLAGS
work=build/bench

# seconds COMMAND...: the median of five runs. The command may fail.
seconds() {
    for _ in 1 2 3 4 5; do
        start=$(date +%s.%N)
        "$@" >"$work/output" 2>&1 || true
        echo "$start $(date +%s.%N)"
    done | awk '{ print $2 - $1 }' | sort -g | sed -n 3p
}

# figure WHAT VALUE UNIT TARGET
figure() {
    awk -v what="$1" -v unit="$3" -v target="$4" "BEGIN { value = $2"'
        printf "%-58s %8.*f %-2s %6.2f x the target of %s\n", what, value < 100 ? 2 : 0, value, unit,
            value / target, target }'
}

# shown WORDS: a time counts only if the run that was timed did its job.
shown() {
    grep -q "$1" "$work/output" && return
    cat "$work/output" >&2
    echo "That run should have said: $1" >&2
    exit 1
}

# work_make LAB ARGUMENT...
work_make() {
    lab=$1
    shift
    make -s -C "labs/$lab" "$@" FROM="../../$work/$lab/files" BUILD="../../$work/$lab" \
        HARNESS="../../$work/harness"
}

edit_and_test() {
    for file in "$work/$1"/files/*; do echo '/* edited */' >>"$file"; done
    work_make "$1" test
}

time_threads_checker() {
    program=$work/producer-consumer/checked/threads/2a-queue
    core=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
    time=$(seconds taskset -c "$core" "$program" many_threads)
    shown '^2000 schedules tried'
    figure 'Schedules a second on one core: a lab test, 4 threads' "2000 / $time" '' 1000

    time=$(seconds taskset -c "$core" build/labkit check threads --schedules 5000 \
        autograder/tests/checkers/threads/races.c -- locks_order)
    shown 'No fault in 5000'
    figure 'The same for labkit check, 3 threads, compiling included' "5000 / $time" '' 1000

    write_variant producer-consumer mistakes/mutex-before-items "$work/producer-consumer/files"
    work_make producer-consumer programs
    time=$(seconds work_make producer-consumer test --assume-old=programs ONLY=many_threads)
    shown Deadlock
    figure 'A deadlock found, shrunk and printed' "$time" s 1
}

for lab in $labs; do
    printf '\n== %s ==\n\n' "$lab"
    [ ! -f "labs/$lab/bench/bench.cu" ] || make -s -C "labs/$lab" need-gpu || continue
    make -s -C "labs/$lab" bench FROM=solution
done

printf '\n== The kit, on %s cores: medians of five runs ==\n\n' "$(nproc)"
rm -rf "$work"
mkdir -m 700 "$work"
for lab in $labs; do
    write_variant "$lab" reference "$work/$lab/files"
    work_make "$lab" programs
    time=$(seconds edit_and_test "$lab")
    shown 'Score: 100/100'
    figure "make test after editing every file: $lab" "$time" s 6
done
[ ! -d "$work/producer-consumer" ] || time_threads_checker
