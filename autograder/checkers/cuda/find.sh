#!/bin/sh
# find.sh HARNESS
# Records whether there is a g++ for the cuda checker.
set -eu
harness=$1 checker=cuda
# shellcheck source=autograder/rules/scripts/probe.sh
. "$(dirname "$0")/../../rules/scripts/probe.sh"

remedy='On Debian or Ubuntu: sudo apt install g++'
echo '#include <cstdlib>' | g++ -std=c++17 -x c++ -E - >/dev/null 2>&1 ||
    absent "CUDA code is tested with g++, which is missing or does not work. $remedy"
# The version, then the flags by which newer ones tell volatile accesses apart and fill local variables.
version=$(g++ -dumpfullversion)
[ "${version%%.*}" -lt 11 ] || version="$version --param tsan-distinguish-volatile=1"
[ "${version%%.*}" -lt 12 ] || version="$version -ftrivial-auto-var-init=pattern"
found "$version"
