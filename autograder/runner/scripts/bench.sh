#!/bin/sh
# bench.sh PROGRAM STYLE
# Runs a lab's benchmark, keeps its tables in plots/, and draws each NAME.gp from NAME.csv.
set -eu
style=$2
folder=$(dirname "$1")

# It runs in its own folder, so that a run that fails leaves the last good tables alone.
rm -f "$folder"/*.csv
(cd "$folder" && "./$(basename "$1")")
mkdir -p plots
for table in "$folder"/*.csv; do
    name=$(basename "$table" .csv)
    cp "$table" plots/
    echo "Table: plots/$name.csv"
    [ -f "$name.gp" ] || continue
    rm -f "plots/$name.svg"
    if command -v gnuplot >/dev/null; then
        gnuplot -e "data = 'plots/$name.csv'; set output 'plots/$name.svg'" "$style" "$name.gp"
        echo "Plot:  plots/$name.svg (open it in a browser)"
    else
        echo "No plot: gnuplot is not installed. On Debian or Ubuntu: sudo apt install gnuplot-nox"
    fi
done
