#!/usr/bin/env bats
# A week's folder, as a student uses it: the tiny lab, and a twin of it called "second".
# bats file_tags=quick

load ../support/helpers

setup_file() {
    copy_kit
    cp -R "$LAB_DIR" "$KIT/labs/second"
    cp -R "$KIT/solutions/adder" "$KIT/solutions/second"
    ln -sfn ../../solutions/second "$KIT/labs/second/solution"
    sed -i 's/adder/second/' "$KIT/labs/second/Makefile"
    export COURSE=$BATS_FILE_TMPDIR/course.ini
    printf '%s\n' '[course]' 'format = 1' 'name = X' '[week 4]' 'title = Y' 'labs = second, adder' >"$COURSE"
    labkit handouts --course "$COURSE" --out "$BATS_FILE_TMPDIR"
    make -C "$BATS_FILE_TMPDIR/week-04" test >/dev/null 2>&1 || true
}

setup() {
    cp -a "$BATS_FILE_TMPDIR/week-04" "$BATS_TEST_TMPDIR/my week"
    cd "$BATS_TEST_TMPDIR/my week" || return
}

teardown() {
    [ -z "${WATCHER:-}" ] || kill -- "-$WATCHER" 2>/dev/null || true
}

@test "make test shows each task's points, and succeeds only at full marks" {
    cp "$KIT"/solutions/adder/*.c labs/second
    cp "$KIT/solutions/adder/add.c" labs/adder
    read -r first second < <(make -s -C labs/adder list | awk -F '\t' '{ sum[$2] += $3 } END { print sum[1], sum[2] }')
    run -2 make test
    [ "$(sed -n '/^== adder/,/^This/p' <<<"$output" | tr -s ' ')" = "== adder ==
 task 1 [####################] $first/$first
 task 2 [....................] 0/$second
 Next: task 2, at the TODO at twice.c:$(grep -n TODO labs/adder/twice.c | cut -d: -f1).
 Score: $first/100
 To see why: cd labs/adder && make test

This week: $((100 + first))/200" ]
    cp "$KIT/solutions/adder/twice.c" labs/adder
    run -0 make test
    says 'This week: 200/200'
    run -2 make test CC=no-such-compiler
    says 'sudo apt install build-essential'
    says 'This week: 0/200'
}

@test "make submit gives the same bytes for the same files, and labkit grade --week reads them" {
    cp "$KIT"/solutions/adder/*.c labs/second
    echo 'The second one.' >labs/second/answers.md
    mkdir labs/adder/plots "$BATS_TEST_TMPDIR/class" && echo '<svg/>' >labs/adder/plots/calls.svg
    run -0 make submit
    says "adder's answers.md still has a question"
    never_says "second's answers.md"
    mv week-04-handin.tar.gz "$BATS_TEST_TMPDIR/class/ada.tar.gz"
    touch -d yesterday labs/*/*.c
    chmod 600 labs/adder/add.c
    (umask 077 && TZ=Asia/Tokyo make submit)
    cmp week-04-handin.tar.gz "$BATS_TEST_TMPDIR/class/ada.tar.gz"

    cd "$BATS_TEST_TMPDIR"
    labkit grade class --week 4 --course "$COURSE" --out grades --allow-weak-isolation
    [ "$(cut -d, -f1-3 grades/grades.csv | sort | xargs)" = 'ada,adder,0 ada,second,100 student,lab,score' ]
    grep -q 'The second one' grades/handins/second/ada/*/answers.md
    ls grades/handins/adder/ada/*/plots/calls.svg
}

@test "make submit packs nothing if one lab lacks a file" {
    rm labs/adder/twice.c
    run -2 make submit
    says 'twice.c of adder is missing'
    [ ! -e week-04-handin.tar.gz ]
}

has_run() {
    [ "$(grep -c '^Watching' ../log)" -eq "$1" ]
}

@test "make watch tests the lab in which a file is saved, and only then" {
    setsid make watch >../log 2>&1 3>&- &
    WATCHER=$!
    eventually has_run 1
    touch labs/adder/add.c labs/adder/notes.txt
    sleep 1
    cp "$KIT/solutions/adder/add.c" draft && mv draft labs/second/add.c
    eventually has_run 2
    jq -e '.score > 0' labs/second/build/result.json
    jq -e '.score == 0' labs/adder/build/result.json
    sleep 1
    has_run 2
}

@test "make watch works in one lab too, and outlives a file that is missing" {
    setsid make -C labs/adder watch >../log 2>&1 3>&- &
    WATCHER=$!
    eventually has_run 1
    rm labs/adder/add.c
    eventually has_run 2
    cp "$KIT"/solutions/adder/*.c labs/adder
    eventually grep -q 'Score: 100/100' ../log
}

@test "released solutions unpack beside a student's work, and hold no hidden test or mistake" {
    mkdir -p "$KIT"/solutions/{adder,second}/{hidden,mistakes}
    touch "$KIT"/solutions/adder/{hidden/secret.txt,mistakes/slip.patch}
    echo 'A model answer.' | tee "$KIT"/solutions/{adder,second}/answers.md
    run -0 labkit handouts --solutions --week 4 --course "$COURSE" --out ..
    says 'no due date'
    [ "$(tar -tzf ../week-04-solutions.tar.gz | grep /adder/ | xargs)" = \
        "$(echo week-04/labs/adder/solution/{add.c,twice.c,answers.md})" ]
    tar --strip-components=1 -xzf ../week-04-solutions.tar.gz
    run -0 make test FROM=solution
    cmp labs/adder/add.c "$LAB_DIR/add.c"
}
