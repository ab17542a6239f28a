# Shared by intake.bats and downloads.bats. One right and one wrong answer are graded once. A test
# then puts those results in place for the students that it expects, so no code is run unless intake
# gives someone other sources than it should.
# shellcheck disable=SC2034 # the tests use RIGHT and WRONG

setup_file() {
    copy_kit
    cd "$BATS_FILE_TMPDIR" || return
    hand_in known/right
    hand_in known/wrong 'return 0;'
    labkit grade known --lab adder --out results --allow-weak-isolation
}

setup() {
    RIGHT=$BATS_FILE_TMPDIR/known/right
    WRONG=$BATS_FILE_TMPDIR/known/wrong
    export LC_ALL=C.UTF-8
    cd "$BATS_TEST_TMPDIR" || return
    mkdir class
}

# expect right|wrong STUDENT...
expect() {
    local student
    mkdir -p out/results/adder
    [ -e out/folder.json ] || jq '{format, seed}' "$BATS_FILE_TMPDIR/results/folder.json" >out/folder.json
    for student in "${@:2}"; do
        jq --arg id "$student" '.student = $id | .notes = ["never taken in"] |
            del(.keys, .origin, .folder, .latest, .version)' \
            "$BATS_FILE_TMPDIR/results/results/adder/$1.json" >"out/results/adder/${student//\//%2F}.json"
    done
}

# grade SUBMISSIONS [OPTION]...
grade() {
    run -0 labkit grade "$@" --lab adder --out out --allow-weak-isolation
    never_says 'building the tests'
    if grep -rl 'never taken in' out/results; then
        return 1
    fi
}

# Compares grades.csv, without its header and the columns that never vary, with the standard input.
rows_are() {
    diff - <(sed -E '1d; s/,adder,([0-9.]*),100,/,\1,/' out/grades.csv)
}

# record_has STUDENT FILTER
record_has() {
    jq -e "$2" "out/results/adder/$1.json" >/dev/null || {
        jq 'del(.run)' "out/results/adder/$1.json"
        return 1
    }
}

# noted STUDENT TEXT
noted() {
    jq -r '.notes[]' "out/results/adder/$1.json" | tee /dev/stderr | grep -qF -- "$2"
}

# pack ARCHIVE FOLDER [OPTION]...: the format is told from the name.
pack() {
    local entries
    mapfile -t entries < <(ls -A "$2")
    bsdtar -a -cf "$1" "${@:3}" -C "$2" -- "${entries[@]}"
}

# in_each_form [OPTION]...: the class gives the rows on the standard input as a folder, zipped, and
# zipped with its folder. Each starts from the results that are expected.
in_each_form() {
    cat >rows
    rm -rf expected flat.zip wrapped.zip
    pack flat.zip class
    bsdtar -a -cf wrapped.zip class
    cp -R out expected
    for form in flat.zip wrapped.zip class; do
        rm -r out && cp -R expected out
        grade "$form" "$@"
        rows_are <rows
    done
}
