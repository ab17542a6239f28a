# shellcheck shell=sh
# Sourced with $folder and $survey set. Defines `benchmark [COMMAND]...`, which runs FOLDER/bench
# under that command. It runs in its own folder, so that a run that fails leaves the last good tables
# alone. A start.sh beside it is its launcher.
: "${folder:?}" "${survey:?}"

# libgomp knows nothing of a CPU quota, and left alone the kernel may keep two threads on one core.
LABKIT_CORES=$("$survey")
export LABKIT_CORES OMP_NUM_THREADS="${OMP_NUM_THREADS:-$LABKIT_CORES}"
export OMP_PROC_BIND="${OMP_PROC_BIND:-spread}"

benchmark() (
    cd "$folder" || exit
    if [ -f start.sh ]; then "$@" sh ./start.sh ./bench; else "$@" ./bench; fi
)
