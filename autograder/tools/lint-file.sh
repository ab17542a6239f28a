#!/bin/sh
# lint-file.sh FILE
# Compiles one .c or .cu file with warnings as errors, then gives it to clang-tidy. A .cu file needs
# build/cuda-compiler.
set -eu
. autograder/tools/flags.sh
file=$1
work=
# shellcheck disable=SC2046 # no flag has a space
set -- $(flags_for "$file")

case $file in
*.c)
    # shellcheck disable=SC2086 # CC may hold several words
    ${CC:-cc} "$@" -Werror -O2 -S "$file" -o /dev/null
    ;;
*.cu)
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    build/cuda-compiler "$@" -Werror -c "$file" -o "$work/object"

    # clang-tidy reads what the filter makes of the file itself, with its #include lines kept.
    g++ -x c++ -fpreprocessed -dD -E -w "$file" | build/cuda-compiler |
        sed -E 's/^# ([0-9]+ "[^"]*").*/#line \1/; /^#line 0/d' >"$work/filtered.cpp"
    set -- "$@" -std=c++17 -Wall -Wextra -Wno-sign-compare -Wno-unknown-pragmas \
        -iquote "$(dirname "$file")" -include cuda_runtime.h -D__global__= -D__device__= -D__host__=
    ;;
esac

# The built-in indices of CUDA are unsigned, and it is usual to keep them in an int.
if ! findings=$(clang-tidy --quiet --config-file=.clang-tidy \
    ${work:+--checks=-bugprone-narrowing-conversions} "${work:-$file}${work:+/filtered.cpp}" -- "$@" 2>&1); then
    printf '%s:\n%s\n' "$file" "$findings"
    exit 1
fi
