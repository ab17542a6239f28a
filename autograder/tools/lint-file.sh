#!/bin/sh
# lint-file.sh FILE.c
# Compiles one file with warnings as errors, then gives it to clang-tidy.
set -eu
file=$1

# A lab's headers are in its folder under labs/, for its solutions too.
lab=$(echo "$file" | sed -nE 's#^(.*/)?(labs|solutions)/([^/]+)/.*#\1labs/\3#p')
set -- -std=c11 -D_GNU_SOURCE -Wall -Wextra -Wstrict-prototypes -Wmissing-prototypes -Wshadow \
    -Icommon -Iautograder ${lab:+"-I$lab"}

# shellcheck disable=SC2086 # CC may hold several words
${CC:-cc} "$@" -Werror -O2 -c "$file" -o /dev/null
if ! findings=$(clang-tidy --quiet "$file" -- "$@" 2>&1); then
    printf '%s\n' "$findings"
    exit 1
fi
