#!/bin/sh
# submit.sh NAME FOLDER...
# Packs the sources, answers.md and plots of the lab in each folder as NAME-handin.tar.gz. A folder
# is labs/LAB, or "." for the lab NAME. The same files give the same bytes.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
name=$1
shift
archive=$name-handin.tar.gz
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

# gather FOLDER LAB
gather() (
    cd "$1"
    # shellcheck source=autograder/runner/scripts/from.sh
    . "$scripts/from.sh"
    into=$work/labs/$2
    mkdir -p "$into"
    files=$(make -s student-files)
    for file in $files answers.md; do
        if [ ! -f "$from/$file" ]; then
            printf 'Nothing was packed: %s of %s is missing.\n' "$from/$file" "$2" >&2
            exit 1
        fi
        cp -L "$from/$file" "$into/"
    done
    for plot in "$from"/plots/*.svg "$from"/plots/*.csv; do
        [ -f "$plot" ] || continue
        mkdir -p "$into/plots"
        cp -L "$plot" "$into/plots/"
    done
    [ -d "$into/plots" ] || echo "$2 has no plots: \"make bench\" makes them."
    if grep -q '^_Your answer._' "$into/answers.md"; then
        echo "$2's answers.md still has a question without an answer."
    fi
)

for folder; do
    lab=${folder#labs/}
    [ "$lab" != . ] || lab=$name
    gather "$folder" "$lab" >>"$work/remarks"
done
(cd "$work/labs" && sh "$scripts/pack.sh" ../archive -- *)
mv "$work/archive" "$archive"
tar -tzf "$archive" | grep -v '/$' | sed 's/^/  /'
cat "$work/remarks"
printf 'Hand in %s\n' "$PWD/$archive"
