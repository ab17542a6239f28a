#!/bin/sh
# bench-checkers.sh OTHER-KIT | pictures
# At the kit's root: times `labkit check` on long runs with and without a picture. Then it times
# lecture programs, by turns with the kit in the folder OTHER-KIT. Both need their build/labkit.
set -eu
if [ $# -ne 1 ] || [ ! -x build/labkit ] || { [ "$1" != pictures ] && [ ! -x "$1/build/labkit" ]; }; then
    echo 'Usage: sh autograder/tools/bench-checkers.sh OTHER-KIT | pictures, after make in each kit' >&2
    exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
core=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')

# time_check NAME VERDICT COMMAND...: adds the command's seconds to a file. A time counts only if
# the program ran to its end with the right result.
time_check() {
    name=$1 verdict=$2
    shift 2
    start=$(date +%s.%N)
    if ! "$@" >"$work/output" 2>&1 </dev/null || ! grep -q "^No .*fault $verdict" "$work/output"; then
        cat "$work/output" >&2
        exit 1
    fi
    echo "$start $(date +%s.%N)" | awk '{ print $2 - $1 }' >>"$work/$name.command"
}

# measure NAME KIT KIND SIZE [COMMAND...]: a CUDA program. Its launches' seconds go to a second file.
measure() {
    name=$1 kit=$2 kind=$3 size=$4
    shift 4
    time_check "$name" 'in [0-9]* launch' "$@" "$kit/build/labkit" --kit "$kit" check cuda \
        autograder/tools/bench-cuda.cu -- "$kind" "$size"
    sed -n 's/^launches took //p' "$work/output" >>"$work/$name.launches"
}

# explore NAME KIT KIND SCHEDULES
explore() {
    time_check "$1" "in $4 schedule" taskset -c "$core" "$2/build/labkit" --kit "$2" check threads \
        --schedules "$4" autograder/tools/bench-threads.c -- "$3"
}

median() {
    sort -g "$work/$1" | awk '{ times[NR] = $1 } END { print times[int((NR + 1) / 2)] }'
}

# compare WHAT OTHER-FILE OWN-FILE
compare() {
    awk -v what="$1" -v other="$(median "$2")" -v own="$(median "$3")" \
        'BEGIN { printf "%-42s %7.2f s %7.2f s %6.2f x\n", what, other, own, other / own }'
}

# draw CHECKER ARGUMENT...: a long run, by turns without and with its picture.
draw() {
    checker=$1
    shift
    time_check first '' build/labkit check "$checker" --seconds 600 "$@"
    for _ in 1 2 3 4 5; do
        time_check "$checker-plain" '' build/labkit check "$checker" --seconds 600 "$@"
        time_check "$checker-drawn" '' build/labkit check "$checker" --seconds 600 --trace "$work/page.html" "$@"
    done
    awk -v checker="$checker" -v plain="$(median "$checker-plain.command")" \
        -v drawn="$(median "$checker-drawn.command")" -v bytes="$(wc -c <"$work/page.html")" \
        -v events="$(sed -n '/^<script id=picture/{n;p}' "$work/page.html" | jq .count)" \
        'BEGIN { printf "%-8s %9d %7.2f s %7.2f s %6.2f x %6d kB\n", checker, events, plain, drawn, drawn / plain, bytes / 1000 }'
}

printf 'One long run, with compiling: medians of five runs\n%-8s %9s %9s %9s %8s %9s\n' \
    '' events plain --trace ratio page
draw threads --seed 1 autograder/tools/bench-threads.c -- mutex 125000
draw memory --seed 1 autograder/tools/bench-threads.c -- mutex 125000
draw mpi --seed 1 autograder/tools/bench-mpi.c -- 84000
draw cuda autograder/tools/bench-cuda.cu -- launches 1000000
echo 'The memory checker records the same million events as threads, then draws 60 of the writes.'
[ "$1" != pictures ] || exit 0
other=$(cd "$1" && pwd)

# The first check builds each checker.
measure first "$PWD" naive 16
measure first "$other" naive 16
explore first "$PWD" mutex 1
explore first "$other" mutex 1

printf '\n30,000 schedules on one core, with compiling: medians of five runs\n%-42s %9s %9s\n' '' other this
for kind in mutex condition semaphore spinlock openmp; do
    for _ in 1 2 3 4 5; do
        explore "$kind-other" "$other" $kind 30000
        explore $kind "$PWD" $kind 30000
    done
    compare $kind "$kind-other.command" $kind.command
done

printf '\nOn %s cores, checked in full: medians of five runs\n%-42s %9s %9s\n' "$(nproc)" '' other this
for product in naive tiled; do
    for _ in 1 2 3 4 5; do
        measure "$product-other" "$other" $product 256
        measure "$product-single" "$PWD" $product 256 taskset -c "$core"
        measure "$product" "$PWD" $product 256
        if grep -q 'blocks were checked' "$work/output"; then
            echo "The $product product of 256 was not checked in full." >&2
            exit 1
        fi
    done
    compare "$product 256: the launch" "$product-other.launches" "$product.launches"
    compare "$product 256: the launch, on one core" "$product-other.launches" "$product-single.launches"
    compare "$product 256: the command, with compiling" "$product-other.command" "$product.command"
done

printf '\nPast the budget: the command, with compiling\n'
for program in naive:1024 tiled:1024 add:50000000 reduce:33554432 stencil:512; do
    measure "$program" "$PWD" "${program%:*}" "${program#*:}"
    printf '%-18s %5.1f s   %s\n' "${program%:*} ${program#*:}" "$(median "$program.command")" \
        "$(grep -o '[0-9]* of [0-9]* blocks were checked' "$work/output")"
done
