# Shared by the .bats files that work in a week's folder with only the tiny lab in it.

prepare_week() {
    copy_kit
    export COURSE=$BATS_FILE_TMPDIR/course.ini
    printf '%s\n' '[course]' 'format = 1' 'name = X' '[week 4]' 'title = Y' 'labs = adder' >"$COURSE"
    labkit handouts --course "$COURSE" --out "$BATS_FILE_TMPDIR"
    make -s -C "$BATS_FILE_TMPDIR/week-04/labs/adder" harness
}

# Each test has its own copy, and starts in the lab's folder.
enter_week() {
    WEEK="$BATS_TEST_TMPDIR/my labs/week-04"
    mkdir "${WEEK%/*}"
    cp -a "$BATS_FILE_TMPDIR/week-04" "$WEEK"
    cd "$WEEK/labs/adder" || return
}

# unpack ARCHIVE: over the week's folder.
unpack() {
    tar -C "${WEEK%/*}" -xzf "$1"
}

packed() {
    tar -tzf "$1" | grep -v '/$' | LC_ALL=C sort | paste -s -d ' '
}
