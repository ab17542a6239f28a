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
    case $((count - place)):$argument in
    2:*) source=$argument ;;
    0:*) object=$argument ;;
    1:* | 3:*) ;;
    *:-fsanitize=*) set -- "$@" "$argument,shift-exponent" ;;
    *) set -- "$@" "$argument" ;;
    esac
done
trap 'rm -f "$object.cuda" "$object.host" "$object.ii" "$object.said" "$object.plain"' EXIT
export LC_ALL=C

modelled='What it does model is listed in autograder/checkers/cuda/README.md.'
refuse() {
    rm -f "$object"
    printf '%s, which the cuda checker does not model.\n%s\n' "$1" "${2:-$modelled}"
    exit 3
}

# nvcc does not warn of signs, and the built-in indices are unsigned.
set -- -std=c++17 -O0 -g -gdwarf-4 -fno-pie -U_FORTIFY_SOURCE -fno-threadsafe-statics \
    -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset -Wall -Wextra -Wno-sign-compare \
    -Wno-unknown-pragmas -Wno-attributes -Wno-missing-field-initializers "$@"
[ "$(g++ -dumpversion | cut -d. -f1)" -lt 11 ] || set -- "$@" --param tsan-distinguish-volatile=1

preprocess() {
    g++ "$@" -isystem "$here/include" -include cuda_runtime.h -x c++ -E "$source"
}
status=0
preprocess "$@" -D__CUDA_ARCH__=900 >"$object.cuda" 2>"$object.said" || status=$?

# One of NVIDIA's headers is missing, or else the toolkit has put it among the system's.
theirs='(cooperative_groups|cub/|cuda/|thrust/|mma\.h|nccl|nv(tx|ml|rtc)|npp|sm_[0-9]|device_atomic'`
    `'|cuda_(fp|bf|pipeline|awbarrier|profiler|occupancy|gl|texture)|(builtin|driver)_types'`
    `'|(math|vector)_functions|cu(blas|rand|fft|sparse|solver|dnn|Complex))[^:"]*'
header=$(sed -nE -e "s,.*fatal error: ($theirs): No such file.*,\1,p" \
    -e "s,^# 1 \"/usr(/local)?/include/($theirs)\" 1.*,\2,p" "$object.cuda" "$object.said" | sed 1q)
[ -z "$header" ] || refuse "It includes <$header>"
cat "$object.said" >&2
[ "$status" -eq 0 ] || exit 1

# In the file, or a header that is not the system's. One that cannot be read counts as a mention.
mentions_of_side() {
    sed -n 's/^# 1 "\(.*\)" 1$/\1/p' "$object.cuda" | tr '\n' '\0' |
        xargs -0 grep -l -e __CUDA_ARCH__ -- "$source" 2>&1
}

# nvcc compiles a file once for each side. One pass serves both only if the host's code is the same.
if [ -n "$(mentions_of_side)" ]; then
    preprocess "$@" -w >"$object.host"
    on_host=$("$filter" --host-code <"$object.host")
    on_device=$("$filter" --host-code <"$object.cuda")
    [ "$on_host" = "$on_device" ] ||
        refuse 'It tests __CUDA_ARCH__ in a function that the host can call' \
            'Write one function for each side.'
fi

compile() {
    "$filter" "$style" <"$object.cuda" >"$object.ii" || exit
    status=0
    g++ "$@" -c "$object.ii" -o "$object" 2>"$object.said" || status=$?
}
style=
compile "$@"
if grep -q 'inlining failed' "$object.said"; then
    style=--recursive
    compile "$@"
fi

# An error in a launch or a __shared__ declaration would be worded in the filter's terms.
if [ "$status" -ne 0 ] && grep -q labkit "$object.said"; then
    "$filter" --plain <"$object.cuda" >"$object.ii"
    g++ "$@" -fsyntax-only "$object.ii" 2>"$object.plain" || mv "$object.plain" "$object.said"
fi

theirs='(cuda[A-Z]|cu[A-Z][a-z]{2}|CU[a-z]{3}|CUDART_|__[a-z]|atomic[A-Z]|make_cuda|tex[123]D|surf[123]D'`
    `'|r?norm[34]d|erfc?inv|erfcx|normcdfinv|sincospi|rcbrt|rhypot|cyl_bessel)\w*'`
    `'|clock64|half2?|texture|u?llm(in|ax)|um(in|ax)|\w+4_(16|32)a'
name=$(sed -nE -e "s/.*error: '($theirs)' (was not declared|does not name|has not been).*/\1/p" \
    -e "s/.*error: there are no arguments to '($theirs)' .*/\1/p" \
    -e "s/.*error: '[a-z ]*cudaDeviceProp' has no member named '(\w+)'.*/\1/p" "$object.said" | sed 1q)
if [ -n "$name" ]; then
    printf '%s: ' "$(grep "error: .*'$name'" "$object.said" | sed -E 's/(:[0-9]+):[0-9]+: error.*/\1/; q')"
    case $name in
    cudaOccupancy*) instead='Size the grid from cudaDevAttrMultiProcessorCount.' ;;
    cudaThreadSynchronize) instead='Use cudaDeviceSynchronize.' ;;
    cudaMemcpy?*Async) instead='Use cudaMemcpyAsync.' ;;
    cudaHostRegister | cudaHostUnregister) instead='Allocate pinned memory with cudaMallocHost.' ;;
    cudaMallocAsync | cudaFreeAsync) instead="Use ${name%Async}, outside the loop." ;;
    atomic*_block | atomic*_system) instead="Use ${name%_*}." ;;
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

needed=$(sh "$here/../../runner/scripts/symbols.sh" needed "$object")
for name in $needed; do
    case $name in
    *pthread_create* | *_M_start_thread* | fork* | omp_*)
        refuse 'It starts threads or processes on the host' 'Make all CUDA calls from one thread.'
        ;;
    esac
done
objcopy --redefine-sym memcpy=wrapped_memcpy --redefine-sym memmove=wrapped_memmove \
    --redefine-sym memset=wrapped_memset --redefine-sym free=wrapped_free \
    --redefine-sym __assert_fail=wrapped_assert_fail "$object"
