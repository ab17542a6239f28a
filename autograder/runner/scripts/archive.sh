#!/bin/sh
# archive.sh ARCHIVE OBJECT...
# Gathers those of the objects that were built.
set -eu
archive=$1
shift
for object; do
    shift
    [ ! -f "$object" ] || set -- "$@" "$object"
done
rm -f "$archive"
# Plain ar loads every linker plugin first, which where clang is installed takes as long as a link.
gcc-ar rcs "$archive" "$@" 2>/dev/null || ar rcs "$archive" "$@"
