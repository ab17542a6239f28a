#!/bin/sh
# pack.sh ARCHIVE TAR-ARGUMENT...
# Writes a .tar.gz that depends only on the files' names and contents: not on their dates, owners,
# modes or order on the disk.
set -eu
archive=$1
shift
unset TAR_OPTIONS GZIP POSIXLY_CORRECT
LC_ALL=C tar --create --file="$archive" --use-compress-program='gzip -n' --format=gnu --sort=name \
    --mtime='2020-01-01 00:00 UTC' --owner=0 --group=0 --numeric-owner --mode=a=rX,u+w,a-s "$@"
