#!/bin/sh
# plot.sh STYLE [CSV]
# Draws a table as plots/ITS-NAME.svg, or with no CSV every table in plots/. The script is the lab's
# NAME.gp with the longest NAME that the table's own name starts with. A .caution file beside the
# table is written across the top.
set -eu
style=$1 here=$(dirname "$0")
shift
scripts=$here/../scripts
# shellcheck source=autograder/rules/bench/plots.sh
. "$here/plots.sh"

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

script_for() (
    cd "$drawings"
    best=
    for script in *.gp; do
        case $1 in "${script%.gp}"*) [ ${#script} -le ${#best} ] || best=$script ;; esac
    done
    echo "$best"
)

# draw CSV
draw() {
    name=$(basename -- "$1")
    name=${name%.[Cc][Ss][Vv]}
    script=$(script_for "$name")
    if [ ! -f "$1" ] || [ ! -r "$1" ]; then fail "Cannot read $1."; fi
    [ -n "$script" ] ||
        fail "No plot goes with $1. Keep the name that make bench gave it, and add to the end if you like." \
            "This lab draws: $(cd "$drawings" && printf '%s ' *.gp | sed 's/\.gp//g')"
    TABLE=$1 OWN_TABLE=$plots/${script%.gp}.csv LC_ALL=C awk -f "$here/table.awk" <"$1" >"$work/table.csv" ||
        exit 1
    # A script loads others from its own folder.
    up=.
    [ "$drawings" = . ] || up=..
    gnuplot "$style" -e "cd '$drawings'; data = '$up/$work/table.csv'" "$script" >"$work/plot.svg" ||
        fail "$script cannot draw $1. Does it have the columns that make bench writes?"
    CAUTION=${1%.*}.caution LC_ALL=C awk -f "$here/caution.awk" "$work/plot.svg" >"$work/marked.svg"
    publish "$work/marked.svg" "$name.svg"
    printf 'Plot:  %s.svg (open it in a browser)\n' "$plots/$name"
}

command -v gnuplot >/dev/null ||
    fail 'gnuplot is not installed. On Debian or Ubuntu: sudo apt install gnuplot-nox'
mkdir -p plots
work=$(mktemp -d plots/.drawing.XXXXXX)
trap 'rm -rf "$work"' EXIT
if [ $# -gt 0 ]; then
    draw "$1"
    exit
fi

drawn=
for table in "$plots"/*.csv; do
    if [ -f "$table" ] && [ -n "$(script_for "${table##*/}")" ]; then
        draw "$table"
        drawn=yes
    fi
done
[ -n "$drawn" ] || fail "There is no table in $plots/ yet. Run make bench, or give CSV=file."
