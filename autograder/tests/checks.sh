# shellcheck shell=sh
# Sourced, with $lab and $variant set. What it takes to check one variant of a lab through the lab's
# own Makefile, and to report in TAP.
. autograder/tools/variants.sh
: "${lab:?}" "${variant:?}"
work=build/checks/$lab/$variant
output=$work/output
result=$work/result.json

# lab_make TARGET [VARIABLE]...
lab_make() {
    rm -f "$result"
    make -C "labs/$lab" "$@" FROM="../../$work/files" BUILD="../../$work" \
        HARNESS=../../build/checks/harness >"$output" 2>&1
}

# expect WHAT COMMAND...: ends the check unless the command succeeds.
expect() {
    what=$1
    shift
    "$@" >/dev/null && return
    printf 'not ok - %s: %s: expected %s\n%s\n' "$lab" "$variant" "$what" \
        "$(tail -n 60 "$output" | sed 's/^/# /')"
    exit 0
}

field() {
    patch_field "$lab" "$variant" "$1"
}

# Any other variant is built as a student's edit of the reference would be.
start_from_reference() {
    rm -rf "$work"
    mkdir -p "${work%/*}"
    [ "$variant" = reference ] || cp -a "build/checks/$lab/reference" "$work" 2>/dev/null
}

# What was built is kept: the lab's Makefile drops it if the files now differ.
write_files() {
    rm -rf "$work/files" "$work"/run-*.json
    mkdir -p "$work"
    write_variant "$lab" "$variant" "$work/files" >"$output" 2>&1
    expect 'its files to be there, and its patch to apply' [ $? -eq 0 ]
}
