#!/bin/sh
# take.sh BUILD FILE...
# Copies the student's files and own headers from $FROM into BUILD/student, where their contents
# differ. A change removes all that was built from them, so that nothing rests on the files' dates.
set -eu
scripts=${0%/*} build=$1
shift
# shellcheck source=autograder/runner/scripts/from.sh
. "$scripts/from.sh"

# In doubt, yes: any mention of "include" counts, unless it plainly names a header.
may_include_sources() {
    grep -rhas include "$build/student" | grep -aqvE '^ *# *include *[<"][^.]*(\.h)?[>"]'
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

# The folders may come to hold a solution, so they are closed to other accounts.
make_folders() {
    for folder in "$build/student" "$build/checked" "$build/bench"; do
        [ -d "$folder" ] || set -- "$@" "$folder"
    done
    [ $# -eq 0 ] || { mkdir -p "$build" && mkdir -m 700 "$@"; }
}

# A header in a folder below may include a supplied one as "../NAME.h", so that name leads to it.
forward_supplied() {
    grep -rqE 'include.*"\.\./' "$build/student" || return 0
    for header in $LABKIT_SUPPLIED; do
        case $header in
        */*) ;;
        *.h) echo "#include <$header>" >"$build/student/$header" ;;
        esac
    done
}

# Any source may depend on any of the student's own headers, so they are taken afresh as one.
take_own_files() {
    own=$(sh "$scripts/own-files.sh") sums='' record=$build/own-files.sha256
    [ -n "$own" ] || [ -e "$record" ] || return 0
    [ -z "$own" ] || sums=$(cd "$from" && printf '%s\n' "$own" | xargs -d '\n' sha256sum --)
    [ ! -d "$build/student" ] || [ ! -e "$record" ] || [ "$sums" != "$(cat "$record")" ] || return 0
    rm -rf "$build/student" "$build/checked" "$build/bench"
    make_folders
    echo unfinished >"$record"
    printf '%s\n' "$own" | while IFS= read -r path; do
        [ -z "$path" ] || install -D -m 644 "$from/$path" "$build/student/$path"
    done
    forward_supplied
    printf '%s\n' "$sums" >"$record"
}

take_own_files
make_folders
for file; do
    copy=$build/student/$file
    if [ ! -f "$from/$file" ]; then
        [ ! -e "$copy" ] || forget "$copy"
    elif ! cmp -s "$from/$file" "$copy"; then
        forget "$copy"
        cat "$from/$file" >"$copy"
    fi
done
make_folders
