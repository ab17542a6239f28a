#!/usr/bin/env bats
# make bench, make plot and make perf, and what common/timing.c gives a benchmark.

load ../support/helpers

setup_file() {
    copy_kit
    make -s -C "$KIT/labs/tally" bench-program FROM=solution
    unset "${!OMP_@}"
}

setup() {
    LAB_DIR=$KIT/labs/tally
    SURVEY=$LAB_DIR/build/harness/survey
    CORE=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
    rm -rf "$LAB_DIR/plots"
    cd "$BATS_TEST_TMPDIR" || return
}

# cores_under GROUPS FILE=TEXT...: the usable cores, where /proc/self/cgroup and /sys/fs/cgroup hold that.
cores_under() {
    rm -rf proc groups
    mkdir -p proc/self groups
    echo "$1" >proc/self/cgroup
    for file in "${@:2}"; do
        mkdir -p "$(dirname "groups/${file%%=*}")"
        echo "${file#*=}" >"groups/${file%%=*}"
    done
    mocked "$SURVEY"
}

mocked() {
    bwrap --dev-bind / / --ro-bind proc /proc --ro-bind groups /sys/fs/cgroup "$@"
}

# plot_of TEXT: draws a table with that content, given as to printf.
plot_of() {
    # shellcheck disable=SC2059
    printf "$1" >speed.csv
    run lab_make plot CSV="$PWD/speed.csv"
}

@test "on one core the benchmark warns, and so does its plot, until a better run" {
    run -0 taskset -c "$CORE" make -C "$LAB_DIR" bench FROM=solution
    says 'Warning. Too few cores: this needs 2, and it may run on 1.'
    says 'No points depend on them.'
    grep -q '^1,' "$LAB_DIR/plots/speed.csv"
    grep -q 'Too few cores' "$LAB_DIR/plots/speed.svg"
    rm "$LAB_DIR/plots/speed.svg"
    run -0 lab_make plot
    grep -q 'Too few cores' "$LAB_DIR/plots/speed.svg"

    printf '#!/bin/sh\n[ $# -gt 0 ] || echo 2\n' >content && chmod +x content
    cd "$LAB_DIR"
    run -0 sh ../../autograder/rules/bench/bench.sh build/bench "$BATS_TEST_TMPDIR/content" 2 ../../common/plot.gp
    never_says Warning
    [ ! -e plots/speed.caution ]
    run -1 grep 'Too few cores' plots/speed.svg
}

@test "a table of counts gets no warning, whether or not others have times" {
    run -0 taskset -c "$CORE" make -C "$LAB_DIR" bench FROM=solution UNTIMED=speed
    never_says Warning
    touch "$LAB_DIR/other.gp"
    run -0 taskset -c "$CORE" make -C "$LAB_DIR" bench FROM=solution UNTIMED=speed
    rm "$LAB_DIR/other.gp"
    says Warning
    run -1 grep 'Too few cores' "$LAB_DIR/plots/speed.svg"
}

@test "a table or a plot that was edited, or that measured other code, is set aside" {
    mkdir "$LAB_DIR/plots"
    echo 'my measurements' >"$LAB_DIR/plots/speed.csv"
    run -0 lab_make bench FROM=solution
    says 'Kept the earlier plots/speed.csv as plots/speed-kept-1.csv'
    [ "$(cat "$LAB_DIR/plots/speed-kept-1.csv")" = 'my measurements' ]
    run -0 lab_make bench FROM=solution
    never_says Kept
    echo '<!-- my note -->' >>"$LAB_DIR/plots/speed.svg"
    lab_make plot CSV=plots/speed.csv
    grep -q 'my note' "$LAB_DIR/plots/speed-kept-1.svg"
    cp "$LAB_DIR/plots/speed.csv" earlier
    cp -RL "$LAB_DIR/solution" other
    lab_make bench FROM="$PWD/other"
    cmp earlier "$LAB_DIR/plots/speed-kept-2.csv"
}

@test "a benchmark that runs out of time draws the tables that it finished, and no other" {
    cp -a "$LAB_DIR" "$KIT/labs/late"
    sed -i -e '1i #include <signal.h>' -e '/table_close/a table = table_open("slow", headings);' \
        -e '/table_close/a table_row(&table, (double[]){1, 2, 3}); fflush(NULL); raise(SIGALRM);' "$KIT/labs/late/bench.c"
    run -2 make -C "$KIT/labs/late" bench FROM=solution
    says 'One run has taken a minute'
    says 'The benchmark stopped early'
    [ "$(cd "$KIT/labs/late/plots" && echo *.csv *.svg)" = 'speed.csv speed.svg' ]
}

@test "a busy core is noticed" {
    timeout 20 taskset -c "$CORE" sh -c 'while :; do :; done' 3>&- &
    busy=$!
    run -0 taskset -c "$CORE" "$SURVEY" 1
    kill "$busy"
    says 'The machine is busy'
    never_says 'Too few'
}

@test "a CPU quota limits the cores, under both versions of control groups" {
    bwrap --dev-bind / / true || skip 'bubblewrap cannot start here'
    all=$(cores_under '')
    [ "$all" -ge 2 ] || skip 'there is only one core'
    [ "$(cores_under 0::/a/b 'a/b/cpu.max=max 100000')" = "$all" ]
    [ "$(cores_under 0::/a/b 'a/b/cpu.max=200000 100000')" = 2 ]
    [ "$(cores_under 0::/a/b 'a/b/cpu.max=150000 100000')" = 1 ]
    [ "$(cores_under 0::/a/b 'a/b/cpu.max=max 100000' 'a/cpu.max=20000 100000')" = 1 ]
    [ "$(cores_under 0::/a/b 'a/c/cpu.max=100000 100000')" = "$all" ]
    [ "$(cores_under 0::/ 'cpu.max=100000 100000')" = 1 ]
    period=cpu/a/cpu.cfs_period_us=100000
    [ "$(cores_under 3:cpu,cpuacct:/a cpu/a/cpu.cfs_quota_us=-1 $period)" = "$all" ]
    [ "$(cores_under 3:cpuset:/a cpu/a/cpu.cfs_quota_us=100000 $period)" = "$all" ]
    [ "$(cores_under 3:cpu,cpuacct:/a cpu/a/cpu.cfs_quota_us=100000 $period)" = 1 ]
    [ "$(cores_under $'1:cpu:/a/container\n0::/' cpu/a/cpu.cfs_quota_us=100000 $period)" = 1 ]
    run -0 mocked "$SURVEY" 2
    says 'the CPU quota allows 1.'
}

@test "timing_compare takes turns and drops the warm-up, and timing_spread is between the quartiles" {
    cc -std=c11 -D_GNU_SOURCE -I"$KIT/common" "$BATS_TEST_DIRNAME/bench/contenders.c" "$KIT/common/timing.c" \
        -Wl,--wrap=clock_gettime -o contenders
    run -0 ./contenders 5
    [ "${lines[0]}" = abababababab ]
    [ "${lines[1]}" = 'a: 1 2 4 5 9, cpu 4, spread 75' ]
    [ "${lines[2]}" = 'b: 0 0 0 0 0, cpu 0, spread 0' ]
    run -0 ./contenders 1
    says 'a: 5 5 5 5 5, cpu 5, spread 0'
    run -1 ./contenders 100
    says 'takes 1 to 99'
}

@test "timing_pin_threads deals the started threads over the cores, and leaves the main one free" {
    (($(nproc) > 1)) || skip 'there is one core'
    cc -std=c11 -D_GNU_SOURCE -pthread -I"$KIT/common" "$BATS_TEST_DIRNAME/bench/pinned.c" \
        "$KIT/common/timing.c" -o pinned
    [ "$(./pinned 2)" = "1 first, 1 other, 1 first, main $(nproc)" ]
    [ "$(./pinned 1)" = "1 first, 1 first, 1 first, main $(nproc)" ]
}

@test "make plot takes any file name that starts as the table's did" {
    for name in "speed it's \$(touch ran) \`touch ran\`; #1 100%" 'speed "é" \n.v2' 'speed (1)'; do
        printf 'threads,seconds,spread %%\n1,2,3\n' >"$name.CSV"
        echo "Busy'; system('touch ran') \`touch ran\`" >"$name.caution"
        run -0 lab_make plot CSV="$PWD/$name.CSV"
        grep -q Busy "$LAB_DIR/plots/$name.svg"
    done
    [ ! -e "$LAB_DIR/ran" ]
    cp 'speed (1).CSV' other.csv
    run -2 lab_make plot CSV="$PWD/other.csv"
    says 'This lab draws: speed'
    run -2 lab_make plot CSV=speed-missing.csv
    says 'Cannot read speed-missing.csv'
    run -2 lab_make plot
    says 'no table in plots/'
    PATH=$(path_without gnuplot) run -2 lab_make plot
    says 'sudo apt install gnuplot-nox'
}

@test "a table that has been through a spreadsheet gives the same plot" {
    plot_of 'threads,seconds,spread %%\n1,2.5,3\n2,1.25,4\n'
    mv "$LAB_DIR/plots/speed.svg" expected
    for table in '\357\273\277"threads","seconds","spread %%"\r\n"1","2.5","3"\r\n\r\n2,1.25E+00,4' \
        'sep=;\nthreads;seconds;spread %%;\n1;2,5;3;\n2;1,25;4;\n;;;\n' \
        'threads\tseconds\tspread %%\r1\t2.5\t3\r2\t1.25\t4\r'; do
        plot_of "$table"
        [ "$status" -eq 0 ]
        cmp expected "$LAB_DIR/plots/speed.svg"
    done
}

@test "a table that cannot be read is refused by line, and nothing is drawn" {
    refused() {
        plot_of "$1"
        [ "$status" -eq 2 ]
        says "$2"
        [ -z "$(ls -A "$LAB_DIR/plots")" ]
    }
    refused 'threads,seconds\n' 'no rows'
    refused '1,2\n3,4\n' 'speed.csv:1: expected the headings'
    refused 'threads,seconds\n1,2\n2,1,5\n' 'speed.csv:3: this row has 3 cells'
    refused 'threads,seconds\n1,fast\n' 'speed.csv:2: cell 2 is not a number'
    refused 'threads\tseconds\n1\t0.5\n2\t1,234\n' 'speed.csv:3: both'
    refused '\377\376t\0' UTF-16
}

@test "columns in another order than the lab's own table are refused" {
    lab_make bench FROM=solution
    plot_of 'seconds,threads,spread %%\n2.5,1,3\n'
    [ "$status" -eq 2 ]
    says 'the columns must be in this order: threads,seconds,spread %'
}

@test "make perf shows the lines that perf c2c found, or says why it cannot" {
    export PERF_LOG=$PWD/log
    PATH=$(path_with_fake perf "$(cat "$BATS_TEST_DIRNAME/bench/perf.sh")")
    run -0 lab_make perf FROM=solution
    says 'Shared Data Cache Line Table'
    says 0x4040c0
    never_says 'Trace Event Information'
    grep -qx 'c2c record -- --no-buildid-cache -o c2c.data ./bench' log
    grep -qx 'c2c report --stdio -i build/bench/c2c.data' log
    PERF_FAILS='c2c record*true' run -0 lab_make perf FROM=solution
    says 'perf c2c does not work here. It says: failed as asked'
    for step in 'c2c record*bench' 'c2c report*'; do
        PERF_FAILS=$step run -2 lab_make perf FROM=solution
        says 'failed as asked'
    done
}
