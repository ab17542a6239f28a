#!/bin/sh
# start.sh PROGRAM [ARGUMENT]...
# Starts $NP ranks on plain MPI: by default one for each core, and at least two. The launcher is
# $MPIEXEC, or else what mpi.exec beside this script says.
set -euf
cores=${LABKIT_CORES:-$(nproc)}
ranks=${NP:-$((cores < 2 ? 2 : cores))}
case $ranks in
*[!0-9]* | 0*)
    printf 'NP=%s: give a whole number of ranks, 1 or more.\n' "$ranks" >&2
    exit 2
    ;;
esac
if [ "$ranks" -gt "$cores" ] && [ -z "${MPIEXEC:-}" ]; then
    echo "$ranks ranks share $cores cores here. They wait by spinning, so times will be far too long." >&2
fi

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
# shellcheck disable=SC2046 # the launcher may have options
exec ${MPIEXEC:-$(cat "$(dirname "$0")/mpi.exec")} -n "$ranks" "$@"
