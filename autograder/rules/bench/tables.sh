#!/bin/sh
# tables.sh FOLDER SURVEY CORES
# Runs FOLDER/bench for the grader, which reads its tables there. Any warning is printed first.
set -eu
folder=$1 survey=$2
# shellcheck source=autograder/rules/bench/run.sh
. "$(dirname "$0")/run.sh"
"$survey" "$3" | sed 's/^/Warning. /'
benchmark env
