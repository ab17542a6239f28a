#!/bin/sh
# submit.sh NAME FOLDER...
# Packs the student's work on the lab in each folder as NAME-handin.tar.gz, and checks that what was
# packed builds alone. A folder is labs/LAB, or "." for the lab NAME. The same files give the same
# bytes. Each lab's Makefile runs gather.sh and build-alone.sh, which write into $LABKIT_WORK.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=autograder/rules/scripts/set-aside.sh
. "$scripts/set-aside.sh"
name=$1
shift
archive=$name-handin.tar.gz
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
work=$(cd "$work" && pwd)
mkdir "$work/gathered" "$work/unpacked"
touch "$work/missing" "$work/faults" "$work/remarks"

# pack FOLDER ARCHIVE
pack() (
    cd "$1" && sh "$scripts/pack.sh" "$2" -- *
)

# refuse FILE [ADVICE]: stops if the file holds a reason to.
refuse() {
    [ -s "$1" ] || return 0
    cat "$1"
    printf 'Nothing was packed.%s\n' "${2:+ $2}"
    [ ! -e "$archive" ] || echo "$archive is an older one."
    exit 1
} >&2

# An archive that this script made comes out the same when it is unpacked and packed again.
is_ours() {
    [ -f "$archive" ] && [ ! -L "$archive" ] && mkdir "$work/earlier" &&
        tar -xzf "./$archive" -C "$work/earlier" && pack "$work/earlier" ../repacked &&
        cmp -s "$archive" "$work/repacked"
} 2>/dev/null

for folder; do
    LABKIT_WORK=$work make -s -C "$folder" gather
done
refuse "$work/missing"
pack "$work/gathered" ../archive
tar -xzf "$work/archive" -C "$work/unpacked"
for folder; do
    LABKIT_WORK=$work make -s -C "$folder" build-alone
done
[ "${FORCE:-}" = yes ] || refuse "$work/faults" 'To pack it all the same: make submit FORCE=yes'

# FROM may name a solution.
[ -z "${FROM:-}" ] || chmod go-rwx "$work/archive"
if [ -e "$archive" ] && ! is_ours; then set_aside "$name" -handin.tar.gz; fi
mv "$work/archive" "$archive"
tar -tzf "./$archive" | grep -v '/$' | sed 's/^/  /'
cat "$work/remarks" "$work/faults"
printf 'Hand in %s\n' "$PWD/$archive"
