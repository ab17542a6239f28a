#!/bin/sh
# find.sh HARNESS
# Records whether there is a g++ for the cuda checker.
set -eu
harness=$1 checker=cuda
# shellcheck source=autograder/rules/scripts/probe.sh
. "$(dirname "$0")/../../rules/scripts/probe.sh"

remedy='On Debian or Ubuntu: sudo apt install g++'
headers=$(printf '#include <%s>\n' cstdlib pthread.h | g++ -std=c++17 -x c++ -E -P -dD - 2>/dev/null) ||
    absent "CUDA code is tested with g++, which is missing or does not work. $remedy"
# The version, with a checksum of the system's headers: an update of those spoils the precompiled ones.
# Then the flags by which newer versions tell volatile accesses apart and fill local variables.
version=$(g++ -dumpfullversion)+$(printf %s "$headers" | cksum | tr ' ' -)
[ "${version%%.*}" -lt 11 ] || version="$version --param tsan-distinguish-volatile=1"
[ "${version%%.*}" -lt 12 ] || version="$version -ftrivial-auto-var-init=pattern"
found "$version"
