#!/bin/sh
# valgrind.sh FOLDER ARGUMENT...
# Runs the AArch64 Valgrind that is unpacked in FOLDER. Its own launcher would start the tool outside
# qemu, so this starts the tool, on the program behind compile.sh's script.
set -eu
export VALGRIND_LIB="$1/usr/libexec/valgrind" VALGRIND_LAUNCHER="$1/usr/bin/valgrind.bin"
shift
tool=memcheck
for argument; do
    shift
    case $argument in --tool=*) tool=${argument#--tool=} ;; esac
    [ ! -f "$argument.elf" ] || argument=$argument.elf
    set -- "$@" "$argument"
done
exec qemu-aarch64 "$VALGRIND_LIB/$tool-arm64-linux" "$@"
