#!/bin/sh
# toolchain.sh FILE
# Keeps the compiler's version in FILE. Results record it, and a change rebuilds everything.
set -eu

# CC may hold several words, as in "ccache gcc".
# shellcheck disable=SC2086
if ! version=$(LC_ALL=C $CC --version 2>/dev/null); then
    printf 'No test was run: the C compiler "%s" does not start.\n' "$CC" >&2
    echo 'On Debian or Ubuntu: sudo apt install build-essential' >&2
    exit 2
fi
version=$(printf '%s\n' "$version" | sed 1q)
if [ ! -f "$1" ] || [ "$(cat "$1")" != "$version" ]; then
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$version" >"$1"
fi
