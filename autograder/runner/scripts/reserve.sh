#!/bin/sh
# reserve.sh LIST OFFERED HARNESS-OBJECT... -- TEST-OBJECT...
# Lists the names that must not join student code to a checker's harness. archive.sh renames them.
#   private NAME   The harness defines it, and it does not match OFFERED. Student code cannot use it.
#   library NAME   The harness takes it from a library, or stands in for it, and no test calls it. A
#                  student's function of that name is not the one meant.
set -eu
list=$1 offered=$2 symbols=${0%/*}/symbols.sh
shift 2
objects=
while [ "$1" != -- ]; do
    objects="$objects $1"
    shift
done
shift
tests=
[ $# -eq 0 ] || tests=$(sh "$symbols" needed "$@")
# shellcheck disable=SC2086 # the paths have no spaces
harness=$(sh "$symbols" all $objects)
printf '%s\n' "$tests" "$harness" | awk -v offered="^($offered)" '
    NF == 1 { called[$1] }
    NF == 2 && $1 == "needed" { needed[$2] }
    NF == 2 && $1 != "needed" { defined[$2] }
    END {
        for (name in defined)
            if (name !~ offered) print "private", name
            else if (name ~ /^(wrapped|counted)_/) print "library", name
        for (name in needed)
            if (!(name in defined) && !(name in called) && name !~ /^_[_A-Z]/) print "library", name
    }' >"$list"
