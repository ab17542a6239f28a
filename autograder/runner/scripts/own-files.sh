#!/bin/sh
# own-files.sh
# In a lab's folder: lists, one on a line, what the student has added to $LABKIT_FILES in $FROM.
# That is each header, and any other file that a source includes, unless the kit has that name:
# in $LABKIT_SUPPLIED, or in common/.
set -eu
scripts=${0%/*}
# shellcheck source=autograder/runner/scripts/from.sh
. "$scripts/from.sh"

set -- -name '.?*' -o -name '*
*' -o -name build -o -name __MACOSX -o -path ./tests -o -path ./solution
# The grader keeps a hand-in's other files in folders with these names.
set -- "$@" -o -path ./plots -o -path ./documents -o -path ./original
# shellcheck disable=SC3013 # dash, bash and BusyBox all have -ef
[ ! "$from" -ef solution ] || set -- "$@" -o -path ./hidden -o -path ./alternatives

for shared in ../../common/*; do
    LABKIT_SUPPLIED="$LABKIT_SUPPLIED ${shared##*/}"
done

export LC_ALL=C
(cd "$from" && find -L . -maxdepth 8 \( "$@" \) -prune -o -type f -print 2>/dev/null) | sort |
    FOLDER=$from awk -f "$scripts/own-files.awk"
