#!/bin/sh
# compile.sh COMPILER ARGUMENT...
# Runs the cross compiler. A program that it links is kept as NAME.elf, and NAME becomes a script that
# starts it under qemu, so that the kernel need know nothing of AArch64.
set -eu
"$@"
program='' previous=''
for argument; do
    case $argument in -c | -E | -S | -fsyntax-only) exit ;; esac
    [ "$previous" != -o ] || program=$argument
    previous=$argument
done
[ -f "$program" ] || exit 0
mv "$program" "$program.elf"

# With Debian's arm64 libraries installed, their own loader must be used.
prefix=/usr/aarch64-linux-gnu
[ ! -e /lib/ld-linux-aarch64.so.1 ] || prefix=/
# shellcheck disable=SC2016 # the script expands them
printf '#!/bin/sh\nexec qemu-aarch64 -L %s "$0.elf" "$@"\n' "$prefix" >"$program"
chmod +x "$program"
