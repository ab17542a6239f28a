#!/bin/sh
# watch.sh FOLDER...
# Runs make test here. Then, whenever a student's file in one of those labs changes, runs it there.
# It compares contents twice a second, which works on network and Windows drives too.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
notes=$(mktemp -d)
trap 'rm -rf "$notes"' EXIT
trap 'exit 0' INT TERM HUP

# look FOLDER: a checksum of each file. A missing one gives an error, which serves as well.
look() (
    cd "$1"
    # shellcheck source=autograder/rules/scripts/from.sh
    . "$scripts/from.sh"
    { read -r driver && read -r LABKIT_FILES && read -r LABKIT_SUPPLIED; } <"$notes/$1/files"
    export LABKIT_FILES LABKIT_SUPPLIED
    # shellcheck disable=SC2086 # one word for each file
    { printf '%s\n' $LABKIT_FILES && "$driver" own-files 2>&1; } |
        (cd "$from" && xargs -d '\n' cksum -- 2>&1) || true
)

test_in() {
    [ ! -t 1 ] || printf '\033[H\033[2J'
    make --no-print-directory -C "$1" test || true
    printf '\nWatching: save a file to run its tests again. Ctrl-C stops.\n'
}

for folder; do
    mkdir -p "$notes/$folder"
    make -s -C "$folder" watched >"$notes/$folder/files"
    look "$folder" >"$notes/$folder/seen"
done
test_in .
while sleep 0.5; do
    for folder; do
        look "$folder" | cmp -s - "$notes/$folder/seen" && continue
        # Some editors save in several steps.
        sleep 0.2
        look "$folder" >"$notes/$folder/seen"
        test_in "$folder"
    done
done
