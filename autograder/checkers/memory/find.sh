#!/bin/sh
# find.sh HARNESS COMPILER...
# Records whether the compiler is a gcc with OpenMP, for the memory checker.
set -eu
harness=$1 checker=memory
shift
# shellcheck source=autograder/rules/scripts/probe.sh
. "$(dirname "$0")/../../rules/scripts/probe.sh"

printf '#include <omp.h>\n#ifdef __clang__\n#error\n#endif\n' | "$@" -fopenmp -E - >/dev/null 2>&1 ||
    absent 'OpenMP code is tested with gcc, which is missing or lacks OpenMP. On Debian or Ubuntu: sudo apt install gcc'
found "$(LC_ALL=C "$@" --version | sed 1q)"
