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
ar rcs "$archive" "$@"
