#!/bin/sh
# compile.sh FILTER FLAG... -c SOURCE.cu -o OBJECT
# Compiles CUDA for the checker: preprocesses it, filters it into C++, and gives that to g++.
# Exits 3, naming the construct, if the file uses CUDA that the checker does not model.
set -eu
here=$(dirname "$0")
filter=$1
shift

# Takes the last four arguments off, and leaves the flags.
count=$#
place=0
for argument; do
    shift
    place=$((place + 1))
    case $((count - place)) in
    2) source=$argument ;;
    0) object=$argument ;;
    1 | 3) ;;
    *) set -- "$@" "$argument" ;;
    esac
done
trap 'rm -f "$object.cuda" "$object.ii" "$object.said"' EXIT
export LC_ALL=C

refuse() {
    rm -f "$object"
    printf '%s, which the cuda checker does not model.\n%s\n' "$1" "$2"
    exit 3
}
modelled='The checker'\''s README.md lists what it does model.'

header=$(sed -nE 's/^\s*#\s*include\s*[<"]((cooperative_groups|cub\/|cuda\/|thrust\/|mma\.h|nccl|nvtx|'`
    `'cuda_(fp|bf|pipeline|awbarrier|profiler|occupancy|gl)|cu(blas|rand|fft|sparse|solver|dnn|Complex))'`
    `'[^>"]*)[>"].*/\1/p' "$source" | sed 1q)
[ -z "$header" ] || refuse "It includes <$header>" "$modelled"

# nvcc does not warn of signs, and the built-in indices are unsigned.
set -- -std=c++17 -O0 -g -gdwarf-4 -fno-pie -U_FORTIFY_SOURCE -fno-threadsafe-statics \
    -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset -Wall -Wextra -Wno-sign-compare \
    -Wno-unknown-pragmas -Wno-attributes -Wno-missing-field-initializers "$@"
[ "$(g++ -dumpversion | cut -d. -f1)" -lt 11 ] || set -- "$@" --param tsan-distinguish-volatile=1
g++ "$@" -isystem "$here/include" -include cuda_runtime.h -x c++ -E "$source" -o "$object.cuda"

compile() {
    "$filter" "$recursive" <"$object.cuda" >"$object.ii" || exit
    g++ "$@" -c "$object.ii" -o "$object" 2>"$object.said"
}
recursive=
status=0
compile "$@" || status=$?
if grep -q 'inlining failed' "$object.said"; then
    recursive=--recursive
    status=0
    compile "$@" || status=$?
fi

name=$(sed -nE "s/.*error: '((cuda[A-Z]|__[a-z]|atomic[A-Z]|tex[123]D|surf[123]D)\w*|clock64|half2?)' "`
    `'(was not declared|does not name|has not been).*/\1/p' "$object.said" | sed 1q)
if [ -n "$name" ]; then
    grep -F "'$name'" "$object.said" | sed 1q
    case $name in
    cudaOccupancy*) instead='Size the grid from cudaDevAttrMultiProcessorCount.' ;;
    __shfl | __shfl_up | __shfl_down | __shfl_xor | __ballot | __any | __all)
        instead="Use ${name}_sync, with a mask."
        ;;
    *) instead="Is it misspelt? $modelled" ;;
    esac
    refuse "It uses $name" "$instead"
fi

# What the filter wrote is no part of the student's file.
awk '/error/ || !/labkit(::|_[a-z]+\.h)|from <command-line>|from .*cuda_runtime\.h/' "$object.said" >&2
[ "$status" -eq 0 ] || exit 1

case $(nm -u "$object") in
*pthread_create* | *_M_start_thread* | *' fork'*)
    refuse 'It starts threads or processes on the host' 'Make all CUDA calls from one thread.'
    ;;
esac
objcopy --redefine-sym memcpy=wrapped_memcpy --redefine-sym memmove=wrapped_memmove \
    --redefine-sym memset=wrapped_memset "$object"
