#!/usr/bin/env bats
# The pages, labkit show, labkit doctor and --help. One class is graded, and each test has a copy.

load ../support/helpers

SEED=987651
ODD='a #?%&<b>'

write_hidden_test() {
    mkdir -p "$KIT/solutions/adder/hidden"
    cat >"$KIT/solutions/adder/hidden/unseen.c" <<'END'
#include "adder.h"
#include "check.h"
#include <stdio.h>
TASK(1);
CHECKER(plain);
TEST(unseen_sum, 65, "SECRET description")
{
    puts("SECRET output");
    check_trying("SECRET trying");
    CHECK(add(2, 3) == 5, "SECRET cause %ld", (long)check_seed());
}
TEST(unseen_twice, 35, "SECRET too")
{
    CHECK(twice(8) == 16, "SECRET");
}
END
}

setup_file() {
    copy_kit
    write_hidden_test
    cd "$BATS_FILE_TMPDIR" || return
    printf '[course]\nformat=1\nname=X\nhidden=20%%\nseed=%s\n[week 1]\ntitle=Y\nlabs=adder\n' \
        "$SEED" >course.ini
    printf '%s\n' id,name,email 's001,Given One,one@example.org' 's002,Given Two,two@example.org' \
        s003,Twin, s004,Twin, >roster.csv
    hand_in class/s001
    hand_in class/s002 'puts("<script>\033[2J"); return 0;'
    mv class/s002/add.c class/s002/add-1.c
    hand_in class/s003/old 'return 0;'
    hand_in class/s003/new
    hand_in "class/$ODD" 'return 1;'
    echo 'An answer.' >"class/$ODD/answers.md"
    echo '<svg><script>alert(1)</script></svg>' >"class/$ODD/my plot.svg"
    labkit grade class --lab adder --out graded --course course.ini --roster roster.csv \
        --allow-weak-isolation
}

setup() {
    OUT="$BATS_TEST_TMPDIR/it's \$out"
    cp -R "$BATS_FILE_TMPDIR/graded" "$OUT"
}

# edit_record STUDENT FILTER
edit_record() {
    jq "$2" "$BATS_FILE_TMPDIR/graded/results/adder/$1.json" >"$OUT/results/adder/$1.json"
}

# No test asks a real Slurm.
doctor() {
    PATH=$(path_with_fake scontrol 'echo no controller; exit 1') labkit doctor "$@"
}

@test "the staff's page starts with what needs a look" {
    echo 's999,adder,excused,,' >>"$OUT/decisions.csv"
    edit_record s001 '.isolation = "none"'
    edit_record s002 '.isolation = "weak"'
    run -0 labkit report --out "$OUT"
    run -0 sed -n '/Needs a look/,/<\/div>/p' "$OUT/index.html"
    says 'decisions.csv:3: adder has no student s999'
    says 's003</a>: <span class=ungraded>ambiguous'
    says 's004</a>: <span class=ungraded>missing'
    says '&#60;b&#62;</a>: <span class=ungraded>not on the roster'
    says 'Some ran with weak isolation'
    says 'Some ran with no isolation'
}

@test "the staff's page counts scores, passes and like failures" {
    run -0 cat "$OUT/index.html"
    says '3 graded, 2 not graded. Median 63, mean 75.33.'
    says '<div>2<i style="height:110px"></i><small>60+'
    says '<div>1<i style="height:55px"></i><small>100<'
    says 'make 5<td class=number>30<td class=number>1 of 3'
    says 'SECRET description<td class=number>65<td class=number>1 of 3'
    says '<td class=number>2<td><code>add_small</code>: expected 5, got 1'
    says 'add-1.c was taken as add.c'
    never_says '<script'
}

@test "each link leads to a file, and a plot is only ever an image" {
    local address count=0
    while read -r address; do
        [[ $address =~ ^[A-Za-z0-9%./_-]+$ ]]
        [ -f "$OUT/$(printf '%b' "${address//%/\\x}")" ]
        count=$((count + 1))
    done < <(grep -oP '(href|src)="\K[^#"][^"]*' "$OUT/index.html")
    [ "$count" -eq 7 ]
    grep -q '<img [^>]*my%20plot.svg' "$OUT/index.html"
    run -1 grep 'href="[^"]*\.svg' "$OUT/index.html"
}

@test "a student's page has all their labs, and nothing hidden or of others" {
    mkdir "$OUT/results/tally"
    jq '.lab = "tally"' "$OUT/results/adder/s002.json" >"$OUT/results/tally/s002.json"
    run -0 labkit report --out "$OUT"
    run -0 cat "$OUT/students/s002.html"
    says 'adder: 63 of 100'
    says 'tally: 63 of 100'
    says 'expected 5, got 0'
    says 'failed<td><code>unseen_sum</code><td class=number>0/65'
    for text in SECRET "${SEED%?}" s001 'Given One' "$BATS_RUN_TMPDIR" href src= '<script'; do
        never_says "$text"
    done
}

@test "a student's page quotes no problem, log or path" {
    edit_record s001 '.problem = "65 points not run: SECRET" | .log = "SECRET"'
    edit_record s002 '.notes += ["cannot open /srv/SECRET"] | .hidden_run.tests[0].outcome = "not run"'
    edit_record s003 '.problem = "ambiguous: SECRET and s003"'
    run -1 labkit report --out "$OUT"
    run -1 grep -r SECRET "$OUT/students"
    grep -q 'not your doing' "$OUT/students/s001.html"
    grep -q 'not your doing' "$OUT/students/s002.html"
    grep -q 'not clear which files' "$OUT/students/s003.html"
}

@test "the page of a student who is gone is removed, and other files are left alone" {
    rm "$OUT/results/adder/s002.json"
    echo mine >"$OUT/students/notes.html"
    before=$(stat -c %i "$OUT/students/s001.html")
    run -0 labkit report --out "$OUT"
    [ ! -e "$OUT/students/s002.html" ]
    [ -e "$OUT/students/notes.html" ]
    [ "$(stat -c %i "$OUT/students/s001.html")" = "$before" ]
}

@test "show finds a student by any key, and never guesses" {
    edit_record s002 '.keys += ["canvas:4101"]'
    for key in s002 S002 two@example.org 4101 'given two'; do
        run -0 labkit show "$key" --out "$OUT"
        says 's002 (Given Two), adder: 63 of 100'
    done
    run -2 labkit show Twin --out "$OUT"
    says 'fits several students'
    run -2 labkit show $'\e[2J' --out "$OUT"
    says '"\x1b[2J" fits no student'
    run -2 labkit show s002 --out "$OUT" --lab tally
    run -2 labkit show s002 --out "$OUT/none"
    says 'holds no results'
}

@test "show explains each mark, and nothing reaches the terminal raw" {
    printf 's002,adder,override,80,appeal\e[2J\ns\e[2J,adder,excused,,\n' >>"$OUT/decisions.csv"
    edit_record s002 '.run.tests[0].description = "\u001b[2J" | .ran_for.hidden_run = "other"'
    run -0 labkit show s002 --out "$OUT"
    says 'Hidden tests: 35 of 100, worth 20%'
    says 'line 3: override, 80: appeal'
    says 'add-1.c was taken as add.c'
    says 'expected 5, got 0'
    says 'Hidden tests (for staff only)'
    says 'SECRET cause'
    says "not from today's hidden tests and seed"
    never_says $'\e'
    run -0 labkit report --out "$OUT"
    never_says $'\e'
}

@test "the commands that show prints give the same marks" {
    mv "$OUT" "$OUT"$'\e' && OUT+=$'\e'
    run -0 labkit show "$ODD" --out "$OUT"
    never_says $'\e'
    never_says "not from today's"
    mapfile -t commands < <(grep -E '^  make -C | grade SUBMISSIONS' <<<"$output")
    run -2 bash -c "${commands[0]}"
    says 'Score: 70/100'
    run -2 bash -c "${commands[1]}"
    says 'Score: 35/100'
    says "$(jq -r '.hidden_run.tests[0].cause' "$OUT/results/adder/$ODD.json" | head -n 1)"
    edit_record "$ODD" '.graded_at = "2020-01-01T00:00:00Z"'
    cd "$BATS_FILE_TMPDIR"
    run -0 bash -c "${commands[2]/SUBMISSIONS/class} --allow-weak-isolation"
    says 'adder: 1 of 1 done'
    says 'No score moved'
    run -0 labkit show "$ODD" --out "$OUT"
    says '2020-01-01T00:00:00Z: tests 70, hidden tests 35; the same sources'
}

@test "doctor checks a week's labs, and writes nothing under the kit" {
    open_scratch
    before=$(find "$KIT" -printf '%p %T@\n')
    run -0 doctor --week 1 --course "$BATS_FILE_TMPDIR/course.ini" --allow-weak-isolation
    says 'adder: its tools work'
    says 'only --slurm needs it'
    never_says producer-consumer
    [ "$(find "$KIT" -printf '%p %T@\n')" = "$before" ]
}

@test "doctor names each problem with its remedy" {
    open_scratch
    printf '[course]\nformat=1\nname=X\nseed=many\n' >"$BATS_TEST_TMPDIR/bad.ini"
    path=$(path_without bwrap valgrind sbatch) && chmod 755 "$path"
    PATH=$path run -1 doctor --lab producer-consumer --course "$BATS_TEST_TMPDIR/bad.ini"
    says 'bad.ini:4: give one seed'
    says 'sudo apt install bubblewrap'
    says 'sudo apt install valgrind'
    says 'Slurm: not installed'
}

@test "doctor sees tools as the sandbox does" {
    as_ordinary_user bwrap --unshare-all --ro-bind / / --proc /proc true ||
        skip 'bubblewrap cannot start here'
    path=$(path_with_fake own-cc 'exec cc "$@"')
    CC=own-cc PATH=$path run -1 doctor --lab adder
    says 'own-cc, which the sandbox cannot see'
    says 'adder: it cannot be graded here'
}

@test "every command has --help" {
    run -0 labkit --help
    mapfile -t commands < <(awk '/^  [a-z]/ { print $1 }' <<<"$output")
    [ "${#commands[@]}" -ge 6 ]
    for command in "${commands[@]}" grade-task; do
        run -0 labkit "$command" --help
        says "Usage: labkit $command"
    done
}
