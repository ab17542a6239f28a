#!/usr/bin/env bats
# labkit handouts, and course.ini.

load helpers

setup_file() {
    copy_kit
}

setup() {
    OUT=$BATS_TEST_TMPDIR/out
    COURSE=$BATS_TEST_TMPDIR/course.ini
}

pack_with() {
    printf '%b' "$1" >"$COURSE"
    labkit handouts --out "$OUT" --course "$COURSE"
}

HEAD='[course]\nformat = 1\nname = Cours en été\n'

@test "week 2, unpacked by an ordinary user under a name with a space, stands alone" {
    open_scratch
    labkit handouts --out "$OUT" --week 2
    home="$BATS_TEST_TMPDIR/my labs"
    as_ordinary_user mkdir "$home"
    as_ordinary_user tar -C "$home" -xzf "$OUT/week-02.tar.gz"
    diff -r "$OUT/week-02" "$home/week-02"
    run -2 as_ordinary_user make -C "$home/week-02" test
    says 'Next: task 1, at the TODO at tally.c:2.'
    for lab in "$home"/week-02/labs/*; do
        cp "$KIT/solutions/$(basename "$lab")"/*.c "$lab"
        run -0 as_ordinary_user make -C "$lab" test
        says 'Score: 100/100'
    done
}

@test "a week holds no link, nothing from solutions, no staff code and no stray file" {
    touch "$KIT/labs/producer-consumer/"{exam.txt,draft.c}
    labkit handouts --out "$OUT" --week 2
    [ -z "$(find "$OUT/week-02" ! -type f ! -type d)" ]
    run -0 tar -tzf "$OUT/week-02.tar.gz"
    for word in solution mistakes alternatives autograder/grader autograder/tests exam.txt draft.c; do
        never_says "$word"
    done
    sums() { find "$1" -type f -exec sha256sum {} + | cut -c1-64 | sort -u; }
    [ -z "$(comm -12 <(cd "$OUT" && sums week-02) <(cd "$KIT" && sums solutions))" ]
    run -1 grep -rF -e "$KIT" -e "$ROOT" "$OUT/week-02"
}

@test "a lab's file that is a link to the reference is refused" {
    cp -R "$LAB_DIR" "$KIT/labs/leaky"
    sed -i 's/adder/leaky/' "$KIT/labs/leaky/Makefile"
    ln -sf solution/add.c "$KIT/labs/leaky/add.c"
    run -2 pack_with "${HEAD}[week 1]\ntitle = T\nlabs = leaky\n"
    says 'will not ship labs/leaky/add.c'
    [ ! -e "$OUT/week-01.tar.gz" ]
}

@test "a week takes only the checkers that its labs use, and packing again drops stale files" {
    pack_with "${HEAD}[week 1]\ntitle = T\nlabs = producer-consumer\n"
    pack_with "${HEAD}[week 1]\ntitle = T\nlabs = adder\n"
    [ ! -e "$OUT/week-01/autograder/checkers" ]
    [ "$(ls "$OUT/week-01/labs")" = adder ]
    run -0 make -C "$OUT/week-01/labs/adder" test FROM="$KIT/solutions/adder"
}

@test "a folder that is not a week's is never replaced" {
    mkdir -p "$OUT/week-02" && touch "$OUT/week-02/notes"
    run -2 labkit handouts --out "$OUT" --week 2
    says 'will not replace'
    [ -f "$OUT/week-02/notes" ]
}

@test "course.ini reads the same as people and editors save it" {
    plain="${HEAD}[week 1]\ntitle = C# and more\nlabs = adder\n"
    for form in "$plain" "\xef\xbb\xbf${plain//\\n/\\r\\n}" "${plain//\\n/\\r}" \
        "${plain//\\n/  \\n\\t}" "${plain%\\n}" "${plain// /\\xc2\\xa0}" \
        '[Course]\nFormat: 1 ; one\nNAME="Cours en été"\n[Week 01]\ntitle=C# and more # x\nlabs=ADDER,'; do
        pack_with "$form"
        [ "$(head -n 1 "$OUT/week-01/README.md")" = '# Cours en été, week 1: C# and more' ]
    done
    printf '%b' "$plain" | iconv -f UTF-8 -t UTF-16 >"$COURSE"
    labkit handouts --out "$OUT/wide" --course "$COURSE"
    cmp "$OUT/week-01.tar.gz" "$OUT/wide/week-01.tar.gz"
}

@test "a mistake in course.ini is named with its line" {
    refused() {
        run -2 pack_with "$1"
        says "course.ini$2"
    }
    refused "${HEAD}[week 1]\ntitle = T\nlabs = ader\n" ':6: there is no lab "ader"'
    refused "${HEAD}[week 1]\ntitel = T\n" ':5: a week has no setting "titel"'
    refused "${HEAD}[week 1]\ntitle = T\n" ':5: week 1 needs both'
    refused "${HEAD}[wek 1]\ntitle = T\n" ':5: title is under [wek 1]'
    refused "${HEAD}name = Again\n" ':4: name is given twice'
    refused "${HEAD}just words\n" ':4: expected'
    refused "${HEAD}[week 1]\ntitle = $(printf '%0900d' 0)\n" ':5: the line is longer'
    refused "${HEAD}timezone = /America/New_York\n" ':4: this machine knows no time zone'
    refused '[course]\rformat = 1\rname = \xe9t\xe9\r' ':3: this is not UTF-8'
    refused '[course]\nformat = 2\n' ':2: this labkit reads format 1'
    refused '[course]\nformat = 1\nname = \xe9t\xe9\n' ':3: this is not UTF-8'
    refused '' ':1: [course] needs'
    run -2 labkit handouts --out "$OUT" --week 77
    says 'has no week "77"'
}
