#!/bin/sh
# lint.sh [format]
# Checks all code, tests too. With "format", applies clang-format and checks nothing.
set -eu
if ! sh -c 'for tool in clang-format clang-tidy shellcheck yamllint eslint pyflakes3; do command -v $tool || exit; done' \
    >/dev/null; then
    echo 'A linter is missing. To install them: sh autograder/tools/setup.sh lint' >&2
    exit 2
fi

# find_code FIND-TEST...
find_code() {
    find common labs solutions autograder -name build -prune -o -type f \( "$@" \) -print |
        sort
}

find_c_and_cuda() {
    find_code -name '*.[ch]' -o -name '*.cu' -o -name '*.hpp' -o -name '*.cuh'
}

if [ "${1:-}" = format ]; then
    find_c_and_cuda | xargs clang-format -i
    exit
fi

echo clang-format
find_c_and_cuda | xargs clang-format --dry-run --Werror

echo shellcheck
find_code -name '*.sh' -o -name '*.bash' -o -name '*.bats' |
    xargs -n 40 -P "$(nproc)" shellcheck -x .ci/run

echo yamllint
find_code -name '*.yml' | xargs yamllint --strict

# A Node.js that is not Debian's own must be told where Debian keeps eslint's modules.
echo eslint
find_code -name '*.js' | NODE_PATH=/usr/share/nodejs xargs eslint --format unix --config autograder/tools/eslint.json

echo pyflakes
find_code -name '*.py' | xargs pyflakes3

echo 'dependencies between folders and modules'
sh autograder/tools/lint-layers.sh

echo 'compiler warnings and clang-tidy'
. autograder/tools/flags.sh # Asks mpicc once for all files.
make -s -j"$(nproc)" build/cuda-compiler
find_code -name '*.c' -o -name '*.cu' | xargs -n 1 -P "$(nproc)" sh autograder/tools/lint-file.sh
echo 'Lint is clean.'
