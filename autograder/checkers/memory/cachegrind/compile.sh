#!/bin/sh
# compile.sh RENAMES COMPILER ARGUMENT... -o OBJECT
# Compiles a file. If it is the student's, points its calls at the stand-ins that RENAMES lists, and
# exits 3 if it could do its work where Cachegrind does not count it, or not in a fixed order.
set -eu
renames=$1
shift
for object; do :; done
"$@"
case " $* " in
*" -fno-tree-vectorize "*) ;;
*) exit 0 ;;
esac
objcopy --redefine-syms="$renames" "$object"

needed=$(sh "${0%/*}/../../../runner/scripts/symbols.sh" needed "$object")
for name in $needed; do
    case $name in
    pthread_create | thrd_create | fork | vfork | clone | system | popen | posix_spawn*)
        printf 'It calls %s, but its misses are counted on one thread.\nDo the work in a plain loop.\n' "$name"
        exit 3
        ;;
    esac
done
