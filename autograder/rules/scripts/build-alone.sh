#!/bin/sh
# build-alone.sh BUILD HARNESS
# In a lab's folder, for submit.sh: builds $LABKIT_WORK/unpacked/LAB as the grader will, in a fresh
# copy of the lab. What builds here but not there is a fault. What builds nowhere is only a remark.
set -eu
build=$1 harness=$2 lab=$LABKIT_LAB work=$LABKIT_WORK
handin=$work/unpacked/$lab
copy=$build/alone
built=$copy/labs/$lab/build
trap 'rm -rf "$copy"' EXIT
trap 'exit 130' INT TERM
exec >>"$work/remarks"

# A week's folder holds copies of the supplied files. In the kit itself, they are the originals.
originals=../../autograder/originals
[ -d "$originals" ] || originals=../..

make_fresh_copy() {
    rm -rf "$copy"
    mkdir -p "$built"
    cp -pR "$originals/common" "$copy"
    ln -s "$(cd ../../autograder && pwd)" "$copy/autograder"
    for file in $LABKIT_SUPPLIED; do
        original=$originals/labs/$lab/$file
        [ ! -f "$original" ] || install -D -p -m 644 "$original" "$copy/labs/$lab/$file"
    done
    # The runner and the checkers need not be compiled again. The tests must be.
    [ ! -d "$harness" ] || cp -pR "$harness" "$built/harness"
    rm -rf "$built/harness/labs"
}

build_fresh_copy() (
    unset MAKEFLAGS MFLAGS MAKELEVEL ONLY CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH
    FROM=$handin make -s -C "$copy/labs/$lab" programs GPU=no
)

# failed_steps BUILD: each step of the build has a log, and its output only if it worked.
failed_steps() {
    for log in "$1"/checked/*/*.o.log "$1"/checked/*/*.log; do
        [ ! -f "$log" ] || [ -e "${log%.log}" ] || printf '%s\n' "${log#"$1"/}"
    done
}

show_log() {
    grep -aE 'error|undefined|multiple def' "$1" | sed 's|build/student/||; s/^/    /; 5q'
}

remark_on_edits() {
    [ -f "$LABKIT_CHECKSUMS" ] || return 0
    edited=$(cd "$originals" && find common "labs/$lab" -type f ! -name '*.gp' | LC_ALL=C sort |
        while IFS= read -r file; do cmp -s "$file" "../../$file" || printf ' %s' "$file"; done)
    [ -z "$edited" ] || printf '%s\n' "You have changed supplied files:$edited" \
        '  The grader uses its own, so your score may differ from what make test shows.' \
        "  The originals are in autograder/originals/ of the week's folder."
}

# A copy elsewhere on this machine would still find these.
refuse_absolute_includes() {
    (cd "$handin" && grep -rhIE --exclude='*.md' '^\s*#\s*include\s*["<]/' .) |
        sed -E 's/^[^"<]*["<]([^">]*).*/\1/' | grep -v '^/usr/' | while IFS= read -r path; do
        [ ! -e "$path" ] ||
            printf '%s includes %s, which the grader will not have. Move it beside your sources.\n' "$lab" "$path"
    done >>"$work/faults"
}

give_up() {
    echo "$lab was packed, but could not be built to check it:"
    grep -v '^make.*\*\*\*' "$work/output" | sed 's/^/    /; 5q'
    remark_on_edits
    exit 0
}

refuse_absolute_includes
make_fresh_copy
build_fresh_copy >"$work/output" 2>&1 || give_up
failed=$(failed_steps "$built")
if [ -z "$failed" ]; then
    echo "$lab builds from this archive alone."
    remark_on_edits
    exit
fi

# The driver starts the log with 2 if the machine was at fault.
for step in $failed; do
    [ "$(sed 1q "$built/$step")" != 2 ] || { sed 1d "$built/$step" >"$work/output" && give_up; }
done

make -s programs ONLY= >"$work/output" 2>&1 || give_up
for step in $failed; do
    [ -e "$build/${step%.log}" ] || continue
    {
        echo "$lab builds in your folder, but not from the archive, so the grader could not build it:"
        show_log "$built/$step"
        echo "  The grader takes your files and your own headers from this lab's folder. It uses its own"
        echo '  Makefile, tests and supplied headers. Include your own headers in quotes, as "NAME.h",'
        echo '  and give them names that no file in common/ has.'
        remark_on_edits
    } >>"$work/faults"
    exit
done
echo "Warning. Part of $lab does not compile yet. It was packed, but the tests that need it will score 0:"
show_log "$built/$(printf '%s\n' "$failed" | sed 1q)"
remark_on_edits
