#!/bin/sh
# compile-commands.sh
# At the kit's root: prints a compilation database of all its C files, for clangd and its kin.
set -eu
. autograder/tools/flags.sh
. autograder/tools/sources.sh
list_sources autograder common labs solutions | grep '\.c$' | while read -r file; do
    # shellcheck disable=SC2046 # no flag has a space
    echo cc $(flags_for "$file") -c "$file"
done | jq -Rn --arg root "$PWD" '[inputs | split(" ") | {directory: $root, file: last, arguments: .}]'
