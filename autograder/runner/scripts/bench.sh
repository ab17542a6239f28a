#!/bin/sh
# bench.sh FOLDER STYLE
# Runs FOLDER/bench, keeps its tables in plots/, and draws each NAME.gp from NAME.csv.
set -eu
style=$2
folder=$1

# It runs in its own folder, so that a run that fails leaves the last good tables alone. A start.sh
# beside it is its launcher.
rm -f "$folder"/*.csv
(cd "$folder" && if [ -f start.sh ]; then sh ./start.sh ./bench; else ./bench; fi)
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
