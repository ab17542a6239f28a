#!/bin/sh
# reserve.sh LIST OFFERED HARNESS-OBJECT... -- TEST-OBJECT...
# In a lab's folder: lists the names that must not join student code to a checker's harness or to the
# tests. archive.sh renames them.
#   private NAME   The harness defines it, and it does not match OFFERED. Student code cannot use it.
#   library NAME   The harness or a test takes it from a library, or the harness stands in for it. A
#                  student's function of that name is not the one meant, unless the lab asks for one.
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
libc=$($CC -print-file-name=libc.so.6)
libm=$($CC -print-file-name=libm.so.6)
exported=$(LC_ALL=C readelf --dyn-syms --wide "$libc" "$libm")
set -- ./*.h
[ -e "$1" ] || set --

# In a header, a declaration starts at the left margin.
printf '%s\n' "$tests" "$harness" "$exported" | awk -v offered="^($offered)" '
    FILENAME != "-" {
        if (/^[A-Za-z_]/ && match($0, /[A-Za-z0-9_]+\(/)) asked[substr($0, RSTART, RLENGTH - 1)]
        next
    }
    NF == 1 { called[$1] }
    NF == 2 && $1 == "needed" { needed[$2] }
    NF == 2 && $1 != "needed" { defined[$2] }
    NF > 2 && match($0, /[A-Za-z0-9_]+@/) { in_libc[substr($0, RSTART, RLENGTH - 1)] }
    END {
        for (name in defined)
            if (name !~ offered) print "private", name
            else if (name ~ /^(wrapped|counted)_/) print "library", name
        for (name in called)
            if (name in in_libc) needed[name]
        for (name in needed)
            if (!(name in defined) && !(name in asked) && name !~ /^_[_A-Z]/) print "library", name
    }' "$@" - >"$list"
