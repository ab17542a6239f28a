#!/usr/bin/env bats
# Unpacking a week again: the copies that make keeps, make restore, and the update archive.

load ../support/helpers
load ../support/week

setup_file() {
    prepare_week
}

setup() {
    enter_week
    ARCHIVE=$BATS_FILE_TMPDIR/week-04.tar.gz
}

work_then_unpack() {
    hand_in .
    echo 'My answer.' >answers.md
    make test
    make clean
    unpack "$ARCHIVE"
}

@test "an overwrite is noticed by each command, until make restore brings the work back" {
    work_then_unpack
    for folder in . "$WEEK"; do
        run -2 make -C "$folder" test
        says_once 'of adder was overwritten: add.c twice.c answers.md'
        run -2 make -C "$folder" submit
        says 'make restore'
        [ -z "$(find "$WEEK" -name '*-handin.tar.gz')" ]
    done
    unpack "$ARCHIVE"
    run -0 make -C "$WEEK" restore
    says 'Restored answers.md.'
    [ "$(cat answers.md)" = 'My answer.' ]
    run -0 make test
    never_says overwritten
    run -0 make restore
    says 'Nothing was overwritten'
}

@test "an overwrite is noticed although the file was edited since, and make restore keeps that edit" {
    work_then_unpack
    echo '/* after the overwrite */' >>add.c
    run -0 make history
    says 'overwritten: add.c'
    echo '/* and later */' >>add.c
    run -0 make restore
    says 'kept in .history/versions/add.c/'
    cmp add.c "$KIT/solutions/adder/add.c"
    grep -rq 'and later' .history/versions/add.c
}

@test "make keep ends the warning and keeps the copies, and make restore brings back a deleted file" {
    hand_in .
    make history
    cp "$LAB_DIR/add.c" .
    run -0 make history
    says 'overwritten: add.c'
    make keep
    run -0 make history
    [ -z "$output" ]
    cmp .history/versions/add.c/* "$KIT/solutions/adder/add.c"
    rm twice.c
    make restore
    cmp twice.c "$KIT/solutions/adder/twice.c"
    cmp add.c "$LAB_DIR/add.c"
}

@test "each version is kept once, own headers too, up to a bound" {
    mkdir -p 'my lib' '.history/versions/my lib/util.h'
    for version in $(seq 197); do
        printf -v name '%06d_2027-01-01_00.00.00' "$version"
        echo "/* $version */" >".history/versions/my lib/util.h/$name"
    done
    for version in $(seq 197 203); do
        echo "/* $version */" >'my lib/util.h'
        make -s history
    done
    [ "$(cat '.history/versions/my lib/util.h/'* | xargs)" = "$(seq -f '/* %g */' 4 203 | xargs)" ]
    [ "$(ls .history/versions)" = 'my lib' ]
    touch ../mark 'my lib/util.h'
    make -s history
    [ -z "$(find .history -newer ../mark)" ]
}

@test "nothing is kept under FROM, or in the kit, and a folder that cannot be written stops no test" {
    hand_in .
    hand_in solution
    make test FROM=solution
    [ ! -e .history ]
    lab_make history
    [ ! -e "$LAB_DIR/.history" ]
    touch .history
    run -0 make test
    says 'No copy of your files could be kept'
}

@test "an update leaves the student's files alone, and its tests replace those that were built" {
    hand_in .
    echo 'My answer.' >answers.md
    make test
    cp -a "$KIT" "$BATS_TEST_TMPDIR/kit"
    sed -i 's/add(2, 3)/add(2, 4)/' "$BATS_TEST_TMPDIR"/kit/labs/adder/tests/*.c
    "$LABKIT" --kit "$BATS_TEST_TMPDIR/kit" handouts --course "$COURSE" --out "$BATS_TEST_TMPDIR/new"
    update=$BATS_TEST_TMPDIR/new/week-04-update.tar.gz
    [ "$(comm -3 <(tar -tzf "$ARCHIVE" | sort) <(tar -tzf "$update" | sort) | sed 's|.*/||' | LC_ALL=C sort | xargs)" = \
        '.clangd .gitattributes .gitignore .unpacked Dockerfile add.c answers.md devcontainer.json twice.c' ]
    echo '#error The kit has dropped this file.' | tee ../../autograder/{lib,runner,checkers/core/harness}/old.c
    unpack "$update"
    run -2 make test
    says 'got 6'
    never_says overwritten
    [ "$(cat answers.md)" = 'My answer.' ]
}

@test "a new skeleton over one that was never edited is no overwrite" {
    make history
    cp -a "$KIT" "$BATS_TEST_TMPDIR/kit"
    echo '/* Corrected. */' >>"$BATS_TEST_TMPDIR/kit/labs/adder/add.c"
    "$LABKIT" --kit "$BATS_TEST_TMPDIR/kit" handouts --course "$COURSE" --out "$BATS_TEST_TMPDIR/new"
    unpack "$BATS_TEST_TMPDIR/new/week-04.tar.gz"
    run -0 make history
    [ -z "$output" ]
}
