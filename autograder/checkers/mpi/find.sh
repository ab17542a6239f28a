#!/bin/sh
# find.sh HARNESS
# Chooses an MPI. It records the flags of its compiler wrapper in mpi.compile and mpi.link, for use
# with CC, its launcher in mpi.exec, and in mpi.unset the prefixes of the variables that tests hide
# from that launcher. Without MPICC and MPIEXEC, it takes the first that works.
set -euf
harness=$1 checker=mpi
here=$(dirname "$0")
# shellcheck source=autograder/rules/scripts/probe.sh
. "$here/../../rules/scripts/probe.sh"
[ -e "$harness/mpi.compile" ] || : >"$harness/mpi.compile"
[ -e "$harness/mpi.unset" ] || : >"$harness/mpi.unset"

# Within a scheduler's job, mpiexec would ask the scheduler for its ranks, and might wait for ever or
# get them on other machines. A launcher such as srun is the scheduler's own, and needs these.
job_variables='SLURM PBS_ LSB_ LSF_ SGE_ PE_ PMI_ PMIX HYDRA_HOST'

# read_wrapper MPICC: sets $compile and $link.
read_wrapper() {
    shown=$($1 -show 2>/dev/null) || return
    compile='' link=''
    for word in $shown; do
        case $word in
        -I*) compile="$compile -isystem ${word#-I}" ;;
        -L* | -l* | -Wl,*) link="$link $word" ;;
        esac
    done
    # gcc takes MPICH's MPI_STATUSES_IGNORE for an array that is too short. clang has no such option.
    if $CC -Werror -Wno-stringop-overflow -fsyntax-only -x c /dev/null 2>/dev/null; then
        compile="$compile -Wno-stringop-overflow"
    fi
}

# use MPIEXEC
use() {
    keep "$harness/mpi.compile" "$compile"
    keep "$harness/mpi.link" "$link"
    keep "$harness/mpi.exec" "$1"
    case $1 in *mpiexec* | *mpirun*) ;; *) job_variables='' ;; esac
    keep "$harness/mpi.unset" "$job_variables"
    found "$compile $link"
}

# Whether this launcher makes one world of two. Only a yes is remembered. Sets $said.
works() {
    proof=$harness/mpi-works-$({ echo "$compile $link"; ls -lL "$(command -v "$1")"; } | cksum | cut -d' ' -f1)
    [ ! -e "$proof" ] || return 0
    program=$(mktemp)
    # shellcheck disable=SC2086 # each holds several words
    said=$($CC $compile "$here/probe.c" $link -o "$program" 2>&1 &&
        NP=2 MPIEXEC=$1 timeout 60 sh "$here/plain/start.sh" "$program" 2>&1 </dev/null) || true
    rm -f "$program"
    case $said in
    *'world of 2'*) : >"$proof" ;;
    *) return 1 ;;
    esac
}

# What the user names is not tried here, since it may start a job on a cluster. Each test checks it.
if [ -n "${MPICC:-}${MPIEXEC:-}" ]; then
    [ -n "${MPIEXEC:-}" ] || absent "MPICC is set, so set MPIEXEC too, to the launcher of the same MPI."
    [ -n "${MPICC:-}" ] || MPICC=$(command -v mpicc.mpich || echo mpicc)
    read_wrapper "$MPICC" || absent "MPICC=$MPICC is not a working MPI compiler."
    use "$MPIEXEC"
fi

# shellcheck disable=SC2046 # one word for each name
unset $(env | grep -oE "^($(echo "$job_variables" | tr ' ' '|'))[A-Za-z0-9_]*") proof

why='No MPI is installed. On Debian: sudo apt install mpich libmpich-dev'
for suffix in .mpich '' .openmpi; do
    { command -v "mpiexec$suffix" >/dev/null && read_wrapper "mpicc$suffix"; } || continue
    ! works "mpiexec$suffix" || use "mpiexec$suffix"
    case $why:$said in
    No*:*'world of 1'*) why="mpiexec$suffix starts each process as a world of one, as the MPICH of Ubuntu 24.04 does." ;;
    No*) why="mpiexec$suffix cannot start two ranks: $(printf '%s\n' "$said" | sed 1q)" ;;
    esac
done
absent "$why
Open MPI will be used if it is there: sudo apt install openmpi-bin libopenmpi-dev"
