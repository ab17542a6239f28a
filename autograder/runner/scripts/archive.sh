#!/bin/sh
# archive.sh ARCHIVE RESERVED OBJECT...
# Gathers those of the student's objects that were built, and renames in them the names that
# reserve.sh listed in RESERVED. Beside the archive, NAME.needs lists what they use and do not
# define, with a "!" before a name that is private to the harness.
set -eu
archive=$1 reserved=$2
shift 2
for object; do
    shift
    [ ! -f "$object" ] || set -- "$@" "$object"
done
rm -f "$archive"
names=
[ $# -eq 0 ] || names=$(sh "${0%/*}/symbols.sh" all "$@")
renames=$(printf '%s\n' "$names" | awk -v needs="${archive%.a}.needs" '
    FILENAME != "-" { reserved[$2] = $1; next }
    $1 == "needed" { needed[$2]; next }
    { defined[$2] }
    END {
        printf "" >needs
        for (name in needed)
            if (!(name in defined)) print (reserved[name] == "private" ? "!" : "") name >needs
        for (name in reserved)
            if (reserved[name] && name in defined || reserved[name] == "private" && name in needed)
                print "--redefine-sym=" name "=" name ".student"
    }' "$reserved" -)

# Plain ar loads every linker plugin first, which where clang is installed takes as long as a link.
gcc-ar rcs "$archive" "$@" 2>/dev/null || { rm -f "$archive" && ar rcs "$archive" "$@"; }
# shellcheck disable=SC2086 # one word for each name
[ -z "$renames" ] || objcopy $renames "$archive"
