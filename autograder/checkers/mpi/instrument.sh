#!/bin/sh
# instrument.sh KNOWN COMPILER ARGUMENT... -o OBJECT
# Compiles a file, then points its heap, copies, sleeps and clocks at the layer. KNOWN lists the MPI
# calls that the layer defines. Exits 3, naming the call, if the file makes one that would bypass it.
set -eu
known=$1
compiler=$2
shift 2
for object; do :; done
trap 'rm -f "$object.said"' EXIT

# The macros in include/mpi.h would clutter a warning or an error, so those come from a plain build.
set -- "$@" -I"$(dirname "$0")/include"
if ! "$compiler" "$@" >"$object.said" 2>&1; then
    "$compiler" "$@" -DLABKIT_NO_MACROS
elif [ -s "$object.said" ]; then
    mv "$object" "$object.said"
    "$compiler" "$@" -DLABKIT_NO_MACROS
    mv "$object.said" "$object"
fi

set --
for name in malloc calloc realloc aligned_alloc free memmove memset sleep usleep nanosleep time clock \
    clock_gettime gettimeofday rand rand_r random lrand48 drand48 getchar getc fgetc fgets fread \
    getline; do
    set -- "$@" --redefine-sym "$name=wrapped_$name"
done
objcopy "$@" "$object"
needed=$(sh "$(dirname "$0")/../../runner/scripts/symbols.sh" needed "$object")
for pair in memcpy=memmove __tsan_memcpy=memmove __tsan_memmove=memmove __tsan_memset=memset; do
    for name in $needed; do
        [ "$name" != "${pair%=*}" ] || objcopy --redefine-sym "$name=wrapped_${pair#*=}" "$object"
    done
done

refuse() {
    printf 'It calls %s, which the mpi checker does not model.\n%s\n' "$name" "$1"
    exit 3
}

unknown=$(echo "$needed" | grep -vxFf "$known") || [ $? -eq 1 ]
for name in $unknown; do
    case $name in
    MPI_Win_* | MPI_Put | MPI_Get | MPI_*[aA]ccumulate | MPI_File_*) refuse 'Use messages or collectives.' ;;
    # The real library answers these by itself.
    MPI_Type_* | MPI_Group_* | MPI_Op_* | MPI_Get_* | MPI_Error_* | MPI_Aint_* | MPI_Dims_create | \
        MPI_Wtick | MPI_Reduce_local | MPI_Test_cancelled | MPI_Alloc_mem | MPI_Free_mem) ;;
    MPI_Bsend | MPI_Ibsend | MPI_Buffer_* | MPI_Rsend | MPI_Irsend | MPI_*_init | MPI_Start*)
        refuse 'Use MPI_Isend, MPI_Irecv or MPI_Sendrecv.'
        ;;
    PMPI_*) refuse "Call ${name#P}." ;;
    MPI_Ibarrier | MPI_Ibcast | MPI_Iall* | MPI_Igather* | MPI_Ireduce* | MPI_I*sca[nt]*)
        refuse 'Use the blocking form.'
        ;;
    MPI_* | MPIX_*) refuse "What it does model is listed in autograder/checkers/mpi/README.md." ;;
    pthread_create | thrd_create | fork | vfork | GOMP_* | omp_* | __kmpc_* | __tsan_atomic*)
        refuse 'Give each rank one thread.'
        ;;
    esac
done
