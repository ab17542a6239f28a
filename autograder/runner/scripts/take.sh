#!/bin/sh
# take.sh BUILD FILE...
# Copies the student's files from $FROM into BUILD/student, where their contents differ. A change
# removes all that was built from them, so that nothing rests on the files' dates.
set -eu
build=$1
shift
# shellcheck source=autograder/runner/scripts/from.sh
. "$(dirname "$0")/from.sh"

forget() {
    rm -rf "$build/checked" "$build/bench" "$build/student/taken" "$1"
}

mkdir -p "$build/student"
for file; do
    copy=$build/student/$file
    if [ ! -f "$from/$file" ]; then
        [ ! -e "$copy" ] || forget "$copy"
    elif ! cmp -s "$from/$file" "$copy"; then
        forget "$copy"
        cat "$from/$file" >"$copy"
    fi
done
[ -e "$build/student/taken" ] || : >"$build/student/taken"
