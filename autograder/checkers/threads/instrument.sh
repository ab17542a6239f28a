#!/bin/sh
# instrument.sh RENAMES COMPILER ARGUMENT... -o OBJECT
# Compiles a file, then points its library calls at the model's versions, as listed in RENAMES.
# Exits 3, naming the construct, if the file synchronises in a way that the model would not see.
set -eu
renames=$1
shift
for object; do :; done
"$@"

symbols=${0%/*}/../../runner/scripts/symbols.sh

# matches ARGUMENT...: as grep -q, but a grep that cannot run ends the script.
matches() {
    grep -q "$@" || { [ $? -eq 1 ] || exit 2; return 1; }
}

if matches '^GOMP_task ' "$renames" && matches -aE 'GOMP_task(loop|[^a-z_])' "$object"; then
    "$@" -w -fdump-tree-gimple-lineno="$object.gimple"
    awk -f "${0%/*}/openmp/copies.awk" "$object.gimple" >&2
fi
objcopy --redefine-syms="$renames" "$object"

# A test's own code is not instrumented, and is trusted.
case " $* " in
*" -fsanitize=thread "*) ;;
*) exit 0 ;;
esac

refuse() {
    printf '%s, which the threads checker does not model.\n%s\n' "$1" "$2"
    exit 3
}

# refuse_openmp NAME
refuse_openmp() {
    matches '^GOMP_parallel ' "$renames" || refuse "It uses OpenMP ($1)" 'Use pthreads.'
    case $1 in
    __kmpc_*) refuse "It uses OpenMP as clang compiles it ($1)" 'Use gcc: CC=gcc.' ;;
    *reduction*) refuse "It uses a task reduction ($1)" 'Reduce on a parallel loop, or use atomic.' ;;
    *cancel*) refuse "It uses OpenMP cancellation ($1)" 'Stop early with a shared atomic flag.' ;;
    *doacross*) refuse "It uses a doacross loop ($1)" 'Use tasks with depend, or barriers.' ;;
    omp_fulfill_event) refuse "It uses a detached task ($1)" 'Order tasks with depend.' ;;
    *alloc | *allocator | *_free) refuse "It uses an OpenMP allocator ($1)" 'Use aligned_alloc.' ;;
    *target* | *team*) refuse "It offloads with OpenMP ($1)" 'Use parallel, without target or teams.' ;;
    *) refuse "It calls $1" "The checker's README.md lists the OpenMP that it models." ;;
    esac
}

needed=$(sh "$symbols" needed "$object")
for name in $needed; do
    case $name in
    pthread_*attr_* | pthread_equal | pthread_sigmask) ;;
    pthread_cancel | pthread_*cancel* | __pthread_*cancel | __pthread_unwind_next)
        refuse "It uses cancellation or pthread_cleanup_push ($name)" \
            'Tell a thread to stop with a shared flag.'
        ;;
    sem_open | sem_close | sem_unlink | semget | semop | semtimedop)
        refuse "It calls $name" 'Use an unnamed semaphore, from sem_init.'
        ;;
    thrd_* | mtx_* | cnd_* | tss_* | call_once)
        refuse "It calls $name, from <threads.h>" 'Use the pthread function that does the same.'
        ;;
    GOMP_* | omp_* | __kmpc_*) refuse_openmp "$name" ;;
    __atomic_* | __sync_*)
        refuse "It calls $name, for an atomic of an unusual size" \
            'Use an atomic of 1, 2, 4 or 8 bytes, or a mutex.'
        ;;
    fork | vfork | clone | makecontext | swapcontext | MPI_*)
        refuse "It calls $name" 'Start threads with pthread_create.'
        ;;
    pthread_* | sem_* | pipe | pipe2 | socketpair | eventfd | mq_* | msgrcv | poll | ppoll | select | \
        pselect | epoll_* | accept | flockfile | ftrylockfile | pause | sigwait* | sigtimedwait | \
        sigsuspend | alarm | ualarm | setitimer | timer_create)
        refuse "It calls $name" 'Wait with a mutex, a semaphore or a condition variable.'
        ;;
    esac
done

# The compiler has turned every atomic into a call, so any such instruction was written by hand.
code=$(objdump -d --no-show-raw-insn "$object")
instruction=$(printf '%s\n' "$code" | awk -F '\t' '
    $2 ~ /^(lock|xchg.*\(|[ms]fence|lda[rx]|ldxr|stl[rx]|stxr|cas|swp|ldadd|dmb)/ {
        split($2, words, " "); print words[1]; exit
    }')
[ -z "$instruction" ] || refuse "It synchronises in inline assembly ($instruction)" \
    'Use <stdatomic.h>. A pause or yield instruction is fine.'
