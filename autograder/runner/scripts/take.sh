#!/bin/sh
# take.sh BUILD FILE...
# Copies the student's files from $FROM into BUILD/student, where their contents differ. A change
# removes all that was built from them, so that nothing rests on the files' dates.
set -eu
build=$1
shift
# shellcheck source=autograder/runner/scripts/from.sh
. "${0%/*}/from.sh"

# In doubt, yes: any mention of "include" counts, unless it plainly names a header.
may_include_sources() {
    grep -has include "$build"/student/* | grep -aqvE '^ *# *include *[<"][^.]*(\.h)?[>"]'
}

# forget COPY. Objects that were compiled from other files stay, if they cannot depend on this one.
forget() {
    name=${1##*/}
    set -- "$build/bench" "$1"
    if [ "${name%.c}" = "${name%.cu}" ] || may_include_sources; then
        rm -rf "$build/checked" "$@"
        return
    fi
    for built in "$build"/checked/*/*; do
        case ${built%.log} in
        */"${name%.*}".o) ;;
        *.o) [ ! -e "${built%.log}" ] || continue ;;
        esac
        set -- "$built" "$@"
    done
    rm -rf "$@"
}

[ -d "$build/student" ] || mkdir -p "$build/student"
for file; do
    copy=$build/student/$file
    if [ ! -f "$from/$file" ]; then
        [ ! -e "$copy" ] || forget "$copy"
    elif ! cmp -s "$from/$file" "$copy"; then
        forget "$copy"
        cat "$from/$file" >"$copy"
    fi
done
