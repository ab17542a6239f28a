#!/usr/bin/env bats
# labkit handouts, and course.ini.

load ../support/helpers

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

@test "a copy of a solution is refused, whether it replaces a file or is pasted into one" {
    cp -R "$LAB_DIR" "$KIT/labs/copied"
    sed -i 's/adder/copied/' "$KIT/labs/copied/Makefile"
    course="${HEAD}[week 1]\ntitle = T\nlabs = copied\n"
    sed 's/$/\r/' "$KIT/solutions/adder/add.c" >"$KIT/labs/copied/add.c"
    run -2 pack_with "$course"
    says 'will not ship labs/copied/add.c: it holds a copy of solutions/adder/add.c'
    cp "$LAB_DIR/add.c" "$KIT/labs/copied"
    sed 's/^/    /' "$KIT/solutions/producer-consumer/queue.c" >>"$KIT/labs/copied/hints.md"
    run -2 pack_with "$course"
    says 'labs/copied/hints.md: it holds a copy of solutions/producer-consumer/queue.c'
    [ -z "$(ls "$OUT")" ]
}

@test "solutions go out only on request, and not while a lab is open" {
    release() {
        printf '%b' "${HEAD}timezone = UTC\n[week 1]\ntitle = T\nlabs = producer-consumer\n$1" >"$COURSE"
        labkit handouts --solutions --week 1 --out "$OUT" --course "$COURSE" "${@:2}"
    }
    run -2 release 'due = 2099-01-01 12:00\n'
    says 'producer-consumer can be handed in until 2099-01-01 12:00'
    run -2 release "due = $(date -d '3 days ago' +%F)\nlate_limit = 7\n"
    says 'can be handed in until'
    run -2 release "due = $(date -d '3 days ago' +%F)\n[course]\nslip_days = 5\n"
    says 'can be handed in until'
    run -2 release 'due = 2020-01-01\n[week 9]\ntitle = T\nlabs = producer-consumer\n'
    says 'goes out again in week 9'
    run -2 labkit handouts --solutions --out "$OUT"
    says 'one week at a time'
    [ ! -e "$OUT" ]
    release 'due = 2099-01-01\n' --force
    mv "$OUT/week-01-solutions.tar.gz" "$OUT/forced"
    release "due = $(date -d '3 days ago' +%F)\nlate_limit = 1\n"
    cmp "$OUT/week-01-solutions.tar.gz" "$OUT/forced"
}

@test "course.ini alone renames the course, moves and drops labs, and sets dates" {
    pack_with "${HEAD}[week 2]\ntitle = T\nlabs = adder\n"
    run -0 pack_with '[course]\nformat = 1\nname = <b>HPC</b> *1* & [x](y)\ntimezone = Europe/Paris\nseed = 918273
        [week 7]\ntitle = C#\nlabs = mpi-deadlock, readers-writers\ndue = 2027-02-05 22:00\n'
    says 'week-02.tar.gz is from an earlier run'
    run -0 cat "$OUT/week-07/README.md"
    says "$(cat "$KIT"/labs/{mpi-deadlock,readers-writers}/aims.md)"
    never_says "$(sed 1q "$KIT/labs/producer-consumer/aims.md")"
    says 'readers-writers`, due 2027-02-05 22:00 CET'
    run -0 cat "$OUT/week-07/README.html"
    says '<h1>&lt;b&gt;HPC&lt;/b&gt; *1* &amp; [x](y), week 7: C#</h1>'
    says 'href="labs/mpi-deadlock/README.html"'
    never_says '<b>'
    run -1 grep -r 918273 "$OUT/week-07"
}

@test "every week packs to the same bytes twice, and has each lab text as a page that needs no other file" {
    labkit handouts --out "$OUT"
    find "$KIT/labs" -type f -exec touch {} +
    (umask 077 && TZ=Asia/Tokyo labkit handouts --out "$OUT/again")
    for archive in "$OUT"/week-*.tar.gz; do
        cmp "$archive" "$OUT/again/${archive##*/}"
    done
    for lab in "$ROOT"/labs/*/; do
        page=$(echo "$OUT"/week-*/labs/"$(basename "$lab")"/README.html)
        [ "$(grep -c '^<h2>' "$page")" -eq "$(grep -c '^## ' "$lab/README.md")" ]
        run -1 grep -E '<(script|link)|src="[^d]|href="[^#]|^<p>\|' "$page"
    done
    sed -n 's/.*src="data:image.svg+xml;base64,\([^"]*\)".*/\1/p' "$OUT"/week-*/labs/cuda-sgemm/README.html |
        base64 -d | cmp - "$KIT/labs/cuda-sgemm/h100.svg"
}

@test "in a lab text, what looks like a tag stays text, and a picture must be one that ships" {
    cp -R "$LAB_DIR" "$KIT/labs/marked"
    sed -i 's/adder/marked/' "$KIT/labs/marked/Makefile"
    printf '%s\n\n' '# Title' 'Give <count> here.' '<script>alert(1)</script>' >"$KIT/labs/marked/README.md"
    pack_with "${HEAD}[week 1]\ntitle = T\nlabs = marked\n"
    run -0 cat "$OUT/week-01/labs/marked/README.html"
    says 'Give &lt;count&gt; here.'
    says '&lt;script&gt;alert(1)'
    echo '![The answer](solution/plot.svg)' >>"$KIT/labs/marked/README.md"
    run -2 pack_with "${HEAD}[week 1]\ntitle = T\nlabs = marked\n"
    says 'shows the picture solution/plot.svg'
}

@test "a week takes only the checkers that its labs use, and packing again drops stale files" {
    pack_with "${HEAD}[week 1]\ntitle = T\nlabs = producer-consumer\n"
    pack_with "${HEAD}[week 1]\ntitle = T\nlabs = adder\n"
    [ "$(ls "$OUT/week-01/autograder/checkers")" = core ]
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
