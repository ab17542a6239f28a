#!/bin/sh
# submit.sh LAB FILE...
# Packs the student's sources, answers.md and plots as LAB-handin.tar.gz.
set -eu
lab=$1
shift
archive=$lab-handin.tar.gz
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/$lab"
# shellcheck source=autograder/runner/scripts/from.sh
. "$(dirname "$0")/from.sh"

for file in "$@" answers.md; do
    if [ ! -f "$from/$file" ]; then
        printf 'Nothing was packed: %s is missing.\n' "$from/$file" >&2
        exit 1
    fi
    cp -L "$from/$file" "$work/$lab/"
done
for plot in "$from"/plots/*.svg "$from"/plots/*.csv; do
    [ -f "$plot" ] || continue
    mkdir -p "$work/$lab/plots"
    cp -L "$plot" "$work/$lab/plots/"
done

tar -C "$work" -czf "$work/$archive" "$lab"
mv "$work/$archive" "$archive"
tar -tzf "$archive" | grep -v '/$' | sort | sed 's/^/  /'
[ -d "$work/$lab/plots" ] || echo 'There are no plots in it: "make bench" makes them.'
if grep -q '^_Your answer._' "$work/$lab/answers.md"; then
    echo 'answers.md still has a question without an answer.'
fi
printf 'Hand in %s\n' "$PWD/$archive"
