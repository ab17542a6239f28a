#!/bin/sh
# dist.sh VERSION
# Writes build/labkit-VERSION.tar.gz: the whole kit, and nothing else that lies in its folder.
set -eu
. autograder/tools/sources.sh
name=labkit-$1
umask 077
mkdir -p -m 755 build
list_sources Makefile README.md labs common solutions autograder handouts \
    .ci .github .clang-format .clang-tidy .gitignore |
    sh autograder/rules/scripts/pack.sh "build/.$name" --transform="s,^,$name/,S" \
        --verbatim-files-from --files-from=-
mv "build/.$name" "build/$name.tar.gz"
echo "build/$name.tar.gz holds the solutions, so it is for staff only."
