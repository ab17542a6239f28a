# Shared by the .bats files that grade a class: $CLASS holds the hand-ins, and $OUT the results.

# A copy of the kit and a labkit that any user can run.
prepare_kit() {
    copy_kit
    cp "$LABKIT" "$BATS_FILE_TMPDIR/labkit"
    export LABKIT=$BATS_FILE_TMPDIR/labkit
    chmod a+x "$BATS_RUN_TMPDIR" "$BATS_FILE_TMPDIR" "$(dirname "$BATS_FILE_TMPDIR")"
}

prepare_class() {
    open_scratch
    CLASS="$BATS_TEST_TMPDIR/the class"
    OUT="$BATS_TEST_TMPDIR/the grades"
    SCRATCH="$BATS_TEST_TMPDIR/scratch space"
    COURSE=$BATS_TEST_TMPDIR/course.ini
    mkdir -m 777 "$SCRATCH"
}

# For a test that changes the kit.
own_kit() {
    cp -a "$KIT" "$BATS_TEST_TMPDIR/kit"
    KIT=$BATS_TEST_TMPDIR/kit
}

grade() {
    TMPDIR=$SCRATCH labkit grade "$CLASS" --lab "${GRADED_LAB:-adder}" --out "$OUT" \
        --allow-weak-isolation "$@"
}

# course SETTING...
course() {
    printf '%s\n' '[course]' 'format = 1' 'name = X' "$@" '[week 1]' 'title = Y' 'labs = adder' >"$COURSE"
}

needs_bubblewrap() {
    as_ordinary_user bwrap --unshare-all --ro-bind / / --proc /proc true ||
        skip 'bubblewrap cannot start here'
}

# open_fake PROGRAM SCRIPT: path_with_fake, for any user.
open_fake() {
    local path
    path=$(path_with_fake "$@")
    chmod 755 "${path%%:*}"
    echo "$path"
}

# From here on isolation is weak, so graded code can see the test's own files.
break_bubblewrap() {
    PATH=$(open_fake bwrap 'echo "bwrap: No permissions to create a namespace" >&2; exit 1')
}

# hand_in_script STUDENT SCRIPT: a hand-in that passes add_small only if the script succeeds.
hand_in_script() {
    hand_in "$CLASS/$1" "if (system($(printf 'set -ex\n%s' "$2" | jq -Rs .)) != 0) return 0;"
}

has_row() {
    grep -qxF -- "$1" "$OUT/grades.csv" || {
        echo "expected the row: $1"
        cat "$OUT/grades.csv"
        jq -r '.log // empty, (.run, .hidden_run | .tests[]? | .cause + .output)' "$OUT"/results/*/"${1%%,*}.json"
        return 1
    }
}

# holds STUDENT FILTER: jq finds that true of the student's record.
holds() {
    jq -e "$2" "$OUT/results/${GRADED_LAB:-adder}/$1.json" || {
        cat "$OUT/results/${GRADED_LAB:-adder}/$1.json"
        return 1
    }
}

cause_of() {
    jq -r '[.run.tests[].cause] | add' "$OUT/results/adder/$1.json"
}

# One hidden test passes for any right answer, and the other shows which seed it had.
add_hidden_tests() {
    mkdir -p "$KIT/solutions/adder/hidden"
    echo '#define LARGE 1000 /* PRIVATE_WORDS */' >"$KIT/solutions/adder/hidden/large.h"
    cat >"$KIT/solutions/adder/hidden/further.c" <<'END'
#include "adder.h"
#include "check.h"
#include "large.h"
TASK(1); /* PRIVATE_WORDS */
CHECKER(plain);
TEST(add_again, 25, "a \"sum\" (again)") { CHECK(add(2, 3) == 5, "wrong"); /* PRIVATE_WORDS */ }
TEST(add_large, 75,
     "a large sum") {
    /* PRIVATE_WORDS */
    CHECK(add(LARGE, 1) == LARGE + 1, "wrong under seed %ld", (long)check_seed());
}
END
}

scratch_is_empty() {
    [ -z "$(ls -A "$SCRATCH")" ]
}

# The staff page's "Needs a look", as plain text.
needs_a_look() {
    sed -n '/Needs a look/,/<\/ul>/p' "$OUT/index.html" | sed 's/<[^>]*>//g'
}
