#!/bin/sh
# mock-rapl.sh [ARGUMENT OF MAKE]...
# Runs `make bench` on a mock of /sys/class/powercap. Its one package draws a steady 20 W, and its
# counter wraps every 3 s, so a sound meter shows about 20 W in every row.
set -eu
cd "$(dirname "$0")/.."
watts=20
largest=60000000

folder=$(mktemp -d)
folder=$(cd "$folder" && pwd)
zone=$folder/intel-rapl:0
ticker=
trap '[ -z "$ticker" ] || kill "$ticker" || true; wait; rm -rf "$folder"' EXIT
trap 'exit 1' HUP INT TERM

# The new reading is renamed into place, so that the meter never finds the file half written.
tick() {
    microseconds=$(($(date +%s%N) / 1000))
    echo $((microseconds * watts % (largest + 1))) >"$zone/next"
    mv "$zone/next" "$zone/energy_uj"
}

mkdir "$zone"
echo package-0 >"$zone/name"
echo "$largest" >"$zone/max_energy_range_uj"
tick
(
    trap exit TERM
    while sleep 0.01; do tick; done
) &
ticker=$!
POWERCAP=$folder make bench "$@"
