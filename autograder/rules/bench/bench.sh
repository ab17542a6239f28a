#!/bin/sh
# bench.sh FOLDER SURVEY CORES STYLE [UNTIMED-TABLE]...
# Runs FOLDER/bench, keeps its tables in plots/, and draws them. Warns if the machine has fewer than
# CORES cores, or is busy before or after, unless no plot has times in it.
# Of a run that fails, it keeps the tables that were finished.
set -eu
folder=$1 survey=$2 needed=$3 style=$4
here=$(dirname "$0")
shift 4
untimed=" $* "
# shellcheck source=autograder/rules/bench/run.sh
. "$here/run.sh"
scripts=$here/../scripts
# shellcheck source=autograder/rules/bench/plots.sh
. "$here/plots.sh"

warn() {
    [ -z "$caution" ] || printf '%s\n' "$caution" | sed 's/^/Warning. /' >&2
}

is_timed() {
    case $untimed in *" $1 "*) return 1 ;; esac
}

survey_machine() {
    for script in "$drawings"/*.gp; do
        is_timed "$(basename "$script" .gp)" || continue
        "$survey" "$needed"
        return
    done
}

caution=$(survey_machine)
warn
rm -f "$folder"/*.csv "$folder"/*.finished
status=0 kept_any=
benchmark env || status=$?
[ -n "$caution" ] || caution=$(survey_machine)

for table in "$folder"/*.csv; do
    name=$(basename "$table" .csv)
    [ "$status" -eq 0 ] || [ -f "$folder/$name.finished" ] || continue
    kept_any=yes
    publish "$table" "$name.csv"
    echo "Table: $plots/$name.csv"
    rm -f "$plots/$name.caution"
    if [ -n "$caution" ] && is_timed "$name"; then echo "$caution" >"$plots/$name.caution"; fi
    [ -f "$drawings/$name.gp" ] || continue
    make_room "$name.svg"
    if command -v gnuplot >/dev/null; then
        sh "$here/plot.sh" "$style" "$plots/$name.csv"
    else
        echo "No plot: gnuplot is not installed. On Debian or Ubuntu: sudo apt install gnuplot-nox"
    fi
done
if [ "$status" -ne 0 ]; then
    [ -z "$kept_any" ] || echo 'The benchmark stopped early. Only the tables named above are from this run.' >&2
    exit "$status"
fi
warn
[ -z "$caution" ] || echo 'These times may hide the effect. No points depend on them.' >&2
