#!/bin/sh
# publish.sh TABLE WORDS
# Copies a table to the folder for plots, and prints the words and its path there.
set -eu
scripts=${0%/*}/../scripts
# shellcheck source=autograder/rules/bench/plots.sh
. "${0%/*}/plots.sh"
publish "$1" "${1##*/}"
echo "$2 $plots/${1##*/}"
